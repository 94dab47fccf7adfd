//! Writes arena's files into a workspace without losing anything that the user wrote.
//!
//! Each file is written whole or not at all, and arena.lock is written last. So after an
//! interruption every file is either old or new, and running the command again finishes the job.

use super::arena_lock::ArenaLock;
use super::changes::{Change, Changes};
use super::git_rules;
use super::shipped::{MANIFEST, ShippedFile};
use crate::files::{self, fingerprint};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

pub struct Installer<'a> {
    root: &'a Path,
    lock: ArenaLock,
    changes: Vec<(PathBuf, Change)>,
}

impl<'a> Installer<'a> {
    pub fn new(root: &'a Path, lock: ArenaLock) -> Self {
        Self { root, lock, changes: Vec::new() }
    }

    pub fn install_all(&mut self, shipped: &[ShippedFile]) -> Result<()> {
        shipped.iter().try_for_each(|file| self.install(file))
    }

    pub fn install(&mut self, shipped: &ShippedFile) -> Result<()> {
        let change = self.write(shipped)?;
        // An unmerged root manifest stays out of arena.lock, so that every run asks for the merge.
        let is_unmerged_manifest =
            shipped.path == MANIFEST && matches!(change, Some(Change::KeptWithNewVersion(_)));
        if !is_unmerged_manifest {
            self.lock.insert(shipped.path, &shipped.content);
        }
        if let Some(change) = change {
            self.changes.push((self.root.join(shipped.path), change));
        }
        Ok(())
    }

    /// Returns `None` if the file was already up to date.
    fn write(&self, ShippedFile { path, content }: &ShippedFile) -> Result<Option<Change>> {
        let file = self.root.join(path);
        let Some(existing) = read_if_present(&file)? else {
            files::create(&file, content)?;
            return Ok(Some(Change::Added));
        };
        if fingerprint(&existing) == fingerprint(content) {
            return Ok(None);
        }
        if self.lock.is_unedited(path, &existing) {
            files::replace(&file, content)?;
            return Ok(Some(Change::Replaced));
        }

        let was_offered_before = self.lock.matches(path, content);
        if git_rules::is_rules_file(path) {
            // If the user has deleted one of our rules since then, it stays deleted.
            if !was_offered_before
                && let Some(extended) = git_rules::with_missing_rules(&existing, content)
            {
                files::replace(&file, &extended)?;
                return Ok(Some(Change::RulesAppended));
            }
            return Ok(None);
        }
        let still_awaits_merge = has_content(&new_version_path(&file, 1), content);
        if was_offered_before && !still_awaits_merge {
            return Ok(Some(Change::Kept));
        }
        Ok(Some(Change::KeptWithNewVersion(write_new_version(&file, content)?)))
    }

    /// Saves a root manifest that was read from the workspace and changed only in arena's entries.
    pub fn edit_manifest_in_place(&mut self, manifest: &DocumentMut) -> Result<()> {
        let file = self.root.join(MANIFEST);
        let existing = files::read(&file)?;
        let content = manifest.to_string().into_bytes();
        if fingerprint(&existing) == fingerprint(&content) {
            return Ok(());
        }
        files::replace_toml(&file, manifest)?;
        if self.lock.matches(MANIFEST, &existing) {
            self.lock.insert(MANIFEST, &content);
            self.changes.push((file, Change::Replaced));
        } else {
            self.changes.push((file, Change::EditedInPlace));
        }
        Ok(())
    }

    /// Removes the unedited files that arena once wrote and no longer ships, except for those in
    /// `folder_in_use`.
    pub fn remove_obsolete(
        &mut self,
        shipped: &[ShippedFile],
        folder_in_use: Option<&str>,
    ) -> Result<()> {
        // A manifest that the user has edited may still name old files, as tests or benchmarks.
        let mut protected_folders = self.folders_with_kept_manifests();
        if let Some(folder) = folder_in_use {
            protected_folders.push(self.root.join(folder));
        }

        let old_lock = self.lock.clone();
        for path in old_lock.paths() {
            let file = self.root.join(path);
            let is_shipped = path == MANIFEST || shipped.iter().any(|it| it.path == path);
            if is_shipped || protected_folders.iter().any(|folder| file.starts_with(folder)) {
                continue;
            }
            self.lock.remove(path);
            match read_if_present(&file)? {
                None => {}
                Some(existing) if old_lock.is_unedited(path, &existing) => {
                    files::remove(&file)?;
                    self.changes.push((file.clone(), Change::Removed));
                }
                Some(_) => self.changes.push((file.clone(), Change::KeptButUnused)),
            }
            self.remove_empty_folders_above(&file);
        }
        Ok(())
    }

    /// Saves arena.lock.
    pub fn finish(self) -> Result<Changes> {
        self.lock.save(self.root)?;
        Ok(Changes(self.changes))
    }

    fn folders_with_kept_manifests(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for (file, change) in &self.changes {
            if file.ends_with(MANIFEST)
                && matches!(change, Change::Kept | Change::KeptWithNewVersion(_))
                && let Some(folder) = file.parent()
            {
                folders.push(folder.to_owned());
            }
        }
        folders
    }

    fn remove_empty_folders_above(&self, file: &Path) {
        for folder in file.ancestors().skip(1) {
            // `remove_dir` fails for a folder that still holds anything.
            if folder == self.root || fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
}

/// A broken symbolic link counts as present, so that it is reported and not replaced.
fn read_if_present(file: &Path) -> Result<Option<Vec<u8>>> {
    if file.symlink_metadata().is_err() {
        return Ok(None);
    }
    files::read(file).map(Some)
}

fn has_content(file: &Path, content: &[u8]) -> bool {
    fs::read(file).is_ok_and(|existing| existing == content)
}

/// `FILE.new` for the first attempt, then `FILE.new2` and so on.
fn new_version_path(file: &Path, attempt: u32) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(".new");
    if attempt > 1 {
        name.push(attempt.to_string());
    }
    name.into()
}

/// Writes `FILE.new`, and returns its path. If that file holds something else, the user may have
/// written it, so the next free name is used.
fn write_new_version(file: &Path, content: &[u8]) -> Result<PathBuf> {
    let mut attempt = 1;
    loop {
        let new_version = new_version_path(file, attempt);
        if new_version.symlink_metadata().is_err() {
            files::create(&new_version, content)?;
        }
        if has_content(&new_version, content) {
            return Ok(new_version);
        }
        attempt += 1;
    }
}
