//! What the judge has to say about a case.

use crate::{Comparison, Difference, End, Limits, Run, Settings, Transcript};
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
    /// Points, in place of right or wrong. Never a pass, as we cannot know how many are all.
    Scored,
    /// Nothing here can tell whether it is right. Never a pass.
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
            Self::Scored => "SCORE",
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
    /// The solution did not write the output file of this name.
    NoFile(String),
    /// A checker or an interactor gives points.
    Scored {
        score: Score,
        message: Vec<u8>,
    },
    /// A checker or an interactor broke.
    JuryFailed {
        how: String,
        message: Vec<u8>,
    },
    Unchecked(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// The checker says that the answer is not fully right.
    pub is_partial: bool,
}

/// Why a case is [`Verdict::Unchecked`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoExpectedOutput,
    /// The output is not the expected one, but others are right too.
    ManyAnswers,
    /// The case is a dialogue, and there is no interactor to hold it.
    Transcript,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Accepted,
            Self::Ended(End::CpuLimit | End::WallLimit) => Verdict::TimeLimit,
            Self::Ended(End::MemoryLimit) => Verdict::MemoryLimit,
            Self::Ended(End::OutputLimit) => Verdict::OutputLimit,
            Self::Ended(_) => Verdict::RuntimeError,
            Self::Differs(..) | Self::Rejected { .. } | Self::NoFile(_) => Verdict::WrongAnswer,
            Self::Scored { .. } => Verdict::Scored,
            Self::JuryFailed { .. } => Verdict::JuryFailed,
            Self::Unchecked(_) => Verdict::Unchecked,
        }
    }

    /// Whether something is known to be wrong. If not, it still need not be known to be right.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::Accepted | Self::Unchecked(_) => false,
            Self::Scored { score, .. } => score.is_partial || score.points <= 0.0,
            _ => true,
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
    /// What that was compared with.
    pub expected: Vec<u8>,
    /// What it exchanged with the interactor, if there is one.
    pub dialogue: Option<Transcript>,
    /// A file that it wrote though no setting names it, if it printed nothing.
    pub stray_file: Option<String>,
    /// Which pass of the case this is, from 1. Only an ICPC validator asks for more.
    pub pass: usize,
}

impl Report {
    /// An expected whole number and the one that has passed for it, by the tolerance alone.
    pub fn tolerated_counts(&self, settings: &Settings) -> Option<(&[u8], &[u8])> {
        let is_tolerant = settings.comparison.tolerance.is_some() && settings.checker.is_none();
        is_tolerant.then(|| judge_compare::unequal_counts(&self.expected, &self.output)).flatten()
    }

    pub(crate) fn new(finding: Finding, run: Run, limits: Limits) -> Self {
        let (output, expected) = Default::default();
        Self { finding, run, limits, output, expected, dialogue: None, stray_file: None, pass: 1 }
    }
}
