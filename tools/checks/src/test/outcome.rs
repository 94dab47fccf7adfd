//! What `test` is asked, and what it reports while it runs and at its end.

use super::failing_test::FailingTest;
use super::scoreboard::{CaseScore, ScoreSummary};
use super::tally::Tally;
use crate::cases::SavedCases;
use crate::ruled_out::Screening;
use judge::Report;
use problem::{Case, Settings};
use std::collections::BTreeSet;
use std::path::PathBuf;
use workspace::{CompileError, Problem, Solution};

pub struct Options<'a> {
    /// Judge only this case or this folder. Among several problems, it picks those that have it.
    pub case: Option<&'a str>,
    /// Whether failures are looked into. A broken checker or interactor always is.
    pub wants_details: bool,
    /// How many cases run at once.
    pub jobs: Option<usize>,
}

pub enum Event<'a> {
    /// The build is over. It read these files.
    Built(&'a BTreeSet<PathBuf>),
    FoundCases(&'a Problem, &'a SavedCases),
    Started(&'a Solution, &'a Settings),
    DoesNotCompile(&'a Solution, &'a CompileError),
    /// The solution is about to be judged on these cases.
    Compiled {
        warnings: &'a str,
        cases: &'a [Case],
    },
    /// The shape is broken, or a case does not fit it. That stops nothing here.
    BadShape(&'a anyhow::Error),
    /// The cases that are ruled out here will not be judged.
    Screened(&'a Problem, &'a Screening),
    Judged(&'a JudgedCase<'a>),
    /// All cases have been judged, and they lie in more than one folder.
    Subtasks(&'a [Subtask]),
    /// All cases have been judged, and some have scores.
    Scored(&'a ScoreSummary),
    Finished(&'a Solution, &'a ProblemOutcome),
}

pub struct JudgedCase<'a> {
    pub solution: &'a Solution,
    pub settings: &'a Settings,
    pub case: &'a Case,
    pub report: &'a Report,
    /// How its score compares with earlier ones, if it has a score.
    pub score: Option<&'a CaseScore>,
    /// The file in which the whole output is kept, if it has a score or was looked into.
    pub output_file: Option<PathBuf>,
    /// `None` if one line says enough about the case.
    pub details: Option<Details>,
}

pub struct Details {
    pub failing_test: Option<FailingTest>,
}

/// The results of the cases in one folder.
pub struct Subtask {
    /// This is empty for the cases that are in no folder.
    pub folder: String,
    pub tally: Tally,
    /// An olympiad gives a subtask the score of its worst case.
    pub lowest_partial_score: Option<f64>,
}

pub struct Outcome<'a> {
    pub tally: Tally,
    pub problems: Vec<(&'a Problem, ProblemOutcome)>,
}

pub enum ProblemOutcome {
    /// No case failed or lacks its expected output. Some may be unchecked.
    Passed,
    Failed {
        failures_without_details: usize,
    },
    DoesNotCompile,
    /// The set-up is at fault. The other problems are judged all the same.
    NotJudged(anyhow::Error),
}
