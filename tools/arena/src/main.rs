//! The command line: arguments in, library calls, text out.

mod choose;
mod cli;
mod commands;
mod desktop;
mod status;
mod view;

use clap::Parser;
use status::Status;
use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    project::supervisor::serve_if_asked();
    // Where arena is `just`'s shell, the recipe's one line comes first: see the justfile.
    let words = env::args_os().enumerate().filter(|(at, word)| *at != 1 || word != "--");
    let command = cli::Command::parse_from(words.map(|(_, word)| word));
    // If there can be no temporary files, whatever needs one says so.
    let _guard = project::supervisor::guard_temporary_files().ok();
    ExitCode::from(Status::or_report(command.run()) as u8)
}
