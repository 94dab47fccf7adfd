//! Searches for a valid number that is close to an invalid one.

use crate::expression::{Expression, Operator};
use crate::range::Interval;
use crate::variables::Variables;
use fastrand::Rng;
use std::iter;

/// The nearest numbers are always tried, which is enough for a condition such as `u != v`.
const MIN_RADIUS: i128 = 2;
/// Under a condition with `%`, or when all else has failed, numbers are tried up to this far away.
const MAX_RADIUS: i128 = 32;
const RANDOM_GUESSES: usize = 64;

/// The other numbers in some conditions. They lead to good candidates, because a condition often
/// requires a value to be equal to one of them, or to leave one as a remainder.
#[derive(Default)]
pub struct Hints {
    values: Vec<i128>,
    /// The right operands of `%`.
    moduli: Vec<i128>,
}

impl Hints {
    /// Adds the parts of `condition` for which `is_known` holds.
    pub fn add(
        &mut self,
        condition: &Expression,
        variables: &Variables,
        is_known: impl Fn(&Expression) -> bool,
    ) {
        let value_of =
            |part: &Expression| is_known(part).then(|| part.evaluate(variables)).flatten();
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            self.values.extend(value_of(part));
            // The indices of a query are passed over, since they say nothing of the values.
            let Expression::Binary(operator, operands) = part else { continue };
            if *operator == Operator::Remainder {
                self.moduli.extend(value_of(&operands[1]).filter(|&modulus| modulus > 0));
            }
            pending.extend(operands.iter().rev());
        }
    }

    /// The other numbers and their neighbours. One of them meets any plain comparison.
    pub fn boundaries(&self) -> impl Iterator<Item = i128> {
        self.values.iter().flat_map(|&it| [it, it.saturating_sub(1), it.saturating_add(1)])
    }

    /// Numbers near `center`, among which one meets most conditions on remainders. Nearest first.
    fn around(&self, center: i128) -> Vec<i128> {
        let period = self.moduli.iter().fold(1_i128, |product, &it| product.saturating_mul(it));
        let mut candidates: Vec<_> =
            neighbors(center, period.clamp(MIN_RADIUS, MAX_RADIUS)).collect();
        for &modulus in self.moduli.iter().filter(|_| period > MAX_RADIUS) {
            for remainder in self.values.iter().chain([&0]) {
                let below = center - center.saturating_sub(*remainder).rem_euclid(modulus);
                candidates.extend([below, below.saturating_add(modulus)]);
            }
        }
        candidates.sort_by_key(|value| value.abs_diff(center));
        candidates
    }
}

/// Finds a number in `interval` for which `holds` is true, preferably close to `target`. The search
/// is a heuristic, so it can return `None` even though such a number exists.
pub fn find_nearest(
    target: i128,
    interval: Interval,
    hints: &Hints,
    rng: &mut Rng,
    mut holds: impl FnMut(i128) -> bool,
) -> Option<i128> {
    let mut is_valid = |value| interval.contains(value) && holds(value);
    if let Some(near) = hints.around(target).into_iter().find(|&value| is_valid(value)) {
        return Some(near);
    }
    let mut likely = [&hints.values[..], &[interval.low, interval.high]].concat();
    likely.sort_by_key(|value| value.abs_diff(target));
    let random = iter::repeat_with(|| interval.near_zero(1 << rng.u32(..64)).sample(rng));
    let mut valid = likely
        .into_iter()
        .chain(neighbors(target, MAX_RADIUS))
        .chain(hints.around(interval.low))
        .chain(random.take(RANDOM_GUESSES))
        .find(|&value| is_valid(value))?;

    // Apart from remainders most conditions are monotonic, so a binary search gets closer.
    let mut invalid = target;
    while valid.abs_diff(invalid) > 1 {
        let middle = valid.midpoint(invalid);
        let between = valid.min(invalid) + 1..valid.max(invalid);
        let found = if hints.moduli.is_empty() {
            is_valid(middle).then_some(middle)
        } else {
            hints
                .around(middle)
                .into_iter()
                .find(|value| between.contains(value) && is_valid(*value))
        };
        match found {
            Some(closer) => valid = closer,
            None => invalid = middle,
        }
    }
    Some(valid)
}

/// `center`, and then the numbers up to `radius` away from it.
fn neighbors(center: i128, radius: i128) -> impl Iterator<Item = i128> {
    iter::once(center)
        .chain((1..=radius).flat_map(move |distance| [center - distance, center + distance]))
}
