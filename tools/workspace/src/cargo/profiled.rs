//! Builds a solution for a profiler: with its judge's flags, and with line tables.

use super::command::{Cargo, Profile};
use super::diagnostics::compile_error;
use super::program::{Program, find_artifact};
use crate::error::Error;
use crate::solution::Solution;
use builder::Messages;
use cargo_metadata::TargetKind;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct ProfiledSolution {
    pub program: Program,
    /// The real paths of the sources that the user wrote: the problem's, and those of local
    /// libraries other than `fastio`.
    pub own_files: BTreeSet<PathBuf>,
}

/// `judge_flags` are what the judge passes to rustc.
pub fn build_for_profiler(
    solution: &Solution,
    judge_flags: &[String],
) -> Result<ProfiledSolution, Error> {
    let problem = &solution.problem;
    let cargo = Cargo::new(&problem.workspace, Profile::PROFILER)?;
    let messages = cargo.build(|command| {
        command.args(["--quiet", "--package", &problem.name, "--bin", &solution.target]);
        // This replaces the user's own flags, such as `target-cpu=native`, which no judge has.
        command.env("CARGO_ENCODED_RUSTFLAGS", judge_flags.join("\x1f"));
        // An incremental build is optimised in smaller pieces.
        command.env("CARGO_INCREMENTAL", "0");
    })?;
    let binary = find_artifact(&messages, problem, &TargetKind::Bin);
    let program = Program::find(&messages, problem, &TargetKind::Bin)?;
    let (Some(binary), Some(program)) = (binary, program) else {
        return Err(compile_error(&messages, problem).into());
    };

    let root = &problem.workspace.root;
    let real_sources = |artifact| -> BTreeSet<_> {
        Messages::source_files(artifact, root).iter().flat_map(|file| file.canonicalize()).collect()
    };
    let fastio = messages.artifacts.iter().find(|artifact| artifact.target.name == "fastio");
    let own_files = &real_sources(binary) - &fastio.map(real_sources).unwrap_or_default();
    Ok(ProfiledSolution { program, own_files })
}
