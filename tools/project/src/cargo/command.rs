//! Starts Cargo, and explains why it could not begin.

use crate::wording::{self, invocation};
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
    let problems = workspace.problems().unwrap_or_default();
    let advice = match problems.iter().find(is_blamed) {
        _ if spelt.contains("/tools/") && spelt.contains("failed to read") => {
            format!(
                "A problem needs tools that are not here yet; `{}` brings them.",
                invocation("update")
            )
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
