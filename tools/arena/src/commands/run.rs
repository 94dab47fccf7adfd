//! `run`: runs a solution on standard input.

use crate::choose;
use crate::status::Status;
use crate::view::{self, END_OF_INPUT};
use anyhow::{Context, Result};
use problem::NamedFiles;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::process::{Command, Stdio};
use workspace::{Error, cargo, files};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 5 17 | arena run hide-and-seek")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::OneSolution,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let solution = arguments.choice.solution()?;
    let settings = solution.problem.settings()?;
    let built = cargo::build_solution(&solution)?;
    anstream::eprint!("{}", built.warnings);
    if io::stdin().is_terminal() {
        let name = &solution.problem.name;
        view::note(format!("{name} is reading what you type; {END_OF_INPUT} ends the input"));
    }
    let mut program_run = Command::new(&*built.program);
    judge::set_stack(&mut program_run, settings.limits.stack_kib << 10);

    // A problem that names files runs in a temporary folder. Our stdin and stdout fill their places.
    let folder = tempfile::tempdir()?;
    let NamedFiles { input, output } = &settings.files;
    if input.is_some() || output.is_some() {
        program_run.current_dir(&folder);
    }
    // A file is cleaned as a case would be. A pipe may hold a dialogue, so it is left to the solution.
    if input.is_some() || judge::is_stdin_a_file() {
        let file = folder.path().join(input.as_deref().unwrap_or("input"));
        io::copy(&mut io::stdin(), &mut File::create(&file)?)
            .context("cannot read standard input")?;
        fs::write(&file, problem::read_text(&file)?)?;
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
