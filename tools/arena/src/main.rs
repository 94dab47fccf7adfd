//! The command line: arguments in, library calls, text out.

mod cli;
mod commands;
mod desktop;
mod status;
mod view;

use clap::Parser;
use status::Status;
use std::process::ExitCode;

fn main() -> ExitCode {
    project::supervisor::serve_if_asked();
    ExitCode::from(Status::or_report(cli::Command::parse().run()) as u8)
}
