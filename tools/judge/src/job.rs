//! A program to run, and the record of how it ran.

use problem::helper::CommandLine;
use problem::{End, Limits};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

/// A program to run. Paths are `OsString`s, which serialise even if they are not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// If the program is Python, the index of its script among the arguments. Such a job may be
    /// forked from an interpreter that is running already.
    pub python_script: Option<usize>,
    pub environment: Vec<(OsString, OsString)>,
    /// The file that the program gets on stdin. Without one, stdin is empty.
    pub stdin: Option<OsString>,
    /// The file that gets the program's stdout. Without one, stdout is discarded.
    pub stdout: Option<OsString>,
    /// A file that the program opens by itself, and that counts towards its output limit.
    pub writes: Option<OsString>,
    pub limits: Limits,
}

impl Job {
    /// A job with no arguments and no input, whose output is discarded.
    pub fn new(program: impl Into<OsString>, limits: Limits) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            python_script: None,
            environment: Vec::new(),
            stdin: None,
            stdout: None,
            writes: None,
            limits,
        }
    }

    /// A job that runs this command, with no input and its output discarded.
    pub fn of(command: CommandLine, limits: Limits) -> Self {
        Self {
            arguments: command.arguments,
            python_script: command.python_script,
            ..Self::new(command.program, limits)
        }
    }
}

/// How a program ran.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub wall: Duration,
    /// The part of `wall` in which the program was ready to run but got no CPU. Only Linux says.
    pub starved: Duration,
    /// Of a long text, only the start and the end are kept.
    pub stderr: Vec<u8>,
}

impl Run {
    /// Stands for the run of a program that was never started.
    pub(crate) const NONE: Self = Self {
        end: End::SUCCESS,
        usage: Usage { cpu: Duration::ZERO, memory_kib: 0 },
        wall: Duration::ZERO,
        starved: Duration::ZERO,
        stderr: Vec::new(),
    };
}

/// What a program used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User plus system time.
    pub cpu: Duration,
    /// The peak of resident memory.
    pub memory_kib: u64,
}

impl Usage {
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory_kib: self.memory_kib.max(other.memory_kib) }
    }
}
