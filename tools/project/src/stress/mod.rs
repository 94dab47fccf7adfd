//! Looks for an input that breaks the real binary, and makes it as small as it can be.

mod growth;
mod lab;
mod search;
mod shrinking;
mod trust;

pub use lab::{Cause, Choices, Failure, Lab, Suspect};
pub use search::{Search, Tally};
pub use trust::{Mistake, first_mistake};

/// What the cases that are found are called.
pub const STEM: &str = "stress";
