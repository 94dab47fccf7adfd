//! `arena.lock` lists each file that arena wrote into a workspace, with a hash of its content.
//! An update uses it to tell a file that is only old from one that the user has edited.

use crate::files::{self, fingerprint};
use crate::{display, merge_conflict};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Component, Path};

const FILE: &str = "arena.lock";
const HEADING: &str =
    "# What arena wrote here, so that `arena update` can tell what you have edited. Commit it.";

#[derive(Clone, Default)]
pub struct ArenaLock {
    /// Keyed by the path from the workspace's root, with `/` between its parts.
    hashes: BTreeMap<String, u64>,
}

impl ArenaLock {
    /// Returns `None` if the workspace has no arena.lock.
    pub fn load(root: &Path) -> Result<Option<Self>> {
        let file = root.join(FILE);
        if !file.exists() {
            return Ok(None);
        }
        let text = files::read_text(&file)?;
        Self::parse(&text).map(Some).with_context(|| display::path(&file))
    }

    /// Format 1 had no arena.lock. This is what it would have listed.
    pub fn of_format_1() -> Self {
        Self::parse(include_str!("format-1.lock")).unwrap_or_default()
    }

    /// If arena.lock has conflict markers, keeps the entries of both sides. Returns whether it had.
    pub fn resolve_merge_conflict(root: &Path) -> Result<bool> {
        let file = root.join(FILE);
        let Ok(text) = fs::read_to_string(&file) else { return Ok(false) };
        let Some(sides) = merge_conflict::sides(&text) else { return Ok(false) };
        let advice = || {
            let file = display::path(&file);
            format!("{file} has a merge conflict, and one of its sides cannot be read")
        };
        let mut merged = Self::parse(&sides.ours).with_context(advice)?;
        let theirs = Self::parse(&sides.theirs).with_context(advice)?;
        for (path, hash) in theirs.hashes {
            // Where the sides disagree, the hash of the file that the merge has left is right.
            let is_on_disk = fs::read(root.join(&path)).is_ok_and(|it| fingerprint(&it) == hash);
            if is_on_disk || !merged.hashes.contains_key(&path) {
                merged.hashes.insert(path, hash);
            }
        }
        merged.save(root)?;
        Ok(true)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut hashes = BTreeMap::new();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let (path, hash) = parse_entry(line).with_context(|| {
                format!("line {} is not a fingerprint and a path; delete it", index + 1)
            })?;
            hashes.insert(path.to_owned(), hash);
        }
        Ok(Self { hashes })
    }

    /// Whether `content` is what arena last wrote at `path`.
    pub fn matches(&self, path: &str, content: &[u8]) -> bool {
        self.hashes.get(path) == Some(&fingerprint(content))
    }

    /// Whether arena wrote `content` at `path`, either last time or in format 1. Format 1 counts in
    /// every workspace, because git may have restored those files after an update.
    pub fn is_unedited(&self, path: &str, content: &[u8]) -> bool {
        self.matches(path, content) || Self::of_format_1().matches(path, content)
    }

    /// Adds each file of format 1 that is not listed yet.
    pub fn include_format_1(&mut self) {
        for (path, hash) in Self::of_format_1().hashes {
            self.hashes.entry(path).or_insert(hash);
        }
    }

    pub fn has_files_in(&self, folder: &str) -> bool {
        self.paths().any(|path| Path::new(path).starts_with(folder))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    pub fn insert(&mut self, path: &str, content: &[u8]) {
        self.hashes.insert(path.into(), fingerprint(content));
    }

    pub fn remove(&mut self, path: &str) {
        self.hashes.remove(path);
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        let mut text = format!("{HEADING}\n");
        for (path, hash) in &self.hashes {
            writeln!(text, "{hash:016x} {path}")?;
        }
        files::replace(&root.join(FILE), text.as_bytes())
    }
}

fn parse_entry(line: &str) -> Option<(&str, u64)> {
    let (hash, path) = line.split_once(' ')?;
    // An update may delete a listed file, so a path must not lead out of the workspace.
    if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    Some((path, u64::from_str_radix(hash, 16).ok()?))
}
