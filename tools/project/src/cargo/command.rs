//! Starts Cargo, and explains why it could not begin.

use crate::wording::{self, invocation};
use crate::workspace::manifest::Manifest;
use crate::workspace::{PROBLEMS, Problem, Workspace};
use anyhow::{Context, Error, Result, anyhow};
use std::env;
use std::process::{Command, Output, Stdio};

pub(super) fn cargo(workspace: &Workspace, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args([subcommand, "--manifest-path"]).arg(workspace.manifest()).stdin(Stdio::null());
    cargo
}

pub(super) fn output_of(cargo: &mut Command) -> Result<Output> {
    cargo.output().context("cannot start cargo")
}

/// Adds new problems and their dependencies to Cargo.lock, and changes nothing else in it.
pub fn refresh_lock(workspace: &Workspace) -> Result<()> {
    let update = |flags: &[&str]| {
        let output = output_of(cargo(workspace, "update").args(["--workspace", "-q"]).args(flags))?;
        if output.status.success() {
            Ok(())
        } else {
            Err(refusal(workspace, &String::from_utf8_lossy(&output.stderr)))
        }
    };
    update(&["--offline"]).or_else(|_| update(&[]))
}

/// Why Cargo failed without compiling anything. One broken manifest stops it for every problem,
/// so that one is named first.
pub(crate) fn refusal(workspace: &Workspace, said: &str) -> Error {
    let said = said.trim_end().replace("/src/../", "/");
    let spelt = said.replace('\\', "/");
    let is_blamed = |problem: &&Problem| {
        ["/", "`", ")"]
            .iter()
            .any(|end| spelt.contains(&format!("{PROBLEMS}/{}{end}", problem.name)))
    };
    if let Err(unmerged) = crate::kit::ensure_merged(workspace) {
        return unmerged;
    }
    let problems = workspace.problems().unwrap_or_default();
    let mut blamed: Vec<_> = problems.iter().filter(is_blamed).collect();
    // Of a problem and its copy, the copy.
    blamed
        .sort_by_key(|problem| Manifest::of(problem).is_ok_and(|it| it.is_named_for_its_folder()));
    let is_ours = |folder| spelt.contains(folder) && spelt.contains("failed to read");
    let advice = match blamed.first() {
        _ if is_ours("/tools/") || is_ours("/crates/fastio/") || is_ours("/crates/*/") => {
            format!("A library of arena's is not here; `{}` brings it.", invocation("update"))
        }
        Some(problem) => format!(
            "Cargo builds no problem while {} is {}. Mend it, or move that folder out of {PROBLEMS}/.",
            wording::path(&problem.manifest()),
            if problem.manifest().exists() { "broken" } else { "missing" },
        ),
        None if said.contains("did not match any packages") || said.contains("no bin target") => {
            "A problem needs a src/main.rs, and its package must have the name of its folder."
                .into()
        }
        None => String::new(),
    };
    anyhow!("Cargo cannot start:\n{said}\n{advice}")
}
