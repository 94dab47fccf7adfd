//! What macOS says of a process while it runs.

use crate::Usage;
use crate::pulse::State;
use std::{iter, mem};

pub fn children() -> impl Iterator<Item = i32> {
    iter::empty()
}

/// Memory only. The wall-clock limit stops a busy program, and its CPU time is known then.
pub fn sample(id: i32) -> (Usage, State) {
    // SAFETY: the flavour matches the structure, for which all zeros is valid.
    let info = unsafe {
        let mut info: libc::rusage_info_v0 = mem::zeroed();
        libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V0, (&raw mut info).cast());
        info
    };
    (Usage { memory_kib: info.ri_resident_size / 1024, ..Usage::default() }, State::Reading)
}
