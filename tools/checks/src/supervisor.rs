//! Starts solutions through a supervisor, which is a second process of this same program.
//! The judge's `runner.rs` explains why one is needed.

use anyhow::{Context, Result};
use judge::Runner;
use std::env;
use std::process::Command;

const FLAG: &str = "--supervise";

/// Starts a supervisor, and returns the runner that talks to it.
pub fn start() -> Result<Runner> {
    let mut command = Command::new(env::current_exe().context("cannot find arena's own file")?);
    command.arg(FLAG);
    Ok(Runner::supervised(command)?)
}

/// Puts this process's temporary files in a folder that is deleted however the process ends.
/// Keep the result until then.
pub fn guard_temporary_files() -> Result<Runner> {
    let guard = start()?;
    tempfile::env::override_temp_dir(&guard.file("")).ok();
    Ok(guard)
}

/// In a process that [`start`] began, this serves as the supervisor and never returns. Nor does it
/// return in a process that a tester has started as the solution.
pub fn serve_if_asked() {
    judge::stand_in_if_asked();
    if let [_, flag, scratch] = &env::args_os().collect::<Vec<_>>()[..]
        && flag == FLAG
    {
        judge::supervise(scratch.as_ref());
    }
}
