//! All that depends on the operating system.
//!
//! Each system has a `Process`, which stands for a program together with whatever it starts:
//! `spawn` it, `wait` for it a little at a time and `sample` what it uses, then `finish` it, which
//! kills what is left.

#[cfg_attr(not(target_os = "linux"), path = "no_fork_server.rs")]
mod fork_server;
mod header;
mod readings;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use fork_server::ForkServers;
pub use header::{HAS_STACK_IN_FILE, set_stack_in_file};
pub use system::{
    Process, adopt_orphans, detach, is_stdin_a_file, kill_children, leave_process_group, set_stack,
    wait_until_read,
};
