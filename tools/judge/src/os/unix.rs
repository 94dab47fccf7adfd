//! Linux and macOS: a process group, `wait4`, and each system's own live figures.

use crate::{End, Usage};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, mem, thread};

/// The groups now running, for [`kill_children`]: at most a solution and its interactor.
static RUNNING: [AtomicI32; 2] = [const { AtomicI32::new(0) }; 2];

pub struct Process {
    pub child: Child,
    /// Disconnects when the process has ended.
    alive: Receiver<()>,
}

impl Process {
    pub fn spawn(command: &mut Command, stack_bytes: u64) -> io::Result<Self> {
        detach(command);
        set_stack(command, stack_bytes);
        // SAFETY: the closure makes only system calls, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                set_limit(libc::RLIMIT_CORE as _, 0);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
        let child = command.spawn()?;
        let (id, (sender, alive)) = (child.id(), mpsc::channel());
        replace_running(0, id as i32);
        thread::spawn(move || {
            // SAFETY: the pointer is to a live value. WNOWAIT keeps the id ours until `finish`.
            retry(|| unsafe {
                let mut info = mem::zeroed();
                libc::waitid(libc::P_PID, id, &raw mut info, libc::WEXITED | libc::WNOWAIT)
            });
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
        let id = self.child.id() as i32;
        kill(id);
        replace_running(id, 0);
        // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
        let (mut status, mut usage) = (0, unsafe { mem::zeroed::<libc::rusage>() });
        if retry(|| unsafe { libc::wait4(id, &raw mut status, 0, &raw mut usage) }) < 0 {
            return Err(io::Error::last_os_error());
        }
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory_kib: usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 },
        };
        let status = ExitStatus::from_raw(status);
        let end = status.code().map_or_else(|| End::Crashed(signal_name(status)), End::Exited);
        Ok((end, usage))
    }
}

fn signal_name(status: ExitStatus) -> String {
    // The standard library knows the names: "signal: 11 (SIGSEGV)".
    let text = status.to_string();
    text.split(['(', ')']).nth(1).unwrap_or(&text).to_owned()
}

/// Gives a command's main thread this much stack, or as much as the system allows.
pub fn set_stack(command: &mut Command, bytes: u64) {
    // SAFETY: the closure makes only system calls, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            set_limit(libc::RLIMIT_STACK as _, bytes);
            Ok(())
        });
    }
}

fn set_limit(resource: u8, wanted: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both pointers are to a live value.
    unsafe {
        libc::getrlimit(resource.into(), &raw mut limit);
        limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
        libc::setrlimit(resource.into(), &raw const limit);
    }
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

/// Puts a command in a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Makes this process the parent of any descendant whose own parent ends, where the system can.
pub fn adopt_orphans() {
    // SAFETY: the call takes no pointer.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1)
    };
}

/// Ends every child of this process, and with [`adopt_orphans`] every descendant.
pub fn kill_children() {
    let groups = RUNNING.iter().map(|group| group.load(Ordering::SeqCst));
    groups.filter(|&group| group != 0).for_each(kill);
    // SAFETY: the status may be null. The call fails once no child is left.
    while unsafe { libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) } >= 0 {
        live::children().for_each(kill);
        thread::yield_now();
    }
}

/// Kills a child of ours and the group that it leads, if it does.
fn kill(id: i32) {
    for target in [-id, id] {
        // SAFETY: the call takes no pointer.
        unsafe { libc::kill(target, libc::SIGKILL) };
    }
}

fn replace_running(old: i32, new: i32) {
    let order = Ordering::SeqCst;
    RUNNING.iter().find(|slot| slot.compare_exchange(old, new, order, order).is_ok());
}

fn retry(mut call: impl FnMut() -> i32) -> i32 {
    loop {
        let result = call();
        if result >= 0 || io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return result;
        }
    }
}

#[cfg(target_os = "linux")]
mod live {
    use crate::Usage;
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
        // SAFETY: the call takes no pointer.
        let constant = |name| unsafe { libc::sysconf(name) } as u64;
        Usage {
            cpu: Duration::from_millis(ticks as u64 * 1000 / constant(libc::_SC_CLK_TCK)),
            memory_kib: pages as u64 * constant(libc::_SC_PAGESIZE) / 1024,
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
