//! How much time, memory and output a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// User and system time together.
    pub cpu: Duration,
    /// Time on the clock, which also passes while the program waits.
    pub wall: Duration,
    /// Resident memory.
    pub memory_kib: u64,
    /// The size of the main thread's stack.
    pub stack_kib: u64,
    pub output_bytes: u64,
}

impl Limits {
    /// All limits, from the two that a problem states. A program gets twice its CPU time plus a
    /// second on the clock, a stack as large as its memory, and 64 MiB of output.
    pub fn new(cpu: Duration, memory_mb: u64) -> Self {
        let wall = 2 * cpu + Duration::from_secs(1);
        let memory_kib = memory_mb << 10;
        Self { cpu, wall, memory_kib, stack_kib: memory_kib, output_bytes: 64 << 20 }
    }
}
