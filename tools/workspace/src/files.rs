//! Reads and writes files, with errors that name them.

use crate::display;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::{Builder, NamedTempFile};
use toml_edit::DocumentMut;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", display::path(path)))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not UTF-8", display::path(path)))
}

/// A TOML file, as it was written: with its comments and its layout.
pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    read_text(path)?.parse().with_context(|| display::path(path))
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
        result => result.with_context(|| format!("cannot remove {}", display::path(path))),
    }
}

/// A hash of the text that ignores CR, and so is the same for both kinds of line end.
///
/// Workspaces store these hashes, so the algorithm (FNV-1a) must never change.
pub fn fingerprint(text: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.iter().filter(|&&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, mix)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", display::path(path)))
}

/// Waits until no other process has locked this file, which is made if it is missing. The lock is
/// held until the returned file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let open_and_lock = || -> io::Result<File> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.lock()?;
        Ok(file)
    };
    open_and_lock().with_context(|| format!("cannot lock {}", display::path(path)))
}

/// Writes a new file, whole or not at all. Fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        write_temporary(path, content)?.persist_noclobber(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", display::path(path)))
}

/// Writes a file, whole or not at all. A file that exists keeps its mode, and a link stays a link.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let write = || -> io::Result<()> {
        write_temporary(path, content)?.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", display::path(path)))
}

/// Writes a temporary file beside `destination`, ready to be renamed to it.
fn write_temporary(destination: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = destination.parent().unwrap_or(destination);
    fs::create_dir_all(folder)?;
    // We open the file ourselves, because `tempfile` would let only its owner read it.
    let mut temporary = Builder::new().make_in(folder, |name| File::create_new(name))?;
    if cfg!(unix)
        && let Ok(old) = fs::metadata(destination)
    {
        // This fails on a file system that has no modes, where there is nothing to keep.
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    temporary.write_all(content)?;
    Ok(temporary)
}
