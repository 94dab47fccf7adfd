//! `debug`: runs a solution on a case under a debugger.

use crate::choose;
use crate::status::Status;
use crate::view;
use anyhow::{Context, Result};
use signal_hook::consts::SIGINT;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};
use workspace::Error;
use workspace::cargo::{self, Target};
use workspace::files;

/// The case is copied to this file, in the folder where the debugger runs. So no path needs quoting.
const INPUT: &str = "case.in";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena debug 1697 --case sample-1

It stops at the start of `solve`, or else of `main`, and at any panic. `run` starts again.")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::OneSolution,
    /// The case or input file; by default the first sample
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let solution = arguments.choice.solution()?;
    let problem = &solution.problem;
    let settings = problem.settings()?;
    let case = choose::case(problem, arguments.case.as_deref())?;
    let has_solve =
        fs::read_to_string(solution.source()).is_ok_and(|text| text.contains("\npub fn solve("));
    let start = format!(
        "{}::{}",
        &solution.target.replace('-', "_"),
        if has_solve { "solve" } else { "main" }
    );
    let mut debugger = debugger(&start)?;
    let program = cargo::build_target(problem, Target::Debuggable(&solution.target))?;

    let folder = tempfile::tempdir()?;
    let input = problem::read_text(&case.input)?;
    for name in settings.files.input.as_deref().into_iter().chain([INPUT]) {
        files::replace(&folder.path().join(name), &input)?;
    }
    view::note(format!("debugging {} on {}", solution.label(), case.name));
    judge::set_stack(&mut debugger, settings.limits.stack_kib << 10);
    // Ctrl-C is meant for the debugger, so this process ignores it.
    signal_hook::flag::register(SIGINT, Arc::default())?;
    let status = debugger.arg(&*program).env_remove("RUST_BACKTRACE").current_dir(&folder).status();
    Ok(Status::of(status.context("cannot start the debugger")?.success()))
}

/// The debugger that this machine has, told to stop at the function `start`.
/// The caller adds the program as the last argument.
fn debugger(start: &str) -> Result<Command> {
    let found = if env::consts::OS == "macos" {
        lldb(start).or_else(|| gdb(start))
    } else {
        gdb(start).or_else(|| lldb(start))
    };
    found.context("found no debugger; install gdb or lldb")
}

fn gdb(start: &str) -> Option<Command> {
    let mut gdb = installed("gdb")?;
    gdb.arg("--quiet");
    for command in [
        &format!("set args < {INPUT}"),
        "set breakpoint pending on",
        "break std::panicking::rust_panic",
        &format!("break {start}"),
        "run",
    ] {
        gdb.args(["-ex", command]);
    }
    Some(gdb)
}

fn lldb(start: &str) -> Option<Command> {
    let mut lldb = installed("lldb")?;
    for command in [
        &format!("settings set target.input-path {INPUT}"),
        "breakpoint set --func-regex rust_panic$",
        &format!("breakpoint set --name {start}"),
        "run",
    ] {
        lldb.args(["-o", command]);
    }
    Some(lldb)
}

/// Rust's own wrapper shows a `Vec` as its elements, but not every installation has it.
fn installed(debugger: &str) -> Option<Command> {
    let programs = [format!("rust-{debugger}"), debugger.into()];
    programs.into_iter().find(|program| starts(program)).map(Command::new)
}

fn starts(program: &str) -> bool {
    let mut asked = Command::new(program);
    asked.arg("--version").stdin(Stdio::null()).output().is_ok_and(|said| said.status.success())
}
