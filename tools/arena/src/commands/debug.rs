//! `debug`: runs a solution on a case under a debugger.

use crate::choose;
use crate::status::Status;
use crate::view;
use anyhow::{Context, Result, bail};
use project::cargo::{self, Target};
use project::files;
use project::workspace::testdata;
use signal_hook::consts::SIGINT;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

/// The case, in the folder where the debugger runs. So its path needs no quoting.
const INPUT: &str = "case.in";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena debug 1697 --case sample-1

It stops at the start of `solve`, or else of `main`, and at any panic. `run` starts again.")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::One,
    /// The case; by default the first sample
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solution = arguments.choice.solution()?;
    let problem = &solution.problem;
    let settings = problem.settings()?;
    let cases = view::cases::with_warnings(problem)?;
    let case = testdata::named_or_first(problem, &cases, arguments.case.as_deref())?;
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
    let input = judge::read_text(&case.input)?;
    for name in settings.files.input.as_deref().into_iter().chain([INPUT]) {
        files::replace(&folder.path().join(name), &input)?;
    }
    view::note(format!("debugging {} on {}", solution.label(), case.name));
    judge::set_stack(&mut debugger, settings.limits.stack_kib << 10);
    // Ctrl-C is the debugger's.
    signal_hook::flag::register(SIGINT, Arc::default())?;
    let status = debugger.arg(&*program).env_remove("RUST_BACKTRACE").current_dir(&folder).status();
    Ok(Status::of(status.context("cannot start the debugger")?.success()))
}

/// The debugger that this machine has, told to stop at the function `start`. The program comes last.
fn debugger(start: &str) -> Result<Command> {
    let gdb = [
        format!("set args < {INPUT}"),
        "set breakpoint pending on".into(),
        "break std::panicking::rust_panic".into(),
        format!("break {start}"),
        "run".into(),
    ];
    let lldb = [
        format!("settings set target.input-path {INPUT}"),
        "breakpoint set --func-regex rust_panic$".into(),
        format!("breakpoint set --name {start}"),
        "run".into(),
    ];
    let mut choices = [("gdb", &["--quiet"][..], "-ex", &gdb[..]), ("lldb", &[], "-o", &lldb)];
    if env::consts::OS == "macos" {
        choices.reverse();
    }
    for (name, options, flag, commands) in choices {
        // Rust's own wrapper shows a `Vec` as its elements, but not every installation has it.
        if let Some(program) =
            [format!("rust-{name}"), name.into()].into_iter().find(|it| starts(it))
        {
            let mut debugger = Command::new(program);
            debugger.args(options).args(commands.iter().flat_map(|command| [flag, command]));
            return Ok(debugger);
        }
    }
    bail!("found no debugger; install gdb or lldb")
}

fn starts(program: &str) -> bool {
    let mut asked = Command::new(program);
    asked.arg("--version").stdin(Stdio::null()).output().is_ok_and(|said| said.status.success())
}
