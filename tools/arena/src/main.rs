//! The command line: arguments in, library calls, text out.

mod choose;
mod cli;
mod commands;
mod desktop;
mod repair;
mod status;
mod view;

use clap::Parser;
use status::Status;
use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    checks::supervisor::serve_if_asked();
    // On Windows `just` starts arena in place of a shell, and puts `--` before the arguments.
    let words = env::args_os().enumerate().filter(|(at, word)| *at != 1 || word != "--");
    let command = cli::Command::parse_from(words.map(|(_, word)| word));
    // If there can be no temporary files, whatever needs one says so.
    let _guard = checks::supervisor::guard_temporary_files().ok();
    if !matches!(command, cli::Command::Init(_) | cli::Command::Completions { .. }) {
        repair::after_git();
    }
    ExitCode::from(Status::or_report(command.run()) as u8)
}
