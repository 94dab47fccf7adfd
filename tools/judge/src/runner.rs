//! Starts programs, either from this process or through a [supervisor](crate::supervisor).

use crate::dialogue::Dialogue;
use crate::job::{Job, Run};
use crate::os;
use crate::recorder::Recording;
use crate::stand_in::Tested;
use crate::supervisor::{Request, SCRATCH_PREFIX, WORKING_FOLDER};
use problem::{Error, cannot};
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

/// Runs [`Job`]s one at a time, in a scratch folder of its own.
pub struct Runner {
    supervisor: Option<Child>,
    scratch: TempDir,
}

impl Runner {
    /// A runner without a supervisor. The memory that it reports may include this process's own.
    pub fn direct() -> Result<Self, Error> {
        let scratch = TempDir::with_prefix(SCRATCH_PREFIX);
        let scratch = scratch.map_err(cannot("make a folder in", env::temp_dir()))?;
        let runner = Self { supervisor: None, scratch };
        fs::create_dir(runner.file(WORKING_FOLDER)).map_err(cannot("use", runner.file("")))?;
        Ok(runner)
    }

    /// A runner whose supervisor is started by `command`. That program must call
    /// [`supervise`](crate::supervise) with its last argument.
    pub fn supervised(mut command: Command) -> Result<Self, Error> {
        let mut runner = Self::direct()?;
        os::detach(&mut command);
        command.arg(runner.scratch.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        runner.supervisor = Some(command.spawn().map_err(cannot("start", command.get_program()))?);
        Ok(runner)
    }

    /// The process that starts the programs, for a profiler to follow.
    pub fn supervisor_id(&self) -> Option<u32> {
        self.supervisor.as_ref().map(Child::id)
    }

    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A path in the scratch folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Empties the folder that programs run in, so that none finds what an earlier one wrote.
    pub fn clean_folder(&self) -> Result<PathBuf, Error> {
        let folder = self.file(WORKING_FOLDER);
        let is_empty = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none());
        if !is_empty {
            fs::remove_dir_all(&folder).ok();
            fs::create_dir(&folder).map_err(cannot("empty", &folder))?;
        }
        Ok(folder)
    }

    /// Runs a job to its end or its limits.
    pub fn run(&mut self, job: &Job) -> Result<Run, Error> {
        self.send(&Request::Run(job.clone())).map_err(cannot("run", &job.program))
    }

    pub(crate) fn run_dialogue(
        &mut self,
        solution: &Job,
        interactor: &Job,
        recording: Recording,
    ) -> Result<Dialogue, Error> {
        let request = Request::Dialogue {
            solution: solution.clone(),
            interactor: interactor.clone(),
            recording,
        };
        self.send(&request).map_err(cannot("run the solution against", &interactor.program))
    }

    pub(crate) fn run_under_tester(
        &mut self,
        solution: &Job,
        tester: &Job,
    ) -> Result<Tested, Error> {
        let request = Request::UnderTester { solution: solution.clone(), tester: tester.clone() };
        self.send(&request).map_err(cannot("run", &tester.program))
    }

    fn send<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        let reply = match &mut self.supervisor {
            Some(Child { stdin: Some(requests), stdout: Some(replies), .. }) => {
                requests.write_all((serde_json::to_string(request)? + "\n").as_bytes())?;
                let reply = BufReader::new(replies).lines().next();
                reply.ok_or_else(|| io::Error::other("the supervising process has ended"))??
            }
            _ => request.carry_out(self.scratch.path(), None)?,
        };
        serde_json::from_str::<Result<T, String>>(&reply)?.map_err(io::Error::other)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some(supervisor) = &mut self.supervisor {
            // `wait` first closes the supervisor's stdin, which tells it to end.
            supervisor.wait().ok();
        }
    }
}
