//! Asking a spec's reference or solution for its output on one input.

use crate::journal::Journal;
use crate::progress::Stage;
use problem::End;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Asks the reference or the solution to read the file `input` and to write the file `output`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    /// Which of the two programs is asked.
    #[serde(rename = "part")]
    pub stage: Stage,
    pub input: PathBuf,
    pub output: PathBuf,
    /// How long to keep running the program again, to find its best time.
    pub repeat_for: Duration,
}

/// A program's best time in memory, or why it has none.
pub type Timing = Result<Duration, NoAnswer>;

/// Why a [`Question`] got no answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NoAnswer {
    /// The program needed more time than this.
    TooSlow(Duration),
    /// The program ended its process, or was stopped.
    Ended(End),
    /// The program panicked, or refused the input, with this message.
    Broke(String),
}

impl Question {
    /// The reply of a process that was asked a question and has ended with `end`.
    /// The journal must not have existed before, or an earlier reply may be read.
    pub fn read_answer(journal: &Path, end: End, time_limit: Duration) -> Timing {
        if let Some(timing) = Journal::read(journal) {
            return timing;
        }
        match end {
            End::CpuLimit | End::WallLimit => Err(NoAnswer::TooSlow(time_limit)),
            end => Err(NoAnswer::Ended(end)),
        }
    }
}

/// The rest of a sentence whose subject is the program, as in "the reference is too slow".
impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooSlow(limit) => write!(f, "is too slow (over {limit:?})"),
            Self::Ended(end) => end.fmt(f),
            Self::Broke(message) => message.fmt(f),
        }
    }
}
