//! `run`: runs a solution on standard input.

use crate::choose;
use crate::status::Status;
use crate::view;
use anyhow::{Context, Result};
use judge::NamedFiles;
use project::{cargo, files};
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 5 17 | arena run hide-and-seek")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::One,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solution = arguments.choice.solution()?;
    let settings = solution.problem.settings()?;
    let (program, warnings) = cargo::build_solution(&solution)?;
    anstream::eprint!("{warnings}");
    if io::stdin().is_terminal() {
        let (name, end) = (&solution.problem.name, view::END_OF_INPUT);
        view::note(format!("{name} is reading what you type; {end} ends the input"));
    }
    let mut program_run = Command::new(&*program);
    judge::set_stack(&mut program_run, settings.limits.stack_kib << 10);

    // The files that a problem names stand in for our streams, in a folder apart from the user's.
    let (folder, NamedFiles { input, output }) = (tempfile::tempdir()?, &settings.files);
    if input.is_some() || output.is_some() {
        program_run.current_dir(&folder);
    }
    let file = folder.path().join(input.as_deref().unwrap_or("input"));
    // A pipe may hold a dialogue, so it is read only if it must be. Then it is read as a case is.
    if input.is_some() || judge::is_stdin_a_file() {
        io::copy(&mut io::stdin(), &mut File::create(&file)?)
            .context("cannot read standard input")?;
        fs::write(&file, judge::read_text(&file)?)?;
        program_run.stdin(if input.is_some() { Stdio::null() } else { File::open(&file)?.into() });
    }
    let status = program_run.status().context("cannot start the solution")?;
    if status.code().is_none() {
        view::error(format!("the solution was ended by {status}"));
    }
    if let Some(name) = output.as_ref().filter(|_| status.success()) {
        let Ok(written) = files::read(&folder.path().join(name)) else {
            view::error(format!("the solution did not write {name}"));
            return Ok(Status::Failed);
        };
        view::print_raw(&written)?;
    }
    Ok(Status::of(status.success()))
}
