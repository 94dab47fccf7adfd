//! The reasons why an input could not be built.

use crate::ast::MAX_VALUES;
use crate::error::{Error, Place};

#[derive(Clone, Copy)]
pub enum Failure {
    /// No valid value was found for this step. A retry with other earlier values may succeed.
    Stuck(Place),
    /// Every value for this step would repeat an earlier row, which a `distinct` forbids.
    Duplicate(Place),
    /// This `repeat` has run out of distinct rows. The next attempt asks for fewer.
    TooManyRows(Place),
    /// This step takes the input past [`MAX_VALUES`]. The input is not retried.
    TooLarge(Place),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Stuck(place) | Failure::Duplicate(place) | Failure::TooManyRows(place) => place.error(
                "found no input that meets this; expected ranges and conditions that leave room",
            ),
            Failure::TooLarge(place) => place.error(format!(
                "a case may have at most {} million values, and this makes more; is a `sum` missing?",
                MAX_VALUES / 1_000_000
            )),
        }
    }
}
