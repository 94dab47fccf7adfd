//! Keeps two commands from building the same thing at once.

use crate::error::Error;
use std::fs::{self, File};
use std::path::Path;

/// While this is held, any other process that asks for the same lock waits.
///
/// Cargo's own lock ends when Cargo does. Ours also covers copying the program that was built.
pub struct BuildLock {
    _file: File,
}

impl BuildLock {
    pub fn acquire(path: &Path) -> Result<Self, Error> {
        let acquire = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let file = File::create(path)?;
            file.lock()?;
            Ok(Self { _file: file })
        };
        acquire().map_err(Error::writing(path))
    }
}
