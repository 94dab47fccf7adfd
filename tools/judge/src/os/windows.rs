//! Windows: a job object, which ends all its processes when its last handle is closed.

use crate::pulse::State;
use crate::stderr::Stderr;
use crate::{End, Usage};
use std::fs::File;
use std::os::windows::io::{AsRawHandle, HandleOrNull, IntoRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, ptr, thread};
use windows_sys::Win32::Foundation::{
    HANDLE, NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_STACK_BUFFER_OVERRUN, WAIT_TIMEOUT,
};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

pub struct Process {
    child: Child,
    job: OwnedHandle,
    stderr: Receiver<Stderr>,
}

impl Process {
    /// The stack is in the program's header: see [`set_stack_in_file`](super::set_stack_in_file).
    pub fn spawn(command: &mut Command, _stack_bytes: u64) -> io::Result<Self> {
        let job = new_job()?;
        // Until it is in the job, it could start others that are not.
        let mut child =
            command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = start_in(&job, &child) {
            child.kill().ok();
            return Err(error);
        }
        let (pipe, (sender, stderr)) = (child.stderr.take(), mpsc::channel());
        thread::spawn(move || {
            let (mut pipe, mut heard) = (pipe?, Stderr::default());
            while heard.hear(&mut pipe) {}
            sender.send(heard).ok()
        });
        Ok(Self { child, job, stderr })
    }

    /// Returns whether the process has ended.
    pub fn wait(&mut self, patience: Duration) -> bool {
        let (process, milliseconds) = (self.child.as_raw_handle(), patience.as_millis() as u32);
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(process, milliseconds) != WAIT_TIMEOUT }
    }

    /// A failure to measure shows in [`Self::finish`].
    pub fn sample(&self) -> (Usage, State) {
        (self.usage().unwrap_or_default(), State::Reading)
    }

    fn usage(&self) -> io::Result<Usage> {
        let mut times = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let process = self.child.as_raw_handle();
        // SAFETY: both handles are open, and the class and the sizes match the structures.
        unsafe {
            check(jobs::QueryInformationJobObject(
                self.job.as_raw_handle(),
                jobs::JobObjectBasicAccountingInformation,
                (&raw mut times).cast(),
                size_of_val(&times) as u32,
                ptr::null_mut(),
            ))?;
            check(K32GetProcessMemoryInfo(process, &raw mut memory, size_of_val(&memory) as u32))?;
        }
        let ticks = (times.TotalUserTime + times.TotalKernelTime) as u64;
        Ok(Usage {
            cpu: Duration::from_nanos(100 * ticks),
            memory_kib: memory.PeakWorkingSetSize as u64 / 1024,
        })
    }

    pub fn finish(mut self) -> io::Result<(End, Usage, Vec<u8>)> {
        // That also ends whatever else holds the pipe.
        // SAFETY: the handle is open.
        check(unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let end = match self.child.wait()?.code().unwrap_or_default() {
            STATUS_ACCESS_VIOLATION => End::Crashed("an access violation".into()),
            STATUS_STACK_BUFFER_OVERRUN => End::Crashed("an abort".into()),
            exception @ ..-0xFFFF => End::Crashed(format!("exception {exception:#X}")),
            status => End::Exited(status),
        };
        let stderr = self.stderr.recv_timeout(Duration::from_millis(250)).unwrap_or_default();
        Ok((end, self.usage()?, stderr.into_text()))
    }
}

/// A job whose processes end when it is closed, and show no dialogue when they crash.
fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the first call takes nulls and gives a new handle or null. In the second, the class
    // and the size match the structure.
    unsafe {
        let job = HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(ptr::null(), ptr::null()));
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        check(jobs::SetInformationJobObject(
            job.as_raw_handle(),
            jobs::JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        ))?;
        Ok(job)
    }
}

fn start_in(job: &OwnedHandle, suspended: &Child) -> io::Result<()> {
    // The documented call wants the main thread's handle, which stable Rust does not give out.
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
    }
    // SAFETY: both handles are open.
    let status = unsafe {
        check(jobs::AssignProcessToJobObject(job.as_raw_handle(), suspended.as_raw_handle()))?;
        NtResumeProcess(suspended.as_raw_handle())
    };
    (status >= 0).then_some(()).ok_or_else(|| io::Error::other(format!("status {status:#X}")))
}

/// The system's error, if a call has returned false.
fn check(returned: i32) -> io::Result<()> {
    (returned != 0).then_some(()).ok_or_else(io::Error::last_os_error)
}

/// Does nothing: the stack is in the program's header.
pub fn set_stack(_command: &mut Command, _bytes: u64) {}

/// Puts a command in a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// A job keeps hold of orphans by itself.
pub fn adopt_orphans() {}

/// A job ends them when its [`Process`] is dropped, or when this process ends.
pub fn kill_children() {}

/// Only starting it can tell.
pub fn is_executable(_file: &std::path::Path) -> bool {
    true
}

/// Sends all that this process prints from now on to `file`.
pub fn redirect_stdout(file: File) -> io::Result<()> {
    // SAFETY: the handle is open, and is never closed.
    check(unsafe { SetStdHandle(STD_OUTPUT_HANDLE, file.into_raw_handle()) })
}

pub fn is_stdin_a_file() -> bool {
    // SAFETY: it takes any handle.
    unsafe { GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_DISK }
}
