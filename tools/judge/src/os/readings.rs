//! What every system reports about a process.

use crate::activity::State;
use crate::job::Usage;
use std::process::ExitStatus;

/// A process that is still running.
pub struct Sample {
    pub usage: Usage,
    pub state: State,
}

/// A process that has ended.
pub struct Exit {
    pub status: ExitStatus,
    pub usage: Usage,
    pub stderr: Vec<u8>,
}
