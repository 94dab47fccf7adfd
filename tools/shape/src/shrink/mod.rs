//! Shrinks a failing input to a smaller valid input that still fails.
//!
//! The shrinker reads the input into nodes and tries many small edits on them. An edit does not
//! have to keep the input valid: the generator repairs what it can, and the reader rejects the
//! rest.

mod candidate;
mod cut;
mod shrinker;
mod sizes;

use self::candidate::Candidate;
use self::shrinker::Shrinker;
use crate::generate::Generator;

impl Generator<'_> {
    /// Returns the smallest input found for which `fails` returns `Some(true)`. `fails` can return
    /// `None` to stop the search. An `input` that does not fit the shape is returned unchanged.
    pub fn shrink(&self, input: &str, mut fails: impl FnMut(&str) -> Option<bool>) -> String {
        match Candidate::read(self.shape, input.into()) {
            Some(start) => Shrinker::new(self, start, &mut fails).run(),
            None => input.into(),
        }
    }

    /// Whether both inputs fit the shape, and `one` is smaller than `other`. Inputs are compared by
    /// their number of values, then by their length, and then by the values themselves.
    pub fn is_smaller(&self, one: &str, other: &str) -> bool {
        let Some(one) = Candidate::read(self.shape, one.into()) else { return false };
        let Some(other) = Candidate::read(self.shape, other.into()) else { return false };
        one.is_smaller_than(&other)
    }
}
