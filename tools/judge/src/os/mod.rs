//! All that depends on the operating system.
//!
//! Each system has a `Process`, which stands for a program together with whatever it starts:
//! `spawn` it, `wait` for it a little at a time and `sample` what it uses, then `finish` it off.

mod header;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use header::{HAS_STACK_IN_FILE, set_stack_in_file};
pub use system::{
    Process, adopt_orphans, detach, is_executable, is_stdin_a_file, kill_children, redirect_stdout,
    set_stack,
};
