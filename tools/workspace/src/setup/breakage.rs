//! Finds the problems that a newer `fastio` stops from compiling.
//!
//! No call is ever taken away. But a new impl gives the compiler a second type to choose from, and
//! code that left the type open then needs an annotation.

use super::shipped::{self, FileGroup};
use crate::{CompileError, Workspace, cargo, files};
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs;

/// The problems that did not compile even before the update.
pub struct Baseline(BTreeMap<String, CompileError>);

impl Baseline {
    /// `None` if the workspace's `fastio` is the current one already.
    pub(super) fn before_update(workspace: &Workspace) -> Result<Option<Self>> {
        let is_outdated = shipped::files(&[FileGroup::Base])?.iter().any(|file| {
            let present = fs::read(workspace.root.join(file.path)).unwrap_or_default();
            file.path.starts_with("crates/fastio/src/")
                && files::fingerprint(&present) != files::fingerprint(&file.content)
        });
        // If Cargo cannot run now, every error after the update is reported.
        Ok(is_outdated.then(|| Self(cargo::compile_errors(workspace).unwrap_or_default())))
    }

    /// The errors of each problem that had none before, by its name.
    pub fn new_errors(&self, workspace: &Workspace) -> Result<BTreeMap<String, CompileError>> {
        let mut errors = cargo::compile_errors(workspace)?;
        errors.retain(|name, _| !self.0.contains_key(name));
        Ok(errors)
    }
}
