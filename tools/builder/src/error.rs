//! Why Cargo could not be run to its end.

use std::io;
use std::path::{Path, PathBuf};

/// Code that does not compile is not an error here: see [`Messages`](crate::Messages).
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot start cargo: {0}")]
    Start(io::Error),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// Cargo failed for a reason of its own, such as a broken manifest. Holds what it printed.
    #[error("{0}")]
    Refused(String),
    #[error("Cargo keeps an old build of `{0}` though its sources have changed; run `cargo clean`")]
    StillStale(String),
}

impl Error {
    /// For `map_err`.
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
