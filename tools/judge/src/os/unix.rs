//! Linux and macOS: a process group, `wait4`, and each system's own way to sample a process.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod sampling;

use super::readings::{Exit, Sample};
use crate::job::Usage;
use crate::stderr::StderrBuffer;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::fs::File;
use std::io::PipeReader;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

/// How long we wait for stderr to close after a program has been ended.
const STDERR_TIMEOUT: Duration = Duration::from_millis(250);
/// With NOWAIT a process stays a zombie until `finish`, so no other can get its id.
const PEEK_AT_EXIT: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOWAIT).union(WaitIdOptions::NOHANG);

pub struct Process {
    id: Pid,
    /// `None` once it has closed.
    stderr_pipe: Option<File>,
    stderr: StderrBuffer,
}

impl Process {
    pub fn spawn(command: &mut Command, stack_bytes: u64) -> io::Result<Self> {
        detach(command);
        before_exec(command, move || {
            set_limit(Resource::Stack, stack_bytes);
            set_limit(Resource::Core, 0);
            #[cfg(target_os = "linux")]
            system::set_parent_process_death_signal(Some(Signal::KILL)).ok();
        });
        let child = command.spawn()?;
        Ok(Self::new(Pid::from_child(&child), child.stderr.map(OwnedFd::from)))
    }

    /// Takes charge of an orphan that this process has adopted, and that leads a process group.
    #[cfg(target_os = "linux")]
    pub fn adopt(id: Pid, stderr_pipe: OwnedFd) -> io::Result<Self> {
        // This fails for any process but a child of ours, and no other may ever be killed.
        system::waitid(WaitId::Pid(id), PEEK_AT_EXIT)?;
        Ok(Self::new(id, Some(stderr_pipe)))
    }

    fn new(id: Pid, stderr_pipe: Option<OwnedFd>) -> Self {
        running_groups().push(id);
        Self { id, stderr_pipe: stderr_pipe.map(File::from), stderr: StderrBuffer::default() }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> Pid {
        self.id
    }

    /// Waits at most `timeout`, and returns whether the process has ended.
    ///
    /// Its stderr nearly always closes just before it ends, so we wait on that. A thread that waits
    /// for the process would cost more than a tiny case does.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        self.read_stderr(deadline);
        let mut pause = Duration::from_micros(20);
        while matches!(system::waitid(WaitId::Pid(self.id), PEEK_AT_EXIT), Ok(None)) {
            if Instant::now() > deadline {
                return false;
            }
            thread::sleep(pause);
            pause *= 2;
        }
        true
    }

    /// Reads stderr until it closes, or until the deadline.
    fn read_stderr(&mut self, deadline: Instant) {
        while let Some(pipe) = &mut self.stderr_pipe
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            let ready =
                poll(&mut [PollFd::new(pipe, PollFlags::IN)], left.try_into().ok().as_ref());
            if ready == Ok(1) && !self.stderr.read_from(pipe) {
                self.stderr_pipe = None;
            }
        }
    }

    pub fn sample(&self) -> Sample {
        sampling::sample(self.id.as_raw_pid())
    }

    pub fn finish(mut self) -> io::Result<Exit> {
        let id = self.id;
        kill(id);
        running_groups().retain(|&group| group != id);
        let (status, usage) = reap(id)?;
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        // macOS counts memory in bytes, and Linux in KiB.
        let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
        let usage = Usage {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            memory_kib: usage.ru_maxrss as u64 / units_per_kib,
        };
        // Only a child that has left the process group can still be holding the pipe.
        self.read_stderr(Instant::now() + STDERR_TIMEOUT);
        Ok(Exit { status, usage, stderr: self.stderr.into_text() })
    }
}

/// `wait4`, the only call that gives one child's peak memory. Neither rustix nor nix has it.
fn reap(id: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    loop {
        let mut status = 0;
        // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
        unsafe {
            let mut usage = mem::zeroed();
            if libc::wait4(id.as_raw_pid(), &raw mut status, 0, &raw mut usage) >= 0 {
                return Ok((ExitStatus::from_raw(status), usage));
            }
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

/// Gives a command's main thread this much stack, or as much as the system allows.
pub fn set_stack(command: &mut Command, bytes: u64) {
    before_exec(command, move || set_limit(Resource::Stack, bytes));
}

/// Runs `prepare` in the child, between fork and exec. It may make system calls and nothing else.
fn before_exec(command: &mut Command, prepare: impl Fn() + Send + Sync + 'static) {
    // SAFETY: every `prepare` in this file makes only system calls, which are safe at that point.
    unsafe {
        command.pre_exec(move || {
            prepare();
            Ok(())
        });
    }
}

fn set_limit(resource: Resource, wanted: u64) {
    let maximum = system::getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |most| most.min(wanted)));
    system::setrlimit(resource, Rlimit { current, maximum }).ok();
}

pub fn is_stdin_a_file() -> bool {
    Path::new("/dev/stdin").is_file()
}

/// Puts a command in a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Puts this process in a process group of its own.
pub fn leave_process_group() {
    system::setpgid(None, None).ok();
}

/// Waits until all that was written to the pipe has been read from it.
pub fn wait_until_read(pipe: &PipeReader) {
    let mut pause = Duration::from_micros(20);
    while rustix::io::ioctl_fionread(pipe).is_ok_and(|unread| unread > 0) {
        thread::sleep(pause);
        pause = (2 * pause).min(Duration::from_millis(2));
    }
}

/// Makes this process the parent of any descendant whose own parent ends, where the system can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    system::set_child_subreaper(Some(system::getpid())).ok();
}

/// Ends every child of this process, and with [`adopt_orphans`] every descendant.
pub fn kill_children() {
    for &group in running_groups().iter() {
        kill(group);
    }
    // `wait` fails once no child is left.
    while system::wait(system::WaitOptions::NOHANG).is_ok() {
        for child in sampling::children().filter_map(Pid::from_raw) {
            kill(child);
        }
        thread::yield_now();
    }
}

/// Ends every descendant of this process, but for the `spared` children and what is below them.
#[cfg(target_os = "linux")]
pub fn kill_children_except(spared: &[Pid]) {
    if spared.is_empty() {
        return kill_children();
    }
    // By the time a child is reaped, its own children have become ours.
    let next_child =
        || sampling::children().filter_map(Pid::from_raw).find(|child| !spared.contains(child));
    while let Some(child) = next_child() {
        kill(child);
        reap(child).ok();
    }
}

/// Kills a child of ours, and its process group if it leads one.
fn kill(id: Pid) {
    system::kill_process_group(id, Signal::KILL).ok();
    system::kill_process(id, Signal::KILL).ok();
}

/// The process groups that have been spawned and not yet finished.
fn running_groups() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}
