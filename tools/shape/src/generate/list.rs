//! Adjusts the proposed numbers of a list until they are in their domain, in order and distinct.

use crate::ast::{Arrangement, Order};
use crate::domain::{Direction, Domain};
use crate::variables::{INDEX, Variables};
use fastrand::Rng;

/// Changes `numbers` as little as it can, and returns `None` if they cannot be made valid. Each
/// must be in the domain already. This overwrites the variable `index`.
pub fn arrange(
    numbers: &mut [i128],
    arrangement: Arrangement,
    domain: &Domain,
    variables: &mut Variables,
    rng: &mut Rng,
) -> Option<()> {
    let positions = match arrangement.order {
        None if !arrangement.is_distinct => return Some(()),
        None => ascending_positions(numbers, rng),
        Some(Order::Ascending) => {
            numbers.sort_unstable();
            (0..numbers.len()).collect()
        }
        Some(Order::Descending) => {
            numbers.sort_unstable_by(|a, b| b.cmp(a));
            (0..numbers.len()).rev().collect()
        }
    };
    let mut next = |position: usize, start, direction| {
        variables[INDEX] = position as i128 + 1;
        domain.next(start, direction, variables)
    };

    // The first pass pushes numbers up until they are far enough apart. That can take the largest
    // ones out of range, so the second pass pushes numbers down again, starting with the largest.
    let min_gap = i128::from(arrangement.is_distinct);
    let mut floor = i128::MIN;
    for &position in &positions {
        let wanted = numbers[position].max(floor);
        numbers[position] = next(position, wanted, Direction::Up).unwrap_or(wanted);
        floor = numbers[position] + min_gap;
    }
    let mut ceiling = i128::MAX;
    for &position in positions.iter().rev() {
        numbers[position] = next(position, numbers[position].min(ceiling), Direction::Down)?;
        ceiling = numbers[position] - min_gap;
    }
    Some(())
}

/// The positions of `numbers`, from the smallest number to the largest.
fn ascending_positions(numbers: &[i128], rng: &mut Rng) -> Vec<usize> {
    let mut positions: Vec<_> = (0..numbers.len()).collect();
    // Ties are broken at random. Otherwise equal numbers would always become an ascending run.
    rng.shuffle(&mut positions);
    positions.sort_by_cached_key(|&position| numbers[position]);
    positions
}
