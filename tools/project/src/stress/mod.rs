//! Looks for an input that breaks the real binary, and makes it as small as it can be.

mod growth;
mod lab;
mod search;
mod shrinking;

pub use lab::{Cause, Choices, Failure, Lab, Suspect};
pub use search::{Search, Tally};
