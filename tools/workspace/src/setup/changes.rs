//! What `init`, `update` or `spec` did to a workspace's files.

use super::shipped::MANIFEST;
use std::path::{Path, PathBuf};

/// What happened to one file.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    /// The file was missing.
    Added,
    /// The file was unedited, and arena had a newer version.
    Replaced,
    /// The file was unedited, and arena no longer ships it.
    Removed,
    /// The user's own `.gitignore` or `.gitattributes` got the rules that it lacked.
    RulesAppended,
    /// Only arena's entries were changed in a manifest that the user has edited.
    EditedInPlace,
    /// The user has edited the file, and arena has no newer version.
    Kept,
    /// The user has edited the file, so arena wrote its version to this other path.
    KeptWithNewVersion(PathBuf),
    /// The user has edited the file, and arena no longer ships it.
    KeptButUnused,
}

/// Each file with its change. A file that was already up to date is not listed.
#[derive(Default)]
pub struct Changes(pub Vec<(PathBuf, Change)>);

impl Changes {
    /// The path of `Cargo.toml.new`, if the user still has to merge it into the root manifest.
    pub fn unmerged_manifest(&self, root: &Path) -> Option<&Path> {
        let manifest = root.join(MANIFEST);
        self.0.iter().find_map(|(file, change)| match change {
            Change::KeptWithNewVersion(new_version) if *file == manifest => Some(&**new_version),
            _ => None,
        })
    }

    /// Whether any file was not simply kept.
    pub fn modified_any_file(&self) -> bool {
        self.0.iter().any(|(_, change)| {
            !matches!(change, Change::Kept | Change::KeptWithNewVersion(_) | Change::KeptButUnused)
        })
    }
}
