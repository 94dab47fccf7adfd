//! What a spec's process is asked to do.

use crate::question::Question;
use problem::helper::CommandLine;
use problem::{Error, cannot};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io};

const VARIABLE: &str = "ARENA_ORDER";

/// The name of the test, declared by `testkit::tests!`, that carries out a request.
pub const TEST: &str = "random_cases_agree_with_the_reference";

/// What a spec's process is asked to do.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Try random cases, and keep two journals of [`Progress`](crate::Progress).
    Stress {
        seed: u64,
        search: Search,
        /// The journal for the step that is running.
        step: PathBuf,
        /// The journal for the shortest failure so far, or else for the last pass.
        result: PathBuf,
        /// The folder in which an older `testkit`, which ignores `checker`, builds the checker.
        cache: PathBuf,
        /// A program to run in place of the spec's own solution.
        program: Option<PathBuf>,
        /// The problem's checker, already built. Without it, the spec builds the checker itself.
        #[serde(default)]
        checker: Option<CommandLine>,
    },
    /// Run the benchmark.
    Survey {
        /// Where to leave the worst cases, and a [`Survey`](crate::Survey) of them.
        folder: PathBuf,
        /// Draw no plots, and skip the measurements that would take criterion too long.
        hurry: bool,
    },
    /// Answer a question, and write the [`Timing`](crate::Timing) to `journal`.
    Answer { question: Question, journal: PathBuf },
}

/// Which random cases to try.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Search {
    /// Try cases of any size for this long, and shrink the first that fails.
    For(Duration),
    /// Try cases of fewer bytes than this, shortest first. This finds a small case for a failure
    /// that ends the process, and so cannot be shrunk.
    ShorterThan(usize),
}

impl Request {
    /// The name and the value of the environment variable that carries the request.
    pub fn to_variable(&self) -> Result<(OsString, OsString), Error> {
        let json = serde_json::to_string(self).map_err(io::Error::from);
        Ok((VARIABLE.into(), json.map_err(cannot("set", VARIABLE))?.into()))
    }

    /// The request that this process was started with.
    pub fn received() -> Option<Self> {
        serde_json::from_str(&env::var(VARIABLE).ok()?).ok()
    }
}
