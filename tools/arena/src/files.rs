//! Reads and writes files, with errors that name them.

use crate::view;
use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::Path;
use tempfile::Builder;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", view::path(path)))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not UTF-8", view::path(path)))
}

pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_slice(&read(path)?).with_context(|| view::path(path))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", view::path(path)))
}

/// Writes a new file, whole or not at all. Fails if there is one.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    write_aside(path, content, |aside| Ok(aside.persist_noclobber(path)?))
}

/// Replaces a file, whole or not at all.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    write_aside(path, content, |aside| Ok(aside.persist(path)?))
}

fn write_aside(
    path: &Path,
    content: &[u8],
    rename: impl FnOnce(tempfile::NamedTempFile) -> std::io::Result<fs::File>,
) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // Opened by us, so that it gets the usual permissions and not a secret's.
        let mut aside = Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        aside.write_all(content)?;
        rename(aside)
    };
    write().map(drop).with_context(|| format!("cannot write {}", view::path(path)))
}
