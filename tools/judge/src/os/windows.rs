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
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, WaitForSingleObject};

pub struct Process {
    child: Child,
    job: OwnedHandle,
    stderr: Receiver<Stderr>,
}

impl Process {
    pub fn spawn(command: &mut Command, _stack_bytes: u64) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is a new handle or null.
        let job = unsafe {
            HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(ptr::null(), ptr::null()))
        };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let mut child = command.spawn()?;
        // SAFETY: both handles are open, and the class and the size match the structure.
        unsafe {
            jobs::SetInformationJobObject(
                job.as_raw_handle(),
                jobs::JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            );
            jobs::AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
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

    pub fn sample(&self) -> (Usage, State) {
        (self.usage(), State::Reading)
    }

    fn usage(&self) -> Usage {
        let mut times = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: both handles are open, and the class and the sizes match the structures.
        unsafe {
            jobs::QueryInformationJobObject(
                self.job.as_raw_handle(),
                jobs::JobObjectBasicAccountingInformation,
                (&raw mut times).cast(),
                size_of_val(&times) as u32,
                ptr::null_mut(),
            );
            let size = size_of_val(&memory) as u32;
            K32GetProcessMemoryInfo(self.child.as_raw_handle(), &raw mut memory, size);
        }
        Usage {
            cpu: Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64),
            memory_kib: memory.PeakWorkingSetSize as u64 / 1024,
        }
    }

    pub fn finish(mut self) -> io::Result<(End, Usage, Vec<u8>)> {
        self.child.kill()?;
        let end = match self.child.wait()?.code().unwrap_or_default() {
            exception @ ..0 => End::Crashed(format!("exception {exception:#X}")),
            status => End::Exited(status),
        };
        let usage = self.usage();
        // That ends whatever else holds the pipe.
        drop(self.job);
        let stderr = self.stderr.recv_timeout(Duration::from_millis(250)).unwrap_or_default();
        Ok((end, usage, stderr.into_text()))
    }
}

/// Does nothing: Windows fixes a program's stack when it is linked.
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
    let is_set = unsafe { SetStdHandle(STD_OUTPUT_HANDLE, file.into_raw_handle()) } != 0;
    is_set.then_some(()).ok_or_else(io::Error::last_os_error)
}
