//! Explains why Cargo failed before it had compiled anything.

use crate::display;
use crate::layout::{PROBLEMS, Problem, Workspace};
use crate::manifest::Manifest;
use crate::missing::Missing;
use anyhow::{Error, anyhow};
use cargo_metadata::semver::Version;
use std::process::Command;

/// An older Cargo cannot read a manifest that has no `version`, or names packages in another way.
const OLDEST_CARGO: Version = Version::new(1, 77, 0);

/// `cargo_says` is what Cargo printed.
pub fn refusal(workspace: &Workspace, cargo_says: &str) -> Error {
    if let Some(version) = cargo_version().filter(|version| *version < OLDEST_CARGO) {
        return anyhow!(
            "Cargo {version} is too old for this workspace, which needs {OLDEST_CARGO} or later; \
             run `rustup update`, or remove any override of the toolchain.\n\
             To prove a bundle with an old compiler, give that compiler as --rustc."
        );
    }
    if let Err(unmerged) = crate::setup::ensure_merged(workspace) {
        return unmerged;
    }

    let cargo_says = cargo_says.trim_end().replace("/src/../", "/");
    let with_slashes = cargo_says.replace('\\', "/");
    let names_our_library =
        ["/tools/", "/crates/fastio/", "/crates/*/"].iter().any(|it| with_slashes.contains(it));
    if names_our_library && cargo_says.contains("failed to read") {
        return Missing::Library { cargo_says }.into();
    }

    let advice = if let Some(problem) = problem_named_in(&with_slashes, workspace) {
        let manifest = problem.manifest();
        format!(
            "Cargo builds no problem while {} is {}. Mend it, or move that folder out of {PROBLEMS}/.",
            display::path(&manifest),
            if manifest.exists() { "broken" } else { "missing" },
        )
    } else if ["did not match any packages", "no bin target"]
        .iter()
        .any(|it| cargo_says.contains(it))
    {
        "A problem needs a src/main.rs, and its package must have the name of its folder.".into()
    } else {
        String::new()
    };
    anyhow!("Cargo cannot start:\n{cargo_says}\n{advice}")
}

fn cargo_version() -> Option<Version> {
    let output = Command::new(builder::cargo_program()).arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout).split_whitespace().nth(1)?.parse().ok()
}

/// One broken manifest stops Cargo for every problem, so it need not be the one that was asked for.
fn problem_named_in(message: &str, workspace: &Workspace) -> Option<Problem> {
    let is_named = |problem: &Problem| {
        let folder = format!("{PROBLEMS}/{}", problem.name);
        ["/", "`", ")"].iter().any(|end| message.contains(&format!("{folder}{end}")))
    };
    let named = workspace.problems().ok()?.into_iter().filter(is_named);
    // Cargo names both a problem and its copy. The copy is the one whose package has the wrong name.
    named.min_by_key(|problem| Manifest::of(problem).is_ok_and(|it| it.is_named_for_its_folder()))
}
