//! The exit status, and how each outcome leads to one.

use crate::view;
use checks::test::ProblemOutcome;
use checks::{bench, bundle, profile, stress};
use workspace::{CompileError, Error};

/// Of several, the greatest is the one that the process exits with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    AllWell = 0,
    /// Something that was judged has failed.
    Failed = 1,
    /// Wrong usage or set-up.
    Misuse = 2,
}

impl Status {
    pub fn of(passed: bool) -> Self {
        if passed { Self::AllWell } else { Self::Failed }
    }

    /// The status of a command, after printing its error if it has one.
    pub fn or_report(result: Result<Self, Error>) -> Self {
        match result {
            Ok(status) => status,
            Err(Error::DoesNotCompile(CompileError(errors))) => {
                anstream::eprint!("{errors}");
                Self::Failed
            }
            Err(Error::Setup(error)) => {
                view::error(view::missing::with_remedy(&error));
                Self::Misuse
            }
        }
    }

    /// Goes on to the next result even after an error.
    pub fn worst(results: impl IntoIterator<Item = Result<Self, Error>>) -> Self {
        results.into_iter().map(Self::or_report).max().unwrap_or(Self::AllWell)
    }
}

impl From<&ProblemOutcome> for Status {
    fn from(outcome: &ProblemOutcome) -> Self {
        match outcome {
            ProblemOutcome::Passed => Self::AllWell,
            ProblemOutcome::Failed { .. } | ProblemOutcome::DoesNotCompile => Self::Failed,
            ProblemOutcome::NotJudged(_) => Self::Misuse,
        }
    }
}

impl From<&stress::Outcome> for Status {
    fn from(outcome: &stress::Outcome) -> Self {
        match outcome.conclusion {
            stress::Conclusion::Passed => Self::AllWell,
            stress::Conclusion::AllRejected(_) => Self::Misuse,
            _ => Self::Failed,
        }
    }
}

impl From<&bench::Outcome> for Status {
    fn from(outcome: &bench::Outcome) -> Self {
        Self::of(!outcome.has_failed())
    }
}

impl From<&profile::Outcome> for Status {
    fn from(outcome: &profile::Outcome) -> Self {
        match outcome {
            profile::Outcome::Profiled(profile) => Self::of(!profile.has_failed()),
            profile::Outcome::Unavailable(_) => Self::Misuse,
        }
    }
}

impl From<&bundle::Outcome> for Status {
    fn from(outcome: &bundle::Outcome) -> Self {
        Self::of(matches!(outcome, bundle::Outcome::Written(_)))
    }
}
