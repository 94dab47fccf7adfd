//! Recognises the files that editors and file managers write beside a source file.

use std::fs;
use std::path::Path;

/// Vim's `.main.rs.swp`, Emacs's `.#main.rs` and `#main.rs#`, and macOS's `.DS_Store`.
const PREFIXES: [char; 2] = ['.', '#'];
const SUFFIXES: [&str; 9] =
    ["~", ".bak", ".bk", ".orig", ".save", ".swp", ".tmp", "Thumbs.db", "desktop.ini"];

/// Whether every file in or below `folder` is a backup. That is also true of an empty folder.
pub fn holds_only_backups(folder: &Path) -> bool {
    let Ok(mut entries) = fs::read_dir(folder) else { return false };
    entries.all(|entry| {
        let Ok(entry) = entry else { return false };
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            holds_only_backups(&entry.path())
        } else {
            is_backup(&entry.file_name().to_string_lossy())
        }
    })
}

fn is_backup(name: &str) -> bool {
    // A `.gitkeep` or a `.gitignore` is hidden too, but the user wrote it and git tracks it.
    if name.starts_with(".git") || name == ".keep" {
        return false;
    }
    name.starts_with(PREFIXES) || SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}
