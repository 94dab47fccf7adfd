//! Starts the Python interpreter once for each script, and forks it for each run.
//!
//! Starting Python takes far longer than a brute force needs for a small input. So a server,
//! `fork_server.py`, loads the script and its imports, and forks twice for each job. The process in
//! the middle ends at once, and the supervisor adopts the other one. From then on that is a child
//! like any other: the same code limits it, measures it and kills it.
//!
//! Only Linux can adopt a process. If a server fails in any way, its script gets a fresh
//! interpreter for each run from then on, and that reports whatever is wrong in the usual words.

use super::system::{Process, kill_children_except};
use crate::job::Job;
use crate::process;
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Resource, Rlimit, prlimit};
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

const SERVER_SOURCE: &str = include_str!("fork_server.py");
/// A server that has not started a run after this long is given up.
const REPLY_TIMEOUT: Duration = Duration::from_secs(10);

/// The servers of one supervisor, which must [adopt orphans](super::adopt_orphans).
#[derive(Default)]
pub struct ForkServers {
    /// `None` stands for a server that has failed.
    servers: HashMap<Key, Option<Server>>,
}

/// All that a run inherits from its server.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    program: OsString,
    /// The interpreter's options, and then the script.
    arguments: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    stack_kib: u64,
}

impl ForkServers {
    /// Starts a job by forking. `None` means that the caller has to start it in the usual way.
    pub fn start(
        &mut self,
        job: &Job,
        folder: &Path,
        stdin: Option<&File>,
        stdout: Option<&File>,
    ) -> Option<Process> {
        let (up_to_script, arguments) = job.arguments.split_at_checked(job.python_script? + 1)?;
        let key = Key {
            program: job.program.clone(),
            arguments: up_to_script.into(),
            environment: job.environment.clone(),
            stack_kib: job.limits.stack_kib,
        };
        let slot = self.servers.entry(key);
        let slot = slot.or_insert_with(|| Server::start(job, up_to_script, folder).ok());
        if let Ok(run) = slot.as_mut()?.fork(stdin, stdout, folder, arguments) {
            limit_cpu_as_a_last_resort(run.id(), job.limits.cpu);
            return Some(run);
        }
        slot.take()?.process.finish().ok();
        self.kill_other_children();
        None
    }

    /// Ends every descendant of this process but the servers.
    pub fn kill_other_children(&self) {
        let servers = self.servers.values().flatten().map(|server| server.process.id());
        kill_children_except(&servers.collect::<Vec<_>>());
    }
}

struct Server {
    process: Process,
    socket: UnixStream,
}

impl Server {
    fn start(job: &Job, up_to_script: &[OsString], folder: &Path) -> io::Result<Self> {
        let (script, options) = up_to_script.split_last().ok_or(io::ErrorKind::InvalidInput)?;
        let (socket, servers_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        // A supervisor starts one program at a time, so no other can inherit this.
        fcntl_setfd(&servers_end, FdFlags::empty())?;

        let mut command = process::command(job, folder);
        command.args(options).args(["-c", SERVER_SOURCE]);
        command.arg(servers_end.as_raw_fd().to_string()).arg(script);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        Ok(Self { process: Process::spawn(&mut command, job.limits.stack_kib << 10)?, socket })
    }

    fn fork(
        &mut self,
        stdin: Option<&File>,
        stdout: Option<&File>,
        folder: &Path,
        arguments: &[OsString],
    ) -> io::Result<Process> {
        let (stderr, runs_stderr) = io::pipe()?;
        let streams = [
            stdin.map(File::as_raw_fd),
            stdout.map(File::as_raw_fd),
            Some(runs_stderr.as_raw_fd()),
        ];
        let streams = streams.map(path_of_stream);
        let mut words: Vec<&OsStr> = streams.iter().map(OsStr::new).collect();
        words.push(folder.as_os_str());
        words.extend(arguments.iter().map(OsString::as_os_str));
        self.socket.write_all(&request(&words)?)?;

        let mut reply = String::new();
        BufReader::new(&self.socket).read_line(&mut reply)?;
        let id = reply.strip_suffix('\n').and_then(|id| Pid::from_raw(id.parse().ok()?));
        Process::adopt(id.ok_or(io::ErrorKind::InvalidData)?, stderr.into())
    }
}

/// The path by which another process can open one of our files or pipes.
fn path_of_stream(stream: Option<RawFd>) -> String {
    match stream {
        Some(number) => format!("/proc/{}/fd/{number}", std::process::id()),
        None => "/dev/null".into(),
    }
}

/// The length in four bytes, and then the words with a zero byte between them.
fn request(words: &[&OsStr]) -> io::Result<Vec<u8>> {
    let words: Vec<_> = words.iter().map(|word| word.as_bytes()).collect();
    if words.iter().any(|word| word.contains(&0)) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let text = words.join(&0);
    Ok([&(text.len() as u32).to_le_bytes()[..], &text].concat())
}

/// A spawned child dies with its supervisor, but an adopted one does not. If the supervisor itself
/// is killed, this still ends an endless loop.
fn limit_cpu_as_a_last_resort(id: Pid, limit: Duration) {
    let seconds = Some(2 * limit.as_secs() + 2);
    prlimit(Some(id), Resource::Cpu, Rlimit { current: seconds, maximum: seconds }).ok();
}
