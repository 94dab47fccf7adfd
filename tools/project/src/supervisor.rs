//! The running program doubles as the small process that starts and measures solutions.

use anyhow::{Context, Result};
use judge::Runner;
use std::env;
use std::process::Command;

const FLAG: &str = "--supervise";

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

/// Does not return in a process that [`start`] began.
pub fn serve_if_asked() {
    if let [_, flag, scratch] = &env::args_os().collect::<Vec<_>>()[..]
        && flag == FLAG
    {
        judge::supervise(scratch.as_ref());
    }
}
