//! Brings files into a workspace without losing any that is there.
//!
//! Each file is written whole or not at all, and the record comes last. So after an interruption
//! every file is either as it was or as it should be, and running again finishes the job.

use super::contents::{File, MANIFEST};
use super::record::Record;
use crate::files::{self, fingerprint};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

/// What became of a file. One that was up to date already gets no mention.
#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Replaced,
    /// It was ours, unedited, and is no longer needed.
    Removed,
    /// The user has edited it, and we have nothing newer.
    Kept,
    /// The user has edited it, and our version is in this file.
    Beside(PathBuf),
    /// The user has edited it, but it is no longer used.
    Abandoned,
}

pub struct Sync<'a> {
    root: &'a Path,
    pub record: Record,
    changes: Vec<(PathBuf, Change)>,
}

impl<'a> Sync<'a> {
    pub fn new(root: &'a Path, record: Record) -> Self {
        Self { root, record, changes: Vec::new() }
    }

    pub fn bring(&mut self, File { path, content }: &File) -> Result<()> {
        let file = self.root.join(path);
        let change = match self.held(path)? {
            None => files::create(&file, content).map(|()| Some(Change::Added))?,
            Some(held) if fingerprint(&held) == fingerprint(content) => None,
            Some(held) if self.record.is_unedited(path, &held) => {
                files::replace(&file, content).map(|()| Some(Change::Replaced))?
            }
            Some(_) if self.record.matches(path, content) && !is_beside(&file, content) => {
                Some(Change::Kept)
            }
            Some(_) => Some(Change::Beside(put_beside(&file, content)?)),
        };
        // A manifest that waits to be taken over is asked for until it has been.
        if !(*path == MANIFEST && matches!(change, Some(Change::Beside(_)))) {
            self.record.note(path, content);
        }
        self.changes.extend(change.map(|change| (file, change)));
        Ok(())
    }

    /// Removes what we once wrote and no longer ship.
    pub fn retire_all_but(&mut self, shipped: &[File]) -> Result<()> {
        // A manifest that the user has kept may still name them, as tests or benchmarks.
        let is_kept = |change: &Change| matches!(change, Change::Kept | Change::Beside(_));
        let kept =
            self.changes.iter().filter(|(file, how)| file.ends_with(MANIFEST) && is_kept(how));
        let held_back: Vec<_> =
            kept.filter_map(|(file, _)| file.parent().map(Path::to_owned)).collect();

        let old = self.record.clone();
        for path in old.paths().filter(|&path| path != MANIFEST) {
            let file = self.root.join(path);
            if shipped.iter().any(|ours| ours.path == path)
                || held_back.iter().any(|at| file.starts_with(at))
            {
                continue;
            }
            self.record.forget(path);
            match self.held(path)? {
                None => {}
                Some(held) if old.is_unedited(path, &held) => {
                    files::remove(&file)?;
                    self.changes.push((file.clone(), Change::Removed));
                }
                Some(_) => self.changes.push((file.clone(), Change::Abandoned)),
            }
            // This fails for a folder that still holds anything.
            let mut folders = file.ancestors().skip(1).take_while(|&folder| folder != self.root);
            folders.try_for_each(fs::remove_dir).ok();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<(PathBuf, Change)>> {
        self.record.save(self.root).map(|()| self.changes)
    }

    fn held(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        file.symlink_metadata().is_ok().then(|| files::read(&file)).transpose()
    }
}

fn beside(file: &Path, attempt: u32) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(if attempt == 1 { ".new".into() } else { format!(".new{attempt}") });
    name.into()
}

/// Whether our version still waits to be merged.
fn is_beside(file: &Path, content: &[u8]) -> bool {
    fs::read(beside(file, 1)).is_ok_and(|held| held == content)
}

/// Writes `FILE.new`. If that holds something else, it may be the user's too: `FILE.new2`.
fn put_beside(file: &Path, content: &[u8]) -> Result<PathBuf> {
    let mut attempt = 1;
    loop {
        let beside = beside(file, attempt);
        if beside.symlink_metadata().is_err() {
            files::create(&beside, content)?;
        }
        if fs::read(&beside).is_ok_and(|held| held == content) {
            return Ok(beside);
        }
        attempt += 1;
    }
}
