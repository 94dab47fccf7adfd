//! Stands in for `fork_server.rs` on systems that cannot adopt a forked process.

use super::system::{Process, kill_children};
use crate::job::Job;
use std::fs::File;
use std::path::Path;

#[derive(Default)]
pub struct ForkServers {}

#[expect(clippy::unused_self, reason = "the methods are those of the real servers")]
impl ForkServers {
    pub fn start(
        &mut self,
        _job: &Job,
        _folder: &Path,
        _stdin: Option<&File>,
        _stdout: Option<&File>,
    ) -> Option<Process> {
        None
    }

    pub fn kill_other_children(&self) {
        kill_children();
    }
}
