//! Mistakes in a shape.

/// What is wrong with a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {message}", place.line, place.column)]
pub struct Error {
    pub place: Place,
    pub message: String,
}

/// Where something is in a shape's text. Both count from 1.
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
