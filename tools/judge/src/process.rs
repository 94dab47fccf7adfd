//! Runs one process, and stops it when it passes a limit.

use crate::os::Process;
use crate::pulse::Pulse;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How often a running program's use of time, memory and output is looked at.
const POLL: Duration = Duration::from_millis(10);
/// A program is stopped this far past its memory limit, so that endless recursion, whose stack
/// may be as large as the limit, gets to report itself as a stack overflow.
const MEMORY_SLACK_KIB: u64 = 16 << 10;

/// What a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident memory.
    pub memory_kib: u64,
    /// Of the main thread.
    pub stack_kib: u64,
    pub output_bytes: u64,
}

impl Limits {
    /// A problem's limits, with longer on the clock for a program that waits, a stack as large as
    /// the memory, and 64 MiB of output.
    pub fn new(cpu: Duration, memory_mb: u64) -> Self {
        let wall = 2 * cpu + Duration::from_secs(1);
        let memory_kib = memory_mb << 10;
        Self { cpu, wall, memory_kib, stack_kib: memory_kib, output_bytes: 64 << 20 }
    }
}

/// A program to run. Paths are `OsString`s, which serialise even if they are not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// The file to read, if any.
    pub stdin: Option<OsString>,
    /// The file to write, if any.
    pub stdout: Option<OsString>,
    /// A file that it opens by itself, and that counts as output.
    pub writes: Option<OsString>,
    pub limits: Limits,
}

/// How a program ran.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub wall: Duration,
    /// How much of that it was ready to run but given no CPU, where the system says.
    pub starved: Duration,
    /// If long, only its start and its end.
    pub stderr: Vec<u8>,
}

impl Run {
    /// Of a program that there was no point in starting.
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

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// By the signal or exception named.
    Crashed(String),
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}

impl End {
    pub const SUCCESS: Self = Self::Exited(0);
}

/// Reads on from a subject: "the checker …".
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

impl Job {
    /// A job with no arguments, no input and no use for its output.
    pub fn new(program: impl Into<OsString>, limits: Limits) -> Self {
        let (program, arguments, environment) = (program.into(), Vec::new(), Vec::new());
        Self { program, arguments, environment, stdin: None, stdout: None, writes: None, limits }
    }

    /// Files, unlike pipes, cannot fill up or be held open by a child, and cost us no memory.
    pub(crate) fn run(&self, folder: &Path) -> io::Result<Run> {
        let stdin = self.stdin.as_ref().map(File::open).transpose()?;
        let stdout = self.stdout.as_ref().map(|path| {
            // Some file systems write a truncated file to disk when it is closed, which is slow.
            fs::remove_file(path).ok();
            File::create(path)
        });
        let stdout = stdout.transpose()?;
        let or_null = |file: Option<File>| file.map_or_else(Stdio::null, Stdio::from);
        let for_child = stdout.as_ref().map(File::try_clone).transpose()?;
        self.start(folder, or_null(stdin), or_null(for_child))?.watch(|| {
            let files =
                stdout.iter().map(File::metadata).chain(self.writes.iter().map(fs::metadata));
            Outside {
                bytes_written: files.flatten().map(|file| file.len()).sum(),
                ..Outside::default()
            }
        })
    }

    pub(crate) fn start(&self, folder: &Path, stdin: Stdio, stdout: Stdio) -> io::Result<Running> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned()).current_dir(folder);
        // A program that is killed cannot clear away its own temporary files.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, folder);
        // No judge asks for a backtrace, and making one takes time and memory.
        command.env_remove("RUST_BACKTRACE").stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let started = Instant::now();
        let process = Process::spawn(&mut command, self.limits.stack_kib << 10)?;
        Ok(Running { process, started, limits: self.limits, pulse: Pulse::default() })
    }
}

pub(crate) struct Running {
    process: Process,
    started: Instant,
    limits: Limits,
    pulse: Pulse,
}

/// What the one who started a program knows of it, and the system does not.
#[derive(Default)]
pub(crate) struct Outside {
    pub bytes_written: u64,
    /// How much of the time on the clock is not the program's fault.
    pub excused: Duration,
    pub is_called_off: bool,
}

impl Running {
    pub fn pulse(&self) -> Pulse {
        self.pulse.clone()
    }

    /// Waits until the program ends or passes a limit, then ends all that it started.
    pub fn watch(self, outside: impl Fn() -> Outside) -> io::Result<Run> {
        let Self { mut process, started, limits, pulse } = self;
        let passed = |usage: Usage, slack_kib| {
            if usage.memory_kib > limits.memory_kib + slack_kib {
                Some(End::MemoryLimit)
            } else if outside().bytes_written > limits.output_bytes {
                Some(End::OutputLimit)
            } else {
                (usage.cpu > limits.cpu).then_some(End::CpuLimit)
            }
        };
        let (mut seen, mut timed_out) = (Usage::default(), false);
        while !timed_out && !process.wait(POLL) {
            let (usage, state) = process.sample();
            seen = seen.max(usage);
            if passed(seen, MEMORY_SLACK_KIB).is_some() {
                break;
            }
            pulse.note(state, seen.cpu, started.elapsed());
            // On a busy machine, a program that could run may be given no time to.
            let starved = pulse.runnable().saturating_sub(seen.cpu);
            let Outside { excused, is_called_off, .. } = outside();
            timed_out = is_called_off || started.elapsed() > limits.wall + starved + excused;
        }
        let wall = started.elapsed();
        let (end, last, stderr) = process.finish()?;
        let usage = seen.max(last);

        let overflowed = matches!(end, End::Crashed(_))
            && String::from_utf8_lossy(&stderr).contains("has overflowed its stack");
        let end = if overflowed {
            End::StackOverflow
        } else {
            passed(usage, 0).unwrap_or(if timed_out { End::WallLimit } else { end })
        };
        Ok(Run { end, usage, wall, starved: pulse.runnable().saturating_sub(usage.cpu), stderr })
    }
}

impl Usage {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory_kib: self.memory_kib.max(other.memory_kib) }
    }
}
