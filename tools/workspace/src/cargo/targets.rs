//! Builds a problem's programs that are not judged: its spec, its drawing, and one to debug.

use super::command::{Cargo, Profile};
use super::diagnostics::compile_error;
use super::program::Program;
use crate::error::Error;
use crate::layout::Problem;
use cargo_metadata::TargetKind;
use std::process::Stdio;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The binary of this name, unoptimised and with symbols.
    Debuggable(&'a str),
    Spec,
    Benchmark,
    Example(&'a str),
}

/// This can take a while, so Cargo shows its progress.
pub fn build_target(problem: &Problem, target: Target) -> Result<Program, Error> {
    let (kind, profile, flags) = match target {
        Target::Debuggable(bin) => (TargetKind::Bin, Profile::DEBUGGER, vec!["--bin", bin]),
        Target::Spec => (TargetKind::Test, Profile::DEV, vec!["--test", "spec"]),
        // The first release's `testkit` always has criterion, and no feature to ask for it.
        Target::Benchmark if crate::setup::has_old_tools(&problem.workspace) => {
            (TargetKind::Bench, Profile::BENCH, vec!["--bench=worst_cases"])
        }
        Target::Benchmark => {
            (TargetKind::Bench, Profile::BENCH, vec!["--bench=worst_cases", "-Ftestkit/bench"])
        }
        Target::Example(name) => (TargetKind::Example, Profile::DEV, vec!["--example", name]),
    };
    let cargo = Cargo::new(&problem.workspace, profile)?;
    let build = |stderr: fn() -> Stdio| {
        cargo.build(|command| {
            command.args(["--package", &problem.name]).args(&flags).stderr(stderr());
        })
    };
    // If Cargo refuses, its reason has gone to the terminal. We run it again to read and explain it.
    let messages = build(Stdio::inherit).or_else(|_| build(Stdio::piped))?;
    let program = Program::find(&messages, problem, &kind)?;
    Ok(program.ok_or_else(|| compile_error(&messages, problem))?)
}
