//! Finds the problems that do not compile, without building any.

use super::command::{Cargo, Profile};
use super::diagnostics::{belongs_to, rendered};
use crate::error::CompileError;
use crate::layout::Workspace;
use anyhow::Result;
use std::collections::BTreeMap;

/// The errors in the problems' own solutions, by the name of the problem.
pub fn compile_errors(workspace: &Workspace) -> Result<BTreeMap<String, CompileError>> {
    let mut problems = workspace.problems()?;
    problems.retain(|problem| problem.folder.join("src").is_dir());
    let mut errors = BTreeMap::new();
    if problems.is_empty() {
        return Ok(errors);
    }
    let messages = Cargo::new(workspace, Profile::DEV)?.check(|command| {
        command.args(["--quiet", "--keep-going", "--offline", "--bins"]);
        command.args(problems.iter().flat_map(|problem| ["--package", &problem.name]));
    })?;
    for problem in problems {
        let own = rendered(messages.errors().filter(|error| belongs_to(&error.target, &problem)));
        if !own.is_empty() {
            errors.insert(problem.name, CompileError(own));
        }
    }
    Ok(errors)
}
