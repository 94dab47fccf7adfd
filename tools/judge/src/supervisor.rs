//! The supervisor: a second, small process that starts programs for a runner.
//!
//! It exists for two reasons. A child's peak memory starts from its parent's, and the caller may
//! have held large outputs. And whatever ends the caller, Ctrl-C or worse, the supervisor sees its
//! stdin close and ends every program that is left.
//!
//! Each request on its stdin, and each reply on its stdout, is one line of JSON.

use crate::job::Job;
use crate::os::ForkServers;
use crate::recorder::Recording;
use crate::{dialogue, os, process, stand_in};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

/// The name of a runner's scratch folder starts with this.
pub(crate) const SCRATCH_PREFIX: &str = "judge-";
/// The folder, inside the scratch folder, in which programs run. It keeps them apart from the files
/// that they are judged by, and from the user's files.
pub(crate) const WORKING_FOLDER: &str = "work";

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Run(Job),
    Dialogue { solution: Job, interactor: Job, recording: Recording },
    UnderTester { solution: Job, tester: Job },
}

impl Request {
    /// Runs the programs. The reply is the JSON of a `Result` whose error is a message.
    /// Only a supervisor can have `servers`.
    pub fn carry_out(
        &self,
        scratch: &Path,
        servers: Option<&mut ForkServers>,
    ) -> serde_json::Result<String> {
        fn reply(result: io::Result<impl Serialize>) -> serde_json::Result<String> {
            serde_json::to_string(&result.map_err(|error| error.to_string()))
        }
        let folder = scratch.join(WORKING_FOLDER);
        match self {
            Self::Run(job) => reply(process::run(job, &folder, servers)),
            Self::Dialogue { solution, interactor, recording } => {
                reply(dialogue::run(solution, interactor, *recording, &folder))
            }
            Self::UnderTester { solution, tester } => {
                reply(stand_in::run(solution, tester, &scratch.join("stand-in.log"), &folder))
            }
        }
    }
}

/// The whole life of a supervisor: see [`Runner::supervised`](crate::Runner::supervised).
pub fn supervise(scratch: &Path) -> ! {
    os::adopt_orphans();
    // The jobs run on another thread so that this one notices at once when the caller has gone.
    let (sender, requests) = mpsc::channel();
    let folder = scratch.to_owned();
    thread::spawn(move || serve(requests, &folder));
    for request in io::stdin().lines().map_while(Result::ok) {
        if sender.send(request).is_err() {
            break;
        }
    }
    os::kill_children();
    remove_scratch_folder(scratch);
    std::process::exit(0)
}

fn serve(requests: mpsc::Receiver<String>, scratch: &Path) -> io::Result<()> {
    let mut servers = ForkServers::default();
    for request in requests {
        let request: Request = serde_json::from_str(&request)?;
        let reply = request.carry_out(scratch, Some(&mut servers))?;
        servers.kill_other_children();
        writeln!(io::stdout(), "{reply}")?;
    }
    Ok(())
}

/// Removes the folder only if a runner made it, since anyone can start a supervisor with any path.
fn remove_scratch_folder(scratch: &Path) {
    let name = scratch.file_name().unwrap_or_default().to_string_lossy();
    if !name.starts_with(SCRATCH_PREFIX) || !scratch.join(WORKING_FOLDER).is_dir() {
        return;
    }
    if fs::remove_dir_all(scratch).is_err() {
        // A compiler that was interrupted with the caller may still have been writing there.
        thread::sleep(Duration::from_millis(200));
        fs::remove_dir_all(scratch).ok();
    }
}
