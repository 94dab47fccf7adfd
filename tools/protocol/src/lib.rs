//! How a process that runs a problem's spec and the program that started it talk to each other.
//!
//! Orders go down in an environment variable. News comes back in files, which outlive a process
//! that hangs or overflows its stack.

use judge::{Case, End, Error, Job, Runner};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt, fs};

const VARIABLE: &str = "ARENA_ORDER";

/// The test that `testkit::tests!` declares, which carries out an order.
pub const TEST: &str = "random_cases_agree_with_the_reference";

/// What a spec's process is asked to do.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Try random cases, and keep [`Journal`]s of [`Progress`]: `step` for the one in hand, and
    /// `result` for the shortest failure so far, or the last pass. A checker is built in `cache`.
    /// If there is a `program`, it is run in place of the spec's own solution.
    Stress {
        seed: u64,
        search: Search,
        step: PathBuf,
        result: PathBuf,
        cache: PathBuf,
        program: Option<PathBuf>,
    },
    /// While benchmarking, leave the worst cases in `folder`, and a [`Survey`] of them.
    /// In a `hurry`, draw no plots, and leave out of criterion what would take it too long.
    Survey { folder: PathBuf, hurry: bool },
    /// Answer a question, and journal the best time or the [`Absence`].
    Answer { question: Question, journal: PathBuf },
}

/// Which random cases to try.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Search {
    /// As they come, for this long. A failure is shrunk.
    For(Duration),
    /// Those of fewer bytes than this, shortest first. It finds a small case even of a failure
    /// that cannot be shrunk, because the process does not survive it.
    ShorterThan(usize),
}

/// What the reference or the solution makes of one input.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    pub part: Part,
    pub input: PathBuf,
    pub output: PathBuf,
    /// How long to go on repeating it, for a better time.
    pub repeat_for: Duration,
}

/// Why a [`Question`] got no answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Absence {
    /// It needed more than this.
    TooSlow(Duration),
    /// It ended its process, or was stopped.
    Ended(End),
    /// It panicked, or refused the input, with this message.
    Broke(String),
}

/// Reads on from a subject: "the reference …".
impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooSlow(limit) => write!(f, "is too slow (over {limit:?})"),
            Self::Ended(end) => end.fmt(f),
            Self::Broke(message) => message.fmt(f),
        }
    }
}

/// A program's best time in memory, or why it has none.
pub type Timing = Result<Duration, Absence>;

impl Question {
    /// Puts it to the spec's process that `job` starts.
    pub fn ask(self, mut job: Job, runner: &mut Runner) -> Result<Timing, Error> {
        let journal = runner.file("timing");
        fs::remove_file(&journal).ok();
        let order = Order::Answer { question: self, journal: journal.clone() };
        job.environment.push(order.to_variable()?);
        let end = runner.run(&job)?.end;
        Ok(Journal::read(&journal).unwrap_or(Err(match end {
            End::CpuLimit | End::WallLimit => Absence::TooSlow(job.limits.cpu),
            end => Absence::Ended(end),
        })))
    }
}

impl Order {
    /// The name and the value of the environment variable that carries the order.
    pub fn to_variable(&self) -> Result<(OsString, OsString), Error> {
        let value = serde_json::to_string(self).map_err(Into::into);
        Ok((VARIABLE.into(), value.map_err(cannot("set", VARIABLE))?.into()))
    }

    /// The order that this process was started with.
    pub fn received() -> Option<Self> {
        serde_json::from_str(&env::var(VARIABLE).ok()?).ok()
    }
}

/// The part of a spec that is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    #[default]
    Generator,
    Reference,
    Solution,
    Checker,
}

/// The case in hand. If the process dies, `part` is to blame.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// How many cases have passed.
    pub passed: u64,
    pub part: Part,
    pub input: String,
    /// Known once the reference has run.
    pub expected: String,
    /// Set when the case is over.
    pub outcome: Option<Outcome>,
}

/// How a case ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    /// The solution's output is wrong, and perhaps a checker says why.
    Wrong {
        output: Vec<u8>,
        message: String,
    },
    /// The part in hand panicked, or refused the input, with this message.
    Broke(String),
    /// The part in hand ran for this long without an end.
    Hung(Duration),
    /// The spec still has a `todo!()`.
    Unfinished,
    /// Something wrote this line to stdout, past `io`, where it cannot be compared.
    Printed(String),
}

/// What a benchmark found out about a spec.
#[derive(Debug, Serialize, Deserialize)]
pub enum Survey {
    Cases(Vec<WorstCase>),
    /// The spec still has a `todo!()`.
    Unfinished,
    /// The code that makes the cases panicked.
    Broke(String),
}

impl Survey {
    /// The name of its [`Journal`] in the folder.
    pub const FILE: &str = "survey.json";
}

/// A worst case, saved as files.
#[derive(Debug, Serialize, Deserialize)]
pub struct WorstCase {
    /// Its expected output is the reference's, if that finished.
    pub case: Case,
    pub solution: Timing,
    pub reference: Timing,
}

/// A file that holds the latest value written to it, cheaply enough to write for every case.
pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn create(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            path: path.to_owned(),
            file: File::create(path).map_err(cannot("create", path))?,
        })
    }

    /// Writes over the start of the file. What is left of a longer entry is never read.
    pub fn write(&mut self, entry: &impl Serialize) -> Result<(), Error> {
        let mut write = || {
            self.file.rewind()?;
            self.file.write_all(&serde_json::to_vec(entry)?)
        };
        write().map_err(cannot("write", &self.path))
    }

    /// The latest entry; `None` if there is none yet, or if it is being written.
    pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
        serde_json::Deserializer::from_slice(&fs::read(path).ok()?).into_iter().next()?.ok()
    }
}

fn cannot(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.as_ref().to_owned(), cause }
}
