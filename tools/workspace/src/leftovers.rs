//! Clears away what is left of a crate after a switch to a branch that does not have it.
//!
//! Git removes the crate's files, but not an editor's backups, so `src/` stays. The workspace's
//! `members` pattern then matches a folder without a Cargo.toml, and Cargo builds nothing at all.
//! No other pattern would help: Cargo's patterns can test for a folder, but not for a file.

use crate::{PROBLEMS, Workspace, backups, display, files};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Each `src/` of a problem or a library that has no manifest and holds only backups.
pub fn find(workspace: &Workspace) -> Vec<PathBuf> {
    let mut leftovers = Vec::new();
    for parent in ["crates", PROBLEMS] {
        let Ok(entries) = fs::read_dir(workspace.root.join(parent)) else { continue };
        for entry in entries.flatten() {
            let folder = entry.path();
            let sources = folder.join("src");
            if !folder.join("Cargo.toml").exists() && backups::holds_only_backups(&sources) {
                leftovers.push(sources);
            }
        }
    }
    leftovers
}

/// Moves one of those folders to `.arena/leftovers/CRATE`, and returns its new path. No file is
/// deleted, because a backup may hold work that was never saved. A folder with no file at all is
/// simply removed, and then this returns `None`.
pub fn clear_away(workspace: &Workspace, sources: &Path) -> Result<Option<PathBuf>> {
    if remove_empty_folders(sources).is_ok() {
        return Ok(None);
    }
    let store = workspace.state_folder()?.join("leftovers");
    files::create_folder(&store)?;
    let crate_name = sources.parent().and_then(Path::file_name).unwrap_or_default();
    let mut destination = store.join(crate_name);
    let mut number = 1;
    while destination.exists() {
        number += 1;
        destination = store.join(format!("{}.{number}", crate_name.display()));
    }
    fs::rename(sources, &destination)
        .with_context(|| format!("cannot move {} out of Cargo's way", display::path(sources)))?;
    Ok(Some(destination))
}

/// Removes `folder` and the folders in it. Fails if any of them holds a file.
fn remove_empty_folders(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_empty_folders(&entry.path())?;
        }
    }
    fs::remove_dir(folder)
}
