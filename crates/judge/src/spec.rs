//! How a process that runs a problem's spec and the program that started it talk to each other.
//!
//! Orders go down in an environment variable. News comes back in files, which outlive a process
//! that hangs or overflows its stack.

use crate::{Case, Error, cannot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

const VARIABLE: &str = "ARENA_ORDER";

/// What a spec's process is asked to do.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Try random cases, and keep a [`Journal`] of [`Progress`]. A checker is built in `cache`.
    Stress { seed: u64, duration: Duration, journal: PathBuf, cache: PathBuf },
    /// While benchmarking, leave the worst cases in `folder`, and a [`Survey`] of them.
    /// In a `hurry`, draw no plots, and leave out of criterion what would take it too long.
    Survey { folder: PathBuf, hurry: bool },
    /// Run the reference or the solution from stdin to stdout, and journal the time it took.
    Answer { part: Part, journal: PathBuf },
}

impl Order {
    /// The name and the value of the environment variable that carries the order.
    pub fn to_variable(&self) -> serde_json::Result<(OsString, OsString)> {
        Ok((VARIABLE.into(), serde_json::to_string(self)?.into()))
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
    /// Set when the run is over.
    pub outcome: Option<Outcome>,
}

/// How a run of random cases ended.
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

/// A worst case, saved as files, with each program's time in memory or why it has none.
#[derive(Debug, Serialize, Deserialize)]
pub struct WorstCase {
    /// Its expected output is the reference's, if that finished.
    pub case: Case,
    pub solution: Result<Duration, String>,
    pub reference: Result<Duration, String>,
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
