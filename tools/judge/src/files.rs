//! File operations whose errors name the file.

use problem::{Error, cannot};
use std::fs;
use std::path::{self, Path, PathBuf};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(cannot("read", path))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    fs::write(path, bytes).map_err(cannot("write", path))
}

pub(crate) fn absolute(path: &Path) -> Result<PathBuf, Error> {
    path::absolute(path).map_err(cannot("find", path))
}
