//! A problem's own programs, checkers and interactors: calling and understanding them.

use crate::{
    End, Error, Finding, Job, Limits, Prepared, Protocol, Run, Runner, Score, Settings, Workshop,
    cannot,
};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The least time that a checker or an interactor gets, and its memory.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MEMORY_LIMIT_MB: u64 = 2048;
/// How testlib exits from `quitp`.
const POINTS: i32 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Checker,
    Interactor,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }
}

/// The files that a checker or an interactor is told about.
pub(crate) struct Evidence<'a> {
    pub input: &'a Path,
    /// What a checker reads, or what an interactor may write.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

/// The folder in which an ICPC validator leaves its messages. It lasts for all passes of a case.
pub(crate) struct Feedback(PathBuf);

impl Feedback {
    pub fn of(runner: &Runner) -> Self {
        Self(runner.file("feedback").join(""))
    }

    pub fn clear(&self) -> Result<(), Error> {
        fs::remove_dir_all(&self.0).ok();
        fs::create_dir(&self.0).map_err(cannot("create", &self.0))
    }

    /// The input for another pass, if the validator has asked for one.
    pub fn next_pass(&self) -> Option<Vec<u8>> {
        self.take("nextpass.in")
    }

    fn take(&self, name: &str) -> Option<Vec<u8>> {
        let text = fs::read(self.0.join(name)).ok();
        fs::remove_file(self.0.join(name)).ok();
        text
    }
}

pub(crate) struct Juror {
    role: Role,
    protocol: Protocol,
    arguments: Vec<String>,
    program: Prepared,
}

impl Juror {
    pub fn prepare(
        role: Role,
        source: &Path,
        settings: &Settings,
        workshop: &Workshop,
    ) -> Result<Self, Error> {
        let mut limits = Limits::new(TIME_LIMIT.max(settings.limits.cpu), MEMORY_LIMIT_MB);
        limits.wall = limits.cpu + settings.limits.wall;
        if role == Role::Interactor {
            // It must outlast a solution that takes all of its own time.
            limits.cpu = limits.wall;
        }
        let (protocol, arguments) = (settings.protocol, settings.checker_arguments.clone());
        Ok(Self {
            role,
            protocol,
            arguments,
            program: workshop.prepare(role.name(), source, limits)?,
        })
    }

    /// The call that the protocol prescribes or, if the program did not build, the finding.
    pub fn job(&self, evidence: &Evidence, runner: &Runner) -> Result<Result<Job, Finding>, Error> {
        let mut job = match self.program.clone() {
            Ok(job) => job,
            Err(message) => return Ok(Err(self.failure("does not compile", message))),
        };
        let Evidence { input, output, answer } = *evidence;
        match self.protocol {
            Protocol::Testlib => {
                job.arguments.extend([input, output].into_iter().chain(answer).map(OsString::from));
            }
            Protocol::Icpc => {
                let no_answer = runner.file("empty");
                crate::write(&no_answer, b"")?;
                let paths = [input, answer.unwrap_or(&no_answer), &Feedback::of(runner).0];
                job.arguments.extend(paths.map(OsString::from));
                job.stdin = Some(output.into());
            }
        }
        job.arguments.extend(self.arguments.iter().map(OsString::from));
        Ok(Ok(job))
    }

    /// What a finished call means.
    pub fn finding(&self, run: Run, runner: &Runner) -> Finding {
        let said = String::from_utf8_lossy(&run.stderr).into_owned();
        let mut message = run.stderr;
        let score = match (self.protocol, &run.end) {
            (Protocol::Testlib, &End::Exited(status)) => testlib_score(status, &said),
            (Protocol::Testlib, _) => None,
            (Protocol::Icpc, end) => {
                let feedback = Feedback::of(runner);
                let notes = ["teammessage.txt", "judgemessage.txt"].map(|name| feedback.take(name));
                let lines =
                    notes.iter().flatten().map(|note| [note.trim_ascii_end(), b"\n"].concat());
                message.splice(..0, lines.flatten());
                let points = feedback
                    .take("score.txt")
                    .or(feedback.take("score_multiplier.txt"))
                    .filter(|_| *end == End::Exited(42));
                let points =
                    points.and_then(|text| str::from_utf8(&text).ok()?.trim().parse().ok());
                points.map(|points| Score { points, is_partial: false })
            }
        };
        if let Some(score) = score {
            return Finding::Scored { score, message };
        }
        // Python exits with 1 on an uncaught exception, which by testlib would be a wrong answer.
        let raised = said.lines().any(|line| line.starts_with("  File \""));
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
        self.failure(&how, message)
    }

    fn failure(&self, how: &str, message: Vec<u8>) -> Finding {
        Finding::JuryFailed { how: format!("the {} {how}", self.role.name()), message }
    }
}

/// `quitf(_pc(N), …)` exits with N, so with 0 for no points at all. Only its words tell it apart.
fn testlib_score(status: i32, said: &str) -> Option<Score> {
    let number_after = |words: &str| {
        let (_, rest) = said.split_once(words)?;
        rest.split([' ', ')', '\r', '\n']).next()?.parse().ok().filter(|it: &f64| it.is_finite())
    };
    let partial = number_after("partially correct (").map(|points| (points, true));
    let whole =
        || number_after("points ").filter(|_| status == POINTS).map(|points| (points, false));
    partial.or_else(whole).map(|(points, is_partial)| Score { points, is_partial })
}
