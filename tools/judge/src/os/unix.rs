//! Linux and macOS: a process group, `wait4`, and each system's own live figures.

use crate::{End, Usage};
use rustix::io::retry_on_intr;
use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

pub struct Process {
    pub child: Child,
    /// Disconnects when the process has ended.
    alive: Receiver<()>,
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
        let (id, (sender, alive)) = (Pid::from_child(&child), mpsc::channel());
        running_groups().push(id);
        thread::spawn(move || {
            // NOWAIT keeps the id ours until `finish`.
            let ended = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            retry_on_intr(|| system::waitid(WaitId::Pid(id), ended)).ok();
            drop(sender);
        });
        Ok(Self { child, alive })
    }

    /// Returns whether the process has ended.
    pub fn wait(&self, patience: Duration) -> bool {
        self.alive.recv_timeout(patience) != Err(RecvTimeoutError::Timeout)
    }

    pub fn usage(&self) -> Usage {
        live::usage(self.child.id() as i32)
    }

    pub fn finish(self) -> io::Result<(End, Usage)> {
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
        Ok((end, usage))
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

#[cfg(target_os = "linux")]
mod live {
    use crate::Usage;
    use rustix::param::{clock_ticks_per_second, page_size};
    use std::time::Duration;
    use std::{fs, process};

    /// What we need of `/proc/ID/stat`.
    struct Stat {
        parent: i64,
        group: i64,
        ticks: i64,
        resident_pages: i64,
    }

    impl Stat {
        fn of(id: i32) -> Option<Self> {
            let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // The name before them may hold anything. proc_pid_stat(5) counts it as field 2.
            let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
            let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
            Some(Self {
                parent: field(4)?,
                group: field(5)?,
                ticks: (14..=17).map(field).sum::<Option<_>>()?,
                resident_pages: field(24)?,
            })
        }
    }

    fn processes() -> impl Iterator<Item = i32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
    }

    pub fn children() -> impl Iterator<Item = i32> {
        processes().filter(|&id| Stat::of(id).is_some_and(|s| s.parent == i64::from(process::id())))
    }

    /// The sum over a process group. Its members are younger than its leader, so few are read.
    pub fn usage(leader: i32) -> Usage {
        let younger = processes().filter(|&id| id >= leader).filter_map(Stat::of);
        let (ticks, pages) = younger
            .filter(|stat| stat.group == i64::from(leader))
            .fold((0, 0), |sum, stat| (sum.0 + stat.ticks, sum.1 + stat.resident_pages));
        Usage {
            cpu: Duration::from_millis(ticks as u64 * 1000 / clock_ticks_per_second()),
            memory_kib: pages as u64 * page_size() as u64 / 1024,
        }
    }
}

#[cfg(target_os = "macos")]
mod live {
    use crate::Usage;
    use std::{iter, mem};

    pub fn children() -> impl Iterator<Item = i32> {
        iter::empty()
    }

    /// Memory only. The wall-clock limit stops a busy program, and its CPU time is known then.
    pub fn usage(id: i32) -> Usage {
        // SAFETY: the flavour matches the structure, for which all zeros is valid.
        let info = unsafe {
            let mut info: libc::rusage_info_v0 = mem::zeroed();
            libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V0, (&raw mut info).cast());
            info
        };
        Usage { memory_kib: info.ri_resident_size / 1024, ..Usage::default() }
    }
}
