//! Windows: a job object, which ends all its processes when its last handle is closed.

use super::readings::{Exit, Sample};
use crate::activity::State;
use crate::job::Usage;
use crate::stderr::StderrBuffer;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, ptr, thread};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForSingleObject,
};

pub struct Process {
    child: Child,
    job: OwnedHandle,
    stderr: Receiver<StderrBuffer>,
}

impl Process {
    /// The stack is in the program's header: see [`set_stack_in_file`](super::set_stack_in_file).
    pub fn spawn(command: &mut Command, _stack_bytes: u64) -> io::Result<Self> {
        let job = new_job_object()?;
        // The process starts suspended, or it could start others before it is in the job object.
        let mut child =
            command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = start_in(&job, &child) {
            child.kill().ok();
            return Err(error);
        }
        let (sender, stderr) = mpsc::channel();
        if let Some(mut pipe) = child.stderr.take() {
            thread::spawn(move || {
                let mut buffer = StderrBuffer::default();
                while buffer.read_from(&mut pipe) {}
                sender.send(buffer).ok();
            });
        }
        Ok(Self { child, job, stderr })
    }

    /// Waits at most `timeout`, and returns whether the process has ended.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let milliseconds = timeout.as_millis() as u32;
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
    }

    /// An error in measuring is ignored here, and reported by [`Self::finish`].
    pub fn sample(&self) -> Sample {
        Sample { usage: self.usage().unwrap_or_default(), state: State::Reading }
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

    pub fn finish(mut self) -> io::Result<Exit> {
        // This also ends any other process that holds the stderr pipe open.
        // SAFETY: the handle is open.
        check(unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let status = self.child.wait()?;
        let stderr = self.stderr.recv_timeout(Duration::from_millis(250)).unwrap_or_default();
        Ok(Exit { status, usage: self.usage()?, stderr: stderr.into_text() })
    }
}

/// A job object whose processes end when it is closed, and open no window when they crash.
fn new_job_object() -> io::Result<OwnedHandle> {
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

/// Puts a suspended process in the job object, and lets it run.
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
    if status < 0 { Err(io::Error::other(format!("status {status:#X}"))) } else { Ok(()) }
}

/// The system's error, if a call has returned false.
fn check(returned: i32) -> io::Result<()> {
    if returned == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Does nothing: the stack is in the program's header.
pub fn set_stack(_command: &mut Command, _bytes: u64) {}

/// Puts a command in a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Does nothing: a job object keeps hold of orphans by itself.
pub fn adopt_orphans() {}

/// Does nothing: a job object ends its processes when it is dropped, or when this process ends.
pub fn kill_children() {}

pub fn is_stdin_a_file() -> bool {
    // SAFETY: `GetFileType` accepts any handle.
    unsafe { GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_DISK }
}

/// A process cannot leave its job object.
pub fn leave_process_group() {}

/// Looking into a pipe would block while another process waits to read from it, so we do not.
pub fn wait_until_read(_pipe: &io::PipeReader) {}
