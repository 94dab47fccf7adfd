//! `explain`: runs a problem's own drawing program, the example `explain-PROBLEM`.
//!
//! That reads a case on stdin, and prints it as its one argument says: `plain`, `color` or `svg`.

use crate::choose;
use crate::status::Status;
use crate::view::{self, Activity};
use anstream::{AutoStream, ColorChoice, println};
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use workspace::cargo::{self, Target};
use workspace::files;
use workspace::manifest::Manifest;
use workspace::{Error, Problem};

/// Far more than could be drawn.
const MAX_INPUT_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena explain robot-dock --case sample-2 --svg dock.svg
  echo 3 50 | arena explain hide-and-seek")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// The case or input file to draw; by default piped input, or else the first sample
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Write the picture to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let problem = choose::problem(arguments.problem.as_deref())?;
    let example = format!("explain-{}", problem.name);
    check_arguments(&problem, &example, arguments)?;
    let input = input(&problem, arguments.case.as_deref())?;
    let program = cargo::build_target(&problem, Target::Example(&example))?;
    Ok(draw(&program, &input, arguments.svg.as_deref())?)
}

fn check_arguments(problem: &Problem, example: &str, arguments: &Arguments) -> Result<()> {
    ensure!(
        Manifest::of(problem)?.declares("example", example),
        "{} has no drawing: its Cargo.toml has no [[example]] named {example}",
        problem.name,
    );
    if let Some(file) = &arguments.svg {
        let is_svg = file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("svg"));
        ensure!(
            is_svg || !file.exists(),
            "{} exists and is not an .svg; pick another name",
            view::path(file)
        );
    }
    Ok(())
}

fn draw(program: &Path, input: &[u8], svg: Option<&Path>) -> Result<Status> {
    let format = match (svg, AutoStream::choice(&io::stdout())) {
        (Some(_), _) => "svg",
        (None, ColorChoice::Never) => "plain",
        (None, _) => "color",
    };
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let drawn = Command::new(program).arg(format).stdin(stdin).stderr(Stdio::inherit()).output();
    let drawn = drawn.context("cannot start the drawing program")?;
    match svg {
        Some(file) if drawn.status.success() => {
            files::replace(&std::path::absolute(file)?, &drawn.stdout)?;
            println!("Wrote {}.", view::path(file));
        }
        _ => view::print_raw(&drawn.stdout)?,
    }
    Ok(Status::of(drawn.status.success()))
}

fn input(problem: &Problem, case: Option<&str>) -> Result<Vec<u8>> {
    let mut piped = Vec::new();
    if case.is_none() && !io::stdin().is_terminal() {
        let _shown = Activity::show("Reading standard input");
        let mut stdin = io::stdin().take(MAX_INPUT_BYTES + 1);
        stdin.read_to_end(&mut piped).context("cannot read standard input")?;
        ensure!(
            stdin.limit() > 0,
            "the input is over {} MiB, far more than can be drawn; try a small case",
            MAX_INPUT_BYTES >> 20
        );
    }
    if !piped.is_empty() {
        return Ok(piped);
    }
    Ok(problem::read_text(&choose::case(problem, case)?.input)?)
}
