//! The files in which a spec's process replies.

use problem::{Error, cannot};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

/// A file that holds the latest value written to it. It is cheap enough to write for every case.
pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let file = File::create(path).map_err(cannot("create", path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Replaces the entry.
    pub fn write(&mut self, entry: &impl Serialize) -> Result<(), Error> {
        overwrite_start(&mut self.file, entry).map_err(cannot("write", &self.path))
    }

    /// The latest entry; `None` if there is none yet, or if it is being written.
    pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
        let bytes = fs::read(path).ok()?;
        serde_json::Deserializer::from_slice(&bytes).into_iter().next()?.ok()
    }
}

/// The end of a longer entry stays in the file. That does no harm: only the first value is read.
fn overwrite_start(file: &mut File, entry: &impl Serialize) -> io::Result<()> {
    file.rewind()?;
    file.write_all(&serde_json::to_vec(entry)?)
}
