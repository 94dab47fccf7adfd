//! Holds a bundle to its judge's limits and to the problem's cases, and writes it if it passes.

use super::submission::{BuiltBundle, Options, Submission};
use crate::cases::SavedCases;
use crate::judging::ProblemJudge;
use crate::ruled_out::Screening;
use crate::test::{Details, JudgedCase, Schedule, Tally, Task};
use anyhow::Result;
use judge::Verdict;
use problem::Case;
use problem::helper::CommandLine;
use std::cmp::Reverse;
use workspace::scores::{InputId, LastRun};
use workspace::{Problem, Solution, files};

/// Each case of an optimisation problem takes the whole time limit, so only this many are run.
const SCORED_CASES: usize = 4;

pub enum Event<'a> {
    Bundling(bundler::Stage),
    /// The bundle has compiled, and is about to be judged.
    Built(&'a BuiltBundle),
    FoundCases(&'a Problem, &'a SavedCases),
    /// The cases that are ruled out here will not be judged.
    Screened(&'a Screening),
    /// Only the first case that fails has details.
    Judged(&'a JudgedCase<'a>),
    /// No case has an expected output, so judging proves little.
    NothingChecked(&'a Problem),
}

/// There is a file only after `Written`. Any older file has been removed.
pub enum Outcome {
    /// The proof may have faults, if the file was forced.
    Written(Proof),
    HeldBack(Proof),
    CannotBundle(bundler::Error),
}

pub struct Proof {
    pub built: BuiltBundle,
    pub cases: CaseResults,
    pub faults: Vec<Fault>,
}

pub enum CaseResults {
    /// The binary is no problem's solution.
    NoCases,
    Judged(Tally),
    /// Only a bundle that is forced gets past this error.
    NotJudged(anyhow::Error),
}

/// A reason to hold a bundle back.
#[derive(Clone, Copy)]
pub enum Fault {
    TooLarge,
    /// It uses parts of std that the judge's version of Rust lacks.
    TooNew,
    /// A case failed, or the cases could not be judged.
    Cases,
}

pub fn run(
    submission: &Submission,
    options: &Options,
    on_event: &dyn Fn(Event),
) -> Result<Outcome> {
    // This comes first, so that no way of failing leaves an old file to be submitted by mistake.
    files::remove(&submission.file)?;
    let built = match submission.build(options, &|stage| on_event(Event::Bundling(stage)))? {
        Ok(built) => built,
        Err(error) => return Ok(Outcome::CannotBundle(error)),
    };
    on_event(Event::Built(&built));
    let cases = match judge_cases(submission, &built, on_event) {
        Err(error) if options.force => CaseResults::NotJudged(error),
        cases => cases?,
    };

    let faults = faults(&built, &cases);
    let proof = Proof { built, cases, faults };
    if !proof.faults.is_empty() && !options.force {
        return Ok(Outcome::HeldBack(proof));
    }
    files::replace(&submission.file, proof.built.bundle.source.as_bytes())?;
    Ok(Outcome::Written(proof))
}

fn faults(built: &BuiltBundle, cases: &CaseResults) -> Vec<Fault> {
    let mut faults = Vec::new();
    let size = built.size();
    if size.limit.is_some_and(|limit| size.count > limit) {
        faults.push(Fault::TooLarge);
    }
    if !built.bundle.too_new.is_empty() {
        faults.push(Fault::TooNew);
    }
    match cases {
        CaseResults::NoCases | CaseResults::Judged(Tally { failures: 0, .. }) => {}
        CaseResults::Judged(_) | CaseResults::NotJudged(_) => faults.push(Fault::Cases),
    }
    faults
}

/// Runs the cases on the bundle's own binary.
fn judge_cases(
    submission: &Submission,
    built: &BuiltBundle,
    on_event: &dyn Fn(Event),
) -> Result<CaseResults> {
    let (Some(solution), Some(settings)) = (&submission.solution, &built.settings) else {
        return Ok(CaseResults::NoCases);
    };
    let problem = &solution.problem;
    let saved = SavedCases::of(problem)?;
    on_event(Event::FoundCases(problem, &saved));
    let screening = Screening::of(problem, &saved.cases);
    on_event(Event::Screened(&screening));
    let mut cases = screening.remaining(&saved.cases);
    let mut tally = Tally { ruled_out: screening.ruled_out.len(), ..Tally::default() };
    if settings.is_optimisation() && cases.len() > SCORED_CASES {
        tally.left_out = cases.len() - SCORED_CASES;
        cases = likeliest_to_fail(solution, cases)?;
    }

    let judge = ProblemJudge::new(problem, settings)?;
    let program = CommandLine::binary(built.bundle.executable());
    Schedule::new(&judge, None).judge(&Task::one_per_case(&program, &cases), |case, report| {
        tally.add(&report.finding);
        let is_first_failure = report.finding.is_failure() && tally.failures == 1;
        on_event(Event::Judged(&JudgedCase {
            solution,
            settings,
            case,
            report: &report,
            score: None,
            output_file: None,
            details: is_first_failure.then_some(Details { failing_test: None }),
        }));
        Ok(())
    })?;
    if tally.count(Verdict::Unchecked) == tally.cases()
        && cases.iter().all(|case| case.expected.is_none())
        && !settings.is_interactive
    {
        on_event(Event::NothingChecked(problem));
    }
    Ok(CaseResults::Judged(tally))
}

/// The cases that failed in the last `test`, and then the largest.
fn likeliest_to_fail(solution: &Solution, cases: Vec<Case>) -> Result<Vec<Case>> {
    let last_run = LastRun::of(solution, None).load();
    let mut ranked = Vec::new();
    for case in cases {
        let has_failed = last_run.get(&InputId::of(&case)?) == Some(&None);
        ranked.push((Reverse((has_failed, case.input.metadata()?.len())), case));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().take(SCORED_CASES).map(|(_, case)| case).collect())
}
