//! What keeps a problem from being read or judged.

use std::io;
use std::path::{Path, PathBuf};

/// What kept a case from being judged. A solution's own failure is a verdict, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A manifest does not hold valid settings.
    #[error("{}: {reason}", manifest.display())]
    Settings { manifest: PathBuf, reason: String },
    /// No judge has this name.
    #[error("there is no judge `{name}`; use {}", known.join(", "))]
    UnknownJudge { name: String, known: Vec<String> },
    /// A file or a process could not be used.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
}

/// Makes an argument for `map_err` that gives the error "cannot ACTION PATH: CAUSE".
pub fn cannot(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.as_ref().to_owned(), cause }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(cannot("read", path))
}
