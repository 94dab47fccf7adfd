//! Errors in the text of a shape.

/// A mistake in a shape, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {message}", place.line, place.column)]
pub struct Error {
    pub place: Place,
    pub message: String,
}

/// A location in the text of a shape. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error { place: self, message: message.into() }
    }
}
