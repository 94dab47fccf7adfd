//! Which values occur in a part. A palette is a numbered list of values that is never stored.

use super::amount::Amount;
use super::parts::PartId;
use super::point::{Context, FACTORS_OF_MANY_DIVISORS, Point, prime_at_most, product_within};
use crate::range::Interval;
use serde::{Deserialize, Serialize};

/// About the distance between two primes of nine digits.
const PRIME_GAP: i128 = 20;

/// Each [`Amount`] is relative to the length of the sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    Any,
    One(Point),
    Two(Point, Point),
    /// This many values, evenly spread over the range.
    Spread(Amount),
    Lowest(Amount),
    Highest(Amount),
    NearZero(Amount),
    LargePrimes,
    Squares,
    /// Each power of two, plus this offset.
    PowersOfTwo(i128),
    /// The divisors of a number that has many.
    Divisors,
    /// Multiples of as large a power of two as leaves them distinct. They collide in weak hash tables.
    RoundInBinary,
    MultiplesOf(i128),
    /// The two values that put a point on the largest circle in the ranges, given its last `x`.
    /// Nearly all such points are on their convex hull, where random ones hardly ever are.
    Circle {
        x: PartId,
        x_range: Interval,
    },
    /// The values of an earlier part, in its order.
    CopyOf(PartId),
    /// The same, each raised by this much. What passes the highest value goes on from the lowest.
    ShiftOf(PartId, i128),
}

impl Palette {
    /// The number of values, which is at least 1.
    pub fn size(self, context: &Context) -> i128 {
        let Context { interval, count, .. } = *context;
        let high = interval.high.max(1);
        let size = match self {
            Self::Any => interval.width() + 1,
            Self::One(_) => 1,
            Self::Two(..) | Self::Circle { .. } => 2,
            Self::Spread(amount) | Self::Lowest(amount) | Self::Highest(amount) => {
                amount.of(count).min(interval.width() + 1)
            }
            Self::NearZero(amount) => interval.near_zero(amount.of(count)).width() + 1,
            Self::LargePrimes => count.max(100).min(high / (2 * PRIME_GAP)),
            Self::Squares => high.isqrt(),
            Self::PowersOfTwo(_) => i128::from(high.ilog2()) + 1,
            Self::Divisors => 1 << FACTORS_OF_MANY_DIVISORS.len(),
            Self::RoundInBinary => high / binary_step(context),
            Self::MultiplesOf(step) => high / step,
            Self::CopyOf(part) | Self::ShiftOf(part, _) => context.histories[part].len() as i128,
        };
        size.max(1)
    }

    /// The value at `index`, which is below the size. It may be outside the interval.
    pub fn value(self, index: i128, context: &Context) -> i128 {
        let Context { interval, count, .. } = *context;
        let Interval { low, high } = interval;
        let from_top = || self.size(context) - 1 - index;
        match self {
            Self::Any | Self::Lowest(_) => low + index,
            Self::One(point) => point.value(context),
            Self::Two(first, second) => if index == 0 { first } else { second }.value(context),
            Self::Spread(_) => high - (interval.width() + 1) / self.size(context) * from_top(),
            Self::Highest(_) => high - from_top(),
            Self::NearZero(amount) => interval.near_zero(amount.of(count)).low + index,
            Self::LargePrimes => prime_at_most(high - PRIME_GAP * from_top()),
            Self::Squares => (index + 1).pow(2),
            Self::PowersOfTwo(offset) => (1 << index) + offset,
            Self::Divisors => {
                let factors = FACTORS_OF_MANY_DIVISORS.into_iter().enumerate();
                let chosen = factors.filter(|(bit, _)| index >> bit & 1 == 1);
                product_within(high, chosen.map(|(_, factor)| factor))
            }
            Self::RoundInBinary => (index + 1) * binary_step(context),
            Self::MultiplesOf(step) => (index + 1) * step,
            Self::Circle { x, x_range } => {
                let x = context.histories[x].last().copied().unwrap_or(x_range.low);
                let across = (x - x_range.low) as f64 / x_range.width().max(1) as f64;
                let from_middle = (across * (1.0 - across)).max(0.0).sqrt();
                let up = if index == 0 { 0.5 - from_middle } else { 0.5 + from_middle };
                low + (up * interval.width() as f64).round() as i128
            }
            Self::CopyOf(part) => {
                context.histories[part].get(index as usize).copied().unwrap_or(low)
            }
            Self::ShiftOf(part, shift) => {
                let copied = Self::CopyOf(part).value(index, context);
                low + (copied - low + shift).rem_euclid(interval.width() + 1)
            }
        }
    }
}

fn binary_step(context: &Context) -> i128 {
    1 << (context.interval.high / context.count).max(2).ilog2()
}
