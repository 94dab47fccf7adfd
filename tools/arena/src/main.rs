//! The command line: arguments, the workspace, and what is printed.

mod address;
mod cargo;
mod cli;
mod commands;
mod companion;
mod desktop;
mod files;
mod http;
mod import;
mod judges;
mod names;
mod rehearsal;
mod scaffold;
mod spec_process;
mod submission;
mod supervisor;
mod template;
mod testdata;
mod toolchain;
mod view;
mod watch;
mod workspace;

use clap::Parser;
use std::process::ExitCode;

/// The exit status. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    AllWell = 0,
    /// Something that was judged has failed.
    Failed = 1,
    /// Wrong usage or set-up. Every `Err` ends as this.
    Misuse = 2,
}

impl Status {
    fn of(passed: bool) -> Self {
        if passed { Self::AllWell } else { Self::Failed }
    }

    /// Prints an error, so that a command can go on to the next problem.
    fn or_report(result: anyhow::Result<Self>) -> Self {
        result.unwrap_or_else(|error| {
            view::error(format!("{error:#}"));
            Self::Misuse
        })
    }
}

fn main() -> ExitCode {
    supervisor::serve_if_asked();
    ExitCode::from(Status::or_report(cli::Command::parse().run()) as u8)
}
