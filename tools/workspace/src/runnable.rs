//! A program that is ready to run, whether it was compiled or needs an interpreter.

use crate::cargo::{BuiltSolution, Program};
use problem::helper::CommandLine;

/// A program that can be run for as long as this is kept.
#[derive(Clone)]
pub struct Runnable {
    pub command: CommandLine,
    _compiled: Option<Program>,
}

impl From<Program> for Runnable {
    fn from(program: Program) -> Self {
        Self { command: CommandLine::binary(&program), _compiled: Some(program) }
    }
}

impl From<CommandLine> for Runnable {
    fn from(command: CommandLine) -> Self {
        Self { command, _compiled: None }
    }
}

impl From<BuiltSolution> for BuiltSolution<Runnable> {
    fn from(BuiltSolution { program, warnings }: BuiltSolution) -> Self {
        Self { program: program.into(), warnings }
    }
}
