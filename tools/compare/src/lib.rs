//! Compares an output with the expected one.
//!
//! This is the only part of judging whose time grows with the output. It is a crate of its own so
//! that it can be optimised while the rest builds quickly.

mod comparison;
mod text;
mod tokens;
mod tolerance;

pub use comparison::{Comparison, Difference, Layout};
pub use text::with_plain_line_ends;
pub use tokens::{find_unequal_tokens, unequal_counts};
