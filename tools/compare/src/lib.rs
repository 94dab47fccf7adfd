//! Compares an output with the expected one.
//!
//! This is the only part of judging whose time grows with the output. It is a crate of its own so
//! that it can be optimised while the rest builds quickly.

mod comparison;
mod hint;
mod parts;
mod tolerance;

pub use comparison::{Comparison, Difference, Layout};
pub use hint::{Hint, unequal_counts};
pub use parts::with_plain_line_ends;
