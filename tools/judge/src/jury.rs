//! A problem's own programs, checkers and interactors: calling and understanding them.

use crate::build::{self, Built};
use crate::{End, Error, Finding, Job, Limits, Protocol, Run, Runner, cannot, os};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fmt, fs, io};

/// The least time that a checker or an interactor gets, and its memory.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MEMORY_LIMIT_MB: u64 = 2048;
const FEEDBACK_FOLDER: &str = "feedback";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Checker,
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

/// The files that a checker or an interactor is told about.
pub(crate) struct Evidence<'a> {
    pub input: &'a Path,
    /// What a checker reads, or what an interactor may write.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

pub(crate) struct Juror {
    role: Role,
    protocol: Protocol,
    job: Job,
    /// The compiler's message, if it did not build.
    build_failure: Option<Vec<u8>>,
}

impl Juror {
    /// Compiles `source` into `cache`, unless that has been done for the same text.
    pub fn prepare(
        role: Role,
        source: &Path,
        protocol: Protocol,
        solution: Limits,
        cache: &Path,
    ) -> Result<Self, Error> {
        let mut limits = Limits::new(TIME_LIMIT.max(solution.cpu), MEMORY_LIMIT_MB);
        limits.wall = limits.cpu + solution.wall;
        if role == Role::Interactor {
            // It must outlast a solution that takes all of its own time.
            limits.cpu = limits.wall;
        }
        let mut juror = Self { role, protocol, job: Job::new(source, limits), build_failure: None };
        if let Some(compiler) = build::compiler(source) {
            match build::build(compiler, source, &role.to_string(), cache)? {
                Built::Executable(executable) => juror.job.program = executable.into(),
                Built::Failed(message) => juror.build_failure = Some(message),
            }
        } else if source.extension() == Some("py".as_ref()) {
            juror.job.program = if cfg!(windows) { "python" } else { "python3" }.into();
            juror.job.arguments = vec!["-B".into(), source.into()];
        } else if !os::is_executable(source) {
            let cause = io::Error::other(format!(
                "the {role} must be a .rs, .cpp or .py file, or else executable (chmod +x)"
            ));
            return Err(cannot("run", source)(cause));
        }
        Ok(juror)
    }

    /// The finding for every case, if this program did not build.
    pub fn unusable(&self) -> Option<Finding> {
        let message = self.build_failure.clone()?;
        Some(Finding::JuryFailed { how: format!("the {} does not compile", self.role), message })
    }

    /// The call that the protocol prescribes.
    pub fn job(&self, evidence: &Evidence, runner: &Runner) -> Result<Job, Error> {
        let mut job = self.job.clone();
        let Evidence { input, output, answer } = *evidence;
        match self.protocol {
            Protocol::Testlib => {
                job.arguments.extend([input, output].into_iter().chain(answer).map(OsString::from));
            }
            Protocol::Icpc => {
                let (feedback, no_answer) = (runner.file(FEEDBACK_FOLDER), runner.file("empty"));
                fs::remove_dir_all(&feedback).ok();
                fs::create_dir(&feedback).map_err(cannot("create", &feedback))?;
                crate::write(&no_answer, b"")?;
                let paths = [input, answer.unwrap_or(&no_answer), &feedback.join("")];
                job.arguments.extend(paths.map(OsString::from));
                job.stdin = Some(output.into());
            }
        }
        Ok(job)
    }

    /// What a finished call means.
    pub fn finding(&self, run: Run, runner: &Runner) -> Finding {
        // Python exits with 1 on an uncaught exception, which by testlib would be a wrong answer.
        let raised =
            String::from_utf8_lossy(&run.stderr).lines().any(|l| l.starts_with("  File \""));
        let mut message = run.stderr;
        if self.protocol == Protocol::Icpc {
            let feedback = fs::read(runner.file(FEEDBACK_FOLDER).join("judgemessage.txt"));
            message.splice(..0, feedback.unwrap_or_default());
        }
        let how = match (self.protocol, run.end) {
            (Protocol::Testlib, End::Exited(0)) | (Protocol::Icpc, End::Exited(42)) => {
                return Finding::Accepted;
            }
            (_, End::Exited(1)) if raised => "raised an exception".into(),
            (Protocol::Testlib, End::Exited(1 | 2)) | (Protocol::Icpc, End::Exited(43)) => {
                return Finding::Rejected { message };
            }
            (Protocol::Testlib, end @ End::Exited(_)) => {
                format!("{end}; by the testlib protocol 0 is right, and 1 or 2 wrong")
            }
            (Protocol::Icpc, end @ End::Exited(_)) => {
                format!("{end}; by the icpc protocol 42 is right, and 43 wrong")
            }
            (_, end) => end.to_string(),
        };
        Finding::JuryFailed { how: format!("the {} {how}", self.role), message }
    }
}
