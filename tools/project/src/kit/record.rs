//! `arena.lock`: each file that we wrote into a workspace, and what it held. It is how an update
//! tells a file that is merely old from one that the user has edited.

use crate::files::{self, fingerprint};
use crate::wording;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Component, Path};

pub const FILE: &str = "arena.lock";
const HEADING: &str =
    "# What arena wrote here, so that `arena update` can tell what you have edited. Commit it.";

#[derive(Clone, Default)]
pub struct Record(BTreeMap<String, u64>);

impl Record {
    /// A workspace without the file is of format version 1, which had none.
    pub fn of(root: &Path) -> Result<Self> {
        let file = root.join(FILE);
        if !file.exists() {
            return Ok(Self::first_release());
        }
        Self::parse(&files::read_text(&file)?).with_context(|| wording::path(&file))
    }

    fn parse(text: &str) -> Result<Self> {
        let entry = |line: &str| {
            let (hash, path) = line.split_once(' ')?;
            // An update may remove what is listed, so nothing may lead out of the workspace.
            let is_inside = Path::new(path).components().all(|c| matches!(c, Component::Normal(_)));
            is_inside.then_some((path.to_owned(), u64::from_str_radix(hash, 16).ok()?))
        };
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        let entries = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let entries = entries.map(|(line, number)| {
            entry(line).with_context(|| {
                format!("line {number} is not a fingerprint and a path; delete it")
            })
        });
        entries.collect::<Result<_>>().map(Self)
    }

    /// Whether this is what we last wrote at `path`.
    pub fn matches(&self, path: &str, content: &[u8]) -> bool {
        self.0.get(path) == Some(&fingerprint(content))
    }

    /// Whether this is ours as it stands. The first release's files count in any workspace: git may
    /// have brought them back after an update.
    pub fn is_unedited(&self, path: &str, content: &[u8]) -> bool {
        self.matches(path, content) || Self::first_release().matches(path, content)
    }

    /// Adds the first release's files that are not listed.
    pub fn recall_first_release(&mut self) {
        for (path, hash) in Self::first_release().0 {
            self.0.entry(path).or_insert(hash);
        }
    }

    fn first_release() -> Self {
        Self::parse(include_str!("version-1.lock")).unwrap_or_default()
    }

    /// Whether we have written anything in this folder.
    pub fn covers(&self, folder: &str) -> bool {
        self.paths().any(|path| Path::new(path).starts_with(folder))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn note(&mut self, path: &str, content: &[u8]) {
        self.0.insert(path.into(), fingerprint(content));
    }

    pub fn forget(&mut self, path: &str) {
        self.0.remove(path);
    }

    pub fn save(&self, root: &Path) -> Result<()> {
        let lines = self.0.iter().map(|(path, hash)| format!("{hash:016x} {path}"));
        let lines: Vec<_> = [HEADING.into()].into_iter().chain(lines).collect();
        files::replace(&root.join(FILE), (lines.join("\n") + "\n").as_bytes())
    }
}
