//! Runs one process, and stops it when it passes a limit.

use crate::activity::Activity;
use crate::job::{Job, Run, Usage};
use crate::os::{ForkServers, Process};
use problem::{End, Limits};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How often a running program's use of time, memory and output is looked at.
const POLL: Duration = Duration::from_millis(10);
/// A program is stopped this far past its memory limit. Its stack may be as large as the limit,
/// so without the slack an endless recursion would never show as a stack overflow.
const MEMORY_SLACK_KIB: u64 = 16 << 10;

/// Runs a job in `folder`, to its end or its limits.
///
/// Its stdin and stdout are files. Unlike pipes, they cannot fill up or be held open by a child
/// of the program, and they cost us no memory.
pub(crate) fn run(job: &Job, folder: &Path, servers: Option<&mut ForkServers>) -> io::Result<Run> {
    let stdin = job.stdin.as_ref().map(File::open).transpose()?;
    let mut stdout = None;
    if let Some(path) = &job.stdout {
        // Some file systems write a truncated file to disk when it is closed, which is slow.
        fs::remove_file(path).ok();
        stdout = Some(File::create(path)?);
    }

    let forked =
        servers.and_then(|servers| servers.start(job, folder, stdin.as_ref(), stdout.as_ref()));
    let running = if let Some(process) = forked {
        Running::new(process, Instant::now(), job.limits)
    } else {
        let stream = |file: Option<File>| file.map_or_else(Stdio::null, Stdio::from);
        let stdout = stdout.as_ref().map(File::try_clone).transpose()?;
        Running::start(job, folder, stream(stdin), stream(stdout))?
    };

    let size = |file: io::Result<fs::Metadata>| file.map_or(0, |file| file.len());
    running.watch(|| {
        let to_stdout = stdout.as_ref().map_or(0, |file| size(file.metadata()));
        let to_named_file = job.writes.as_ref().map_or(0, |path| size(fs::metadata(path)));
        CallerInfo { bytes_written: to_stdout + to_named_file, ..CallerInfo::default() }
    })
}

/// The command for a job's program. It still lacks its arguments, its stdin and its stdout.
pub(crate) fn command(job: &Job, folder: &Path) -> Command {
    let mut command = Command::new(&job.program);
    command.envs(job.environment.iter().cloned()).current_dir(folder).stderr(Stdio::piped());
    // A program that is killed cannot clear away its own temporary files.
    command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, folder);
    // No judge asks for a backtrace, and making one takes time and memory.
    command.env_remove("RUST_BACKTRACE");
    command
}

/// A program that has been started.
pub(crate) struct Running {
    process: Process,
    started: Instant,
    limits: Limits,
    activity: Activity,
}

/// What the caller of [`Running::watch`] knows about the program, and the system does not.
#[derive(Default)]
pub(crate) struct CallerInfo {
    pub bytes_written: u64,
    /// Time to add to the wall-clock limit, because the program had to wait for another one.
    pub extra_time: Duration,
    /// The run is no longer wanted, so the program is to be stopped.
    pub is_cancelled: bool,
}

impl Running {
    pub fn start(job: &Job, folder: &Path, stdin: Stdio, stdout: Stdio) -> io::Result<Self> {
        let mut command = command(job, folder);
        command.args(&job.arguments).stdin(stdin).stdout(stdout);
        let started = Instant::now();
        let process = Process::spawn(&mut command, job.limits.stack_kib << 10)?;
        Ok(Self::new(process, started, job.limits))
    }

    fn new(process: Process, started: Instant, limits: Limits) -> Self {
        Self { process, started, limits, activity: Activity::default() }
    }

    pub fn activity(&self) -> Activity {
        self.activity.clone()
    }

    /// Waits until the program ends or passes a limit, then ends all that it started.
    pub fn watch(self, ask_caller: impl Fn() -> CallerInfo) -> io::Result<Run> {
        let Self { mut process, started, limits, activity } = self;
        let with_slack = Limits { memory_kib: limits.memory_kib + MEMORY_SLACK_KIB, ..limits };
        let mut usage = Usage::default();
        let mut has_timed_out = false;
        while !has_timed_out && !process.wait(POLL) {
            let sample = process.sample();
            usage = usage.max(sample.usage);
            let caller = ask_caller();
            if exceeded_limit(with_slack, usage, caller.bytes_written).is_some() {
                break;
            }
            activity.record(sample.state, usage.cpu, started.elapsed());
            // On a busy machine, a program may be ready to run but get no CPU.
            let starved = activity.runnable_time().saturating_sub(usage.cpu);
            let allowed = limits.wall + starved + caller.extra_time;
            has_timed_out = caller.is_cancelled || started.elapsed() > allowed;
        }
        let wall = started.elapsed();
        let exit = process.finish()?;
        let usage = usage.max(exit.usage);

        let exceeded = exceeded_limit(limits, usage, ask_caller().bytes_written);
        let end = match (End::of(exit.status, &exit.stderr), exceeded) {
            // A stack overflow also passes the memory limit, but it tells the user more.
            (End::StackOverflow, _) => End::StackOverflow,
            (_, Some(limit)) => limit,
            (_, None) if has_timed_out => End::WallLimit,
            (end, None) => end,
        };
        let starved = activity.runnable_time().saturating_sub(usage.cpu);
        Ok(Run { end, usage, wall, starved, stderr: exit.stderr })
    }
}

/// The limit that a program has passed, if any. The wall-clock limit is not looked at.
fn exceeded_limit(limits: Limits, usage: Usage, bytes_written: u64) -> Option<End> {
    if usage.memory_kib > limits.memory_kib {
        Some(End::MemoryLimit)
    } else if bytes_written > limits.output_bytes {
        Some(End::OutputLimit)
    } else if usage.cpu > limits.cpu {
        Some(End::CpuLimit)
    } else {
        None
    }
}
