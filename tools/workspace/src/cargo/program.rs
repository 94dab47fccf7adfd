//! A program that has been built.

use super::diagnostics::belongs_to;
use crate::display;
use crate::layout::Problem;
use anyhow::{Context, Result};
use builder::Messages;
use cargo_metadata::{Artifact, TargetKind};
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// A copy of an executable, which no later build can replace. It is deleted when it is dropped.
#[derive(Clone)]
pub struct Program {
    file: PathBuf,
    _folder: Arc<TempDir>,
}

impl Deref for Program {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.file
    }
}

impl Program {
    /// Copies an executable. On a system that reads the size of the stack from the file, the copy
    /// gets `stack_kib`.
    pub(crate) fn copy(built: &Path, stack_kib: impl FnOnce() -> Option<u64>) -> Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        let file = folder.path().join(built.file_name().unwrap_or_default());
        fs::copy(built, &file).with_context(|| format!("cannot copy {}", display::path(built)))?;
        if judge::HAS_STACK_IN_FILE
            && let Some(stack_kib) = stack_kib()
        {
            judge::set_stack_in_file(&file, stack_kib << 10).context("cannot set the stack")?;
        }
        Ok(Self { file, _folder: folder.into() })
    }

    /// The problem's program of this kind, if it compiled.
    pub(super) fn find(
        messages: &Messages,
        problem: &Problem,
        kind: &TargetKind,
    ) -> Result<Option<Self>> {
        let Some(Artifact { executable: Some(built), .. }) = find_artifact(messages, problem, kind)
        else {
            return Ok(None);
        };
        // Broken settings are reported when the program is about to be run.
        let stack_kib = || Some(problem.settings().ok()?.limits.stack_kib);
        Self::copy(built.as_std_path(), stack_kib).map(Some)
    }
}

pub(super) fn find_artifact<'a>(
    messages: &'a Messages,
    problem: &Problem,
    kind: &TargetKind,
) -> Option<&'a Artifact> {
    messages.artifacts.iter().find(|Artifact { target, executable, .. }| {
        belongs_to(target, problem) && target.kind.contains(kind) && executable.is_some()
    })
}
