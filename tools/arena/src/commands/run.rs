//! `run`: runs a solution on standard input.

use crate::status::Status;
use crate::view;
use anyhow::{Context, Result};
use project::{cargo, select};
use std::io::{self, IsTerminal};
use std::process::Command;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 5 17 | arena run hide-and-seek")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = select::one(arguments.problem.as_deref())?;
    let settings = problem.settings()?;
    let (solution, warnings) = cargo::build_solution(&problem)?;
    anstream::eprint!("{warnings}");
    let mut solution = Command::new(solution);
    if io::stdin().is_terminal() {
        view::note(format!(
            "{} is reading what you type; {} ends the input",
            problem.name,
            view::END_OF_INPUT
        ));
    }
    judge::set_stack(&mut solution, settings.limits.memory_kib << 10);
    let status = solution.status().context("cannot start the solution")?;
    if status.code().is_none() {
        view::error(format!("the solution was ended by {status}"));
    }
    Ok(Status::of(status.success()))
}
