//! What the judge has to say about a case.

use crate::job::Run;
use crate::transcript::Transcript;
use judge_compare::{Comparison, Difference};
use problem::checker::{JuryRole, Mismatch, Score};
use problem::{Assurance, End, Limits, Settings};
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
    /// The checker gave points. This is not `Accepted`, as we cannot know the full score.
    Scored,
    /// Nothing here can tell whether the output is right.
    Unchecked,
    /// The checker, the interactor or the tester broke.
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

/// What the judge found: a [`Verdict`] with its details.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Accepted,
    /// The solution crashed or went over a limit.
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
    /// The settings do not describe the program that has this role.
    JuryMismatched {
        role: JuryRole,
        mismatch: Mismatch,
        message: Vec<u8>,
    },
    Unchecked(Doubt),
}

/// Why a case is [`Verdict::Unchecked`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoExpectedOutput,
    /// The output is not the expected one, but others are right too.
    ManyAnswers,
    /// The problem is interactive but has no interactor, so its cases are only transcripts.
    Transcript,
    /// The jury's program found no fault, but that does not prove the output right.
    NoVerdict {
        message: Vec<u8>,
    },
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
            Self::JuryFailed { .. } | Self::JuryMismatched { .. } => Verdict::JuryFailed,
            Self::Unchecked(_) => Verdict::Unchecked,
        }
    }

    /// The points of a case that has not failed, if it was given any.
    pub fn points(&self) -> Option<f64> {
        match self {
            Self::Scored { score, .. } if !score.is_failure() => Some(score.points),
            _ => None,
        }
    }

    /// Whether the solution has failed, and not the jury's program.
    pub fn is_solutions_failure(&self) -> bool {
        self.is_failure() && self.verdict() != Verdict::JuryFailed
    }

    /// Whether the case has no expected output. The user can mend that, so `test` does not pass it.
    pub fn lacks_answer(&self) -> bool {
        *self == Self::Unchecked(Doubt::NoExpectedOutput)
    }

    /// Whether something is known to be wrong. An unchecked output is not a failure.
    pub fn is_failure(&self) -> bool {
        match self {
            Self::Accepted | Self::Unchecked(_) => false,
            Self::Scored { score, .. } => score.is_failure(),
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
    /// The limits that the solution ran under.
    pub limits: Limits,
    /// What the solution wrote, if it ended well and had no interactor. Under a tester, this is
    /// what the tester wrote.
    pub output: Vec<u8>,
    /// The expected output, if there is one.
    pub expected: Vec<u8>,
    /// What the solution exchanged with the interactor, if there is one.
    pub dialogue: Option<Transcript>,
    /// What the tester said, if there is one and the solution crashed or went over a limit.
    pub tester_message: Vec<u8>,
    /// Whether `run` holds figures. A tester may end the solution before it can be measured.
    pub is_measured: bool,
    /// If the solution printed nothing: a file that it wrote, though no setting names that file.
    pub stray_file: Option<String>,
    /// Which pass of the case this is, from 1. Only an ICPC validator asks for more.
    pub pass: usize,
}

impl Report {
    /// The first whole number that passed only by the float tolerance: the expected one, then the
    /// solution's.
    pub fn tolerated_counts(&self, settings: &Settings) -> Option<(&[u8], &[u8])> {
        problem::tolerated_counts(settings, &self.expected, &self.output)
    }

    /// How sure it is that the output is right. This has a meaning only if the case did not fail.
    pub fn assurance(&self, settings: &Settings) -> Assurance {
        match self.finding {
            Finding::Unchecked(_) => Assurance::Unchecked,
            Finding::Scored { .. } => Assurance::Scored,
            _ => Assurance::of_accepted(settings, &self.expected, &self.output),
        }
    }

    pub(crate) fn new(finding: Finding, run: Run, limits: Limits) -> Self {
        Self {
            finding,
            run,
            limits,
            output: Vec::new(),
            expected: Vec::new(),
            dialogue: None,
            tester_message: Vec::new(),
            is_measured: true,
            stray_file: None,
            pass: 1,
        }
    }
}
