//! The error for an input that does not fit its shape.

use crate::error::Place;

/// The first point at which an input differs from its shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Misfit {
    /// The line of the input, counted from 1.
    pub line: usize,
    /// The place in the shape that rejects the input.
    pub place: Place,
    pub message: String,
}
