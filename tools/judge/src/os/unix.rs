//! Linux and macOS: a process group, `wait4`, and each system's own live figures.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod live;

use crate::pulse::State;
use crate::stderr::Stderr;
use crate::{End, Usage};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

/// How long stderr is listened to once a program has been ended.
const LAST_WORDS: Duration = Duration::from_millis(250);

pub struct Process {
    child: Child,
    stderr: Stderr,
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
        running_groups().push(Pid::from_child(&child));
        Ok(Self { child, stderr: Stderr::default() })
    }

    /// Returns whether the process has ended. Its stderr nearly always closes just before that, so
    /// this needs no thread, which would cost more than a tiny case does.
    pub fn wait(&mut self, patience: Duration) -> bool {
        let deadline = Instant::now() + patience;
        self.listen(deadline);
        // NOWAIT keeps the id ours until `finish`.
        let ended = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        let mut pause = Duration::from_micros(20);
        while matches!(system::waitid(WaitId::Pid(Pid::from_child(&self.child)), ended), Ok(None)) {
            if Instant::now() > deadline {
                return false;
            }
            thread::sleep(pause);
            pause *= 2;
        }
        true
    }

    /// Reads stderr until it closes, or until the deadline.
    fn listen(&mut self, deadline: Instant) {
        while let Some(pipe) = &mut self.child.stderr
            && let Some(left) = deadline.checked_duration_since(Instant::now())
        {
            let ready =
                poll(&mut [PollFd::new(pipe, PollFlags::IN)], left.try_into().ok().as_ref());
            if ready == Ok(1) && !self.stderr.hear(pipe) {
                self.child.stderr = None;
            }
        }
    }

    pub fn sample(&self) -> (Usage, State) {
        live::sample(self.child.id() as i32)
    }

    pub fn finish(mut self) -> io::Result<(End, Usage, Vec<u8>)> {
        let id = Pid::from_child(&self.child);
        kill(id);
        running_groups().retain(|&group| group != id);
        let (status, usage) = reap(id)?;
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory_kib: usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 },
        };
        let end = status.code().map_or_else(|| End::Crashed(signal_name(status)), End::Exited);
        // Only a child that has left the process group can still be holding the pipe.
        self.listen(Instant::now() + LAST_WORDS);
        Ok((end, usage, self.stderr.into_text()))
    }
}

/// `wait4`, the only call that gives one child's peak memory. Neither rustix nor nix has it.
fn reap(id: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    loop {
        // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
        unsafe {
            let (mut status, mut usage) = (0, mem::zeroed());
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

fn signal_name(status: ExitStatus) -> String {
    // The standard library knows the names: "signal: 11 (SIGSEGV)".
    let text = status.to_string();
    text.split(['(', ')']).nth(1).unwrap_or(&text).to_owned()
}

/// Gives a command's main thread this much stack, or as much as the system allows.
pub fn set_stack(command: &mut Command, bytes: u64) {
    before_exec(command, move || set_limit(Resource::Stack, bytes));
}

/// `prepare` may make system calls and nothing else.
fn before_exec(command: &mut Command, prepare: impl Fn() + Send + Sync + 'static) {
    // SAFETY: this file's callers keep to that, and system calls are allowed between fork and exec.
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

pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

/// Sends all that this process prints from now on to `file`.
pub fn redirect_stdout(file: File) -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdout(file)?)
}

pub fn is_stdin_a_file() -> bool {
    Path::new("/dev/stdin").is_file()
}

/// Puts a command in a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Makes this process the parent of any descendant whose own parent ends, where the system can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    system::set_child_subreaper(Some(system::getpid())).ok();
}

/// Ends every child of this process, and with [`adopt_orphans`] every descendant.
pub fn kill_children() {
    running_groups().iter().copied().for_each(kill);
    // The call fails once no child is left.
    while system::wait(system::WaitOptions::NOHANG).is_ok() {
        live::children().filter_map(Pid::from_raw).for_each(kill);
        thread::yield_now();
    }
}

/// Kills a child of ours and the group that it leads, if it does.
fn kill(id: Pid) {
    system::kill_process_group(id, Signal::KILL).ok();
    system::kill_process(id, Signal::KILL).ok();
}

fn running_groups() -> MutexGuard<'static, Vec<Pid>> {
    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}
