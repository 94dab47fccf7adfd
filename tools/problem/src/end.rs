//! How a program ended.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::process::ExitStatus;

/// The exit statuses that Windows gives to a program that crashes in the two usual ways.
const WINDOWS_ACCESS_VIOLATION: i32 = 0xC000_0005_u32 as i32;
const WINDOWS_ABORT: i32 = 0xC000_0409_u32 as i32;

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// It was killed by the signal or the exception with this name.
    Crashed(String),
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl End {
    pub const SUCCESS: Self = Self::Exited(0);

    /// Reads an exit status. Only Rust's message on stderr shows that a crash is a stack overflow.
    pub fn of(status: ExitStatus, stderr: &[u8]) -> Self {
        let cause = match status.code() {
            None => signal_name(status),
            Some(WINDOWS_ACCESS_VIOLATION) => "an access violation".into(),
            Some(WINDOWS_ABORT) => "an abort".into(),
            Some(exception @ ..-0xFFFF) => format!("exception {exception:#X}"),
            Some(code) => return Self::Exited(code),
        };
        if String::from_utf8_lossy(stderr).contains("has overflowed its stack") {
            Self::StackOverflow
        } else {
            Self::Crashed(cause)
        }
    }

    /// Whether it was stopped for its time, by either clock.
    pub fn is_out_of_time(&self) -> bool {
        matches!(self, Self::CpuLimit | Self::WallLimit)
    }
}

/// The rest of a sentence whose subject is the program, as in "the checker exited with status 3".
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Crashed(signal) => write!(f, "was killed by {signal}"),
            Self::StackOverflow => f.write_str("had a stack overflow"),
            Self::CpuLimit => f.write_str("went over its time limit"),
            Self::WallLimit => f.write_str("went over its wall-clock limit"),
            Self::MemoryLimit => f.write_str("went over its memory limit"),
            Self::OutputLimit => f.write_str("went over its output limit"),
        }
    }
}

fn signal_name(status: ExitStatus) -> String {
    // The standard library knows the names: it prints "signal: 11 (SIGSEGV)".
    let text = status.to_string();
    text.split(['(', ')']).nth(1).unwrap_or(&text).to_owned()
}
