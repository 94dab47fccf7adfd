//! What macOS says of a process while it runs.

use crate::activity::State;
use crate::job::Usage;
use crate::os::readings::Sample;
use std::{iter, mem};

/// macOS cannot adopt orphans, so there are no children besides the known process groups.
pub fn children() -> impl Iterator<Item = i32> {
    iter::empty()
}

/// Samples only memory. A busy program is stopped by the wall-clock limit, and its CPU time is
/// known once it has ended.
pub fn sample(id: i32) -> Sample {
    // SAFETY: the flavour matches the structure, for which all zeros is valid.
    let info = unsafe {
        let mut info: libc::rusage_info_v0 = mem::zeroed();
        libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V0, (&raw mut info).cast());
        info
    };
    let usage = Usage { memory_kib: info.ri_resident_size / 1024, ..Usage::default() };
    Sample { usage, state: State::Reading }
}
