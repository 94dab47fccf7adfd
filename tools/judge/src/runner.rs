//! Starts programs, either from this process or from a supervisor.
//!
//! A supervisor is a second, small process, for two reasons. A child's peak memory starts from
//! its parent's, and the caller may have held large outputs. And whatever ends the caller, Ctrl-C
//! or worse, the supervisor sees its stdin close and ends every program that is left.

use crate::dialogue::{self, Dialogue, Recording};
use crate::{Error, Job, Run, cannot, os};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};
use tempfile::TempDir;

/// Runs [`Job`]s one at a time, in a scratch folder of its own.
pub struct Runner {
    supervisor: Option<Child>,
    scratch: TempDir,
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum Request {
    Run(Job),
    Converse { solution: Job, interactor: Job, recording: Recording },
}

impl Runner {
    /// Starts programs itself. The memory that it reports may include this process's own.
    pub fn direct() -> Result<Self, Error> {
        let scratch = TempDir::with_prefix("judge-");
        let scratch = scratch.map_err(cannot("make a folder in", env::temp_dir()))?;
        let runner = Self { supervisor: None, scratch };
        fs::create_dir(runner.file(WORKING_FOLDER)).map_err(cannot("use", runner.file("")))?;
        Ok(runner)
    }

    /// Starts programs through `command`, which must call [`supervise`] with its last argument.
    pub fn supervised(mut command: Command) -> Result<Self, Error> {
        let mut runner = Self::direct()?;
        os::detach(&mut command);
        command.arg(runner.scratch.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        runner.supervisor = Some(command.spawn().map_err(cannot("start", command.get_program()))?);
        Ok(runner)
    }

    /// A path in the scratch folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Empties the folder that programs run in, so that none finds what an earlier one wrote.
    pub fn clean_folder(&self) -> Result<PathBuf, Error> {
        let folder = self.file(WORKING_FOLDER);
        if !fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            fs::remove_dir_all(&folder).ok();
            fs::create_dir(&folder).map_err(cannot("empty", &folder))?;
        }
        Ok(folder)
    }

    /// Runs a job to its end or its limits.
    pub fn run(&mut self, job: &Job) -> Result<Run, Error> {
        self.ask(&Request::Run(job.clone())).map_err(cannot("run", &job.program))
    }

    pub(crate) fn converse(
        &mut self,
        solution: &Job,
        interactor: &Job,
        recording: Recording,
    ) -> Result<Dialogue, Error> {
        let (solution, interactor) = (solution.clone(), interactor.clone());
        let failure = cannot("run the solution against", interactor.program.clone());
        self.ask(&Request::Converse { solution, interactor, recording }).map_err(failure)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        let reply = match &mut self.supervisor {
            Some(Child { stdin: Some(requests), stdout: Some(replies), .. }) => {
                requests.write_all((serde_json::to_string(request)? + "\n").as_bytes())?;
                let reply = BufReader::new(replies).lines().next();
                reply.ok_or_else(|| io::Error::other("the supervising process has ended"))??
            }
            _ => request.answer(self.scratch.path())?,
        };
        serde_json::from_str::<Result<T, String>>(&reply)?.map_err(io::Error::other)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.wait().ok(); // This closes its stdin first.
        }
    }
}

/// Where programs run: apart from the files that they are judged by, and from the user's.
const WORKING_FOLDER: &str = "work";

impl Request {
    fn answer(&self, scratch: &Path) -> serde_json::Result<String> {
        fn reply(result: io::Result<impl Serialize>) -> serde_json::Result<String> {
            serde_json::to_string(&result.map_err(|error| error.to_string()))
        }
        let folder = scratch.join(WORKING_FOLDER);
        match self {
            Self::Run(job) => reply(job.run(&folder)),
            Self::Converse { solution, interactor, recording } => {
                reply(dialogue::converse(solution, interactor, *recording, &folder))
            }
        }
    }
}

/// The whole life of a supervisor: see [`Runner::supervised`].
pub fn supervise(scratch: &Path) -> ! {
    os::adopt_orphans();
    let (sender, requests) = mpsc::channel::<String>();
    let folder = scratch.to_owned();
    thread::spawn(move || -> io::Result<()> {
        for request in requests {
            let reply = serde_json::from_str::<Request>(&request)?.answer(&folder)?;
            os::kill_children();
            writeln!(io::stdout(), "{reply}")?;
        }
        Ok(())
    });
    // The jobs run on another thread so that this one notices at once when the caller has gone.
    io::stdin().lines().map_while(Result::ok).try_for_each(|request| sender.send(request)).ok();
    os::kill_children();
    // Only what `Runner::direct` made is removed, even if this was started with another path.
    let is_ours =
        scratch.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"judge-"));
    if is_ours && scratch.join(WORKING_FOLDER).is_dir() && fs::remove_dir_all(scratch).is_err() {
        // A compiler that was interrupted with the caller may still have been writing there.
        thread::sleep(Duration::from_millis(200));
        fs::remove_dir_all(scratch).ok();
    }
    process::exit(0)
}
