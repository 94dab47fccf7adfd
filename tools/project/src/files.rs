//! Reads and writes files, with errors that name them.

use crate::wording;
use anyhow::{Context, Result};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;
use tempfile::Builder;
use toml_edit::DocumentMut;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", wording::path(path)))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not UTF-8", wording::path(path)))
}

/// A TOML file, as it was written: with its comments and its layout.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    read_text(path)?.parse().with_context(|| wording::path(path))
}

/// Replaces a TOML file, and keeps the line ends that it had.
pub fn replace_toml(path: &Path, document: &DocumentMut) -> Result<()> {
    replace(path, toml_like(path, document)?.as_bytes())
}

/// A document's text, with the line ends of the file at `path`.
pub fn toml_like(path: &Path, document: &DocumentMut) -> Result<String> {
    let newline = if read_text(path)?.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(document.to_string().replace("\r\n", "\n").replace('\n', newline))
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", wording::path(path))),
    }
}

/// Tells texts apart, whatever their line ends. It is stored, so it must never change: FNV-1a.
pub fn fingerprint(text: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.iter().filter(|&&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, mix)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", wording::path(path)))
}

/// Writes a new file, whole or not at all. Fails if there is one.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    write_aside(path, content, |aside| Ok(aside.persist_noclobber(path)?))
}

/// Replaces a file, whole or not at all. A link to it stays a link.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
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
    write().map(drop).with_context(|| format!("cannot write {}", wording::path(path)))
}
