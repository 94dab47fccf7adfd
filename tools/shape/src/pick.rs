//! A random choice from a list that is known not to be empty.

use fastrand::Rng;

/// A choice that is listed twice is twice as likely.
pub fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}
