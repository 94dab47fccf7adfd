//! What the judge has to say about a case.

use crate::{Comparison, Difference, End, Limits, Run, Utterance};
use serde::Serialize;
use std::fmt;

/// A case's result, by the names that judges use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// There is no expected output. Never a pass.
    Unchecked,
    /// The checker or the interactor broke.
    JuryFailed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unchecked => "UNCHECKED",
            Self::JuryFailed => "FAIL",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A verdict's grounds.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Accepted,
    /// The solution crashed or passed a limit.
    Ended(End),
    /// The output is not the expected one, when compared in this way.
    Differs(Difference, Comparison),
    /// A checker or an interactor says that the answer is wrong.
    Rejected {
        message: Vec<u8>,
    },
    /// A checker or an interactor broke.
    JuryFailed {
        how: String,
        message: Vec<u8>,
    },
    Unchecked,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Accepted,
            Self::Ended(End::CpuLimit | End::WallLimit) => Verdict::TimeLimit,
            Self::Ended(End::MemoryLimit) => Verdict::MemoryLimit,
            Self::Ended(End::OutputLimit) => Verdict::OutputLimit,
            Self::Ended(_) => Verdict::RuntimeError,
            Self::Differs(..) | Self::Rejected { .. } => Verdict::WrongAnswer,
            Self::JuryFailed { .. } => Verdict::JuryFailed,
            Self::Unchecked => Verdict::Unchecked,
        }
    }
}

/// One case, judged.
#[derive(Debug)]
pub struct Report {
    pub finding: Finding,
    /// The solution's run.
    pub run: Run,
    /// The limits that it ran under.
    pub limits: Limits,
    /// What the solution wrote, if it ended well and was not interactive.
    pub output: Vec<u8>,
    /// The last lines that it exchanged with the interactor, if there is one.
    pub dialogue: Option<Vec<Utterance>>,
}
