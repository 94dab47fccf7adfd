//! One round of `test`: builds the solutions, and has each judged on its cases.

use super::case_run::CaseRun;
use super::outcome::{Event, Options, Outcome, ProblemOutcome};
use super::tally::Tally;
use crate::cases::SavedCases;
use crate::ruled_out::Screening;
use anyhow::{Result, ensure};
use judge::Verdict;
use problem::Case;
use workspace::cargo::{self, Build, BuiltSolution, Sources};
use workspace::history::{ProblemStatus, SetupFingerprint};
use workspace::{CompileError, Error, Problem, Runnable, Solution, helpers, testdata};

/// Judges solutions of different problems.
pub fn run<'a>(
    solutions: &'a [Solution],
    options: &Options,
    on_event: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<Outcome<'a>> {
    let setups: Vec<_> = solutions.iter().map(|it| SetupFingerprint::of(&it.problem)).collect();
    let build = cargo::build_solutions(solutions)?;
    on_event(Event::Built(&build.files))?;
    let mut round = Round { options, build, tally: Tally::default(), on_event };

    let mut chosen = Vec::new();
    for (solution, setup) in solutions.iter().zip(setups) {
        chosen.push((solution, setup, round.cases(&solution.problem, solutions.len())));
    }
    if options.case.is_some() && chosen.iter().any(|(.., cases)| cases.is_ok()) {
        chosen.retain(|(.., cases)| cases.is_ok());
    }

    let mut problems = Vec::new();
    for (solution, setup, cases) in chosen {
        let outcome = cases.and_then(|cases| round.judge_solution(solution, setup, &cases));
        let outcome = outcome.unwrap_or_else(ProblemOutcome::NotJudged);
        (round.on_event)(Event::Finished(solution, &outcome))?;
        problems.push((&solution.problem, outcome));
    }
    Ok(Outcome { tally: round.tally, problems })
}

struct Round<'a> {
    options: &'a Options<'a>,
    build: Build,
    tally: Tally,
    on_event: &'a mut dyn FnMut(Event) -> Result<()>,
}

impl Round<'_> {
    fn cases(&mut self, problem: &Problem, problem_count: usize) -> Result<ChosenCases> {
        let saved = SavedCases::of(problem)?;
        (self.on_event)(Event::FoundCases(problem, &saved))?;
        if let Some(name) = self.options.case
            && problem_count > 1
            && testdata::in_folder(&saved.cases, name).is_empty()
        {
            // Nothing says which of several problems a file from elsewhere is an input of.
            testdata::named_among_saved(problem, &saved.cases, name)?;
        }
        chosen_cases(problem, saved.cases, self.options.case)
    }

    fn judge_solution(
        &mut self,
        solution: &Solution,
        setup: SetupFingerprint,
        chosen: &ChosenCases,
    ) -> Result<ProblemOutcome> {
        let problem = &solution.problem;
        let settings = &problem.settings()?;
        (self.on_event)(Event::Started(solution, settings))?;
        let (built, sources) = self.take_build(solution)?;
        let screening = chosen.screening(problem);
        let cases = &screening.remaining(&chosen.cases);
        // `list` shows the verdict of the main solution.
        let record = |verdict| match sources.filter(|_| solution.bin.is_none()) {
            Some(sources) => {
                ProblemStatus::record_verdict(problem, verdict, setup, sources, screening.names())
            }
            None => Ok(()),
        };
        let built = match built {
            Ok(built) => built,
            Err(error) => {
                record(Verdict::CompileError)?;
                self.tally.add_compile_error();
                (self.on_event)(Event::DoesNotCompile(solution, &error))?;
                return Ok(ProblemOutcome::DoesNotCompile);
            }
        };
        (self.on_event)(Event::Compiled { warnings: &built.warnings, cases })?;
        (self.on_event)(Event::Screened(problem, &screening))?;
        self.tally.ruled_out += screening.ruled_out.len();
        ensure!(!cases.is_empty(), testdata::no_cases(problem));

        let run = CaseRun {
            solution,
            settings,
            program: &built.program.command,
            options: self.options,
            is_single_case: chosen.is_single,
        };
        let not_accepted = run.judge(cases, &mut self.tally, self.on_event)?;
        if self.options.case.is_none() {
            record(not_accepted.verdict())?;
        }
        Ok(not_accepted.outcome())
    }

    /// The sources are known only for a solution in the problem's crate.
    fn take_build(&mut self, solution: &Solution) -> Result<(BuildResult, Option<Sources>)> {
        if solution.file.is_none() {
            let (built, sources) = self.build.take(&solution.problem)?;
            return Ok((built.map(Into::into), Some(sources)));
        }
        match helpers::build_any_solution(solution) {
            Ok(built) => Ok((Ok(built), None)),
            Err(Error::DoesNotCompile(error)) => Ok((Err(error), None)),
            Err(Error::Setup(error)) => Err(error),
        }
    }
}

type BuildResult = Result<BuiltSolution<Runnable>, CompileError>;

pub struct ChosenCases {
    pub cases: Vec<Case>,
    /// `--case` has named this very case, and not a folder.
    is_single: bool,
}

impl ChosenCases {
    /// A case that is asked for by name is judged in any event.
    pub fn screening(&self, problem: &Problem) -> Screening {
        if self.is_single { Screening::default() } else { Screening::of(problem, &self.cases) }
    }
}

/// The cases that `--case` means, or else all the `saved` ones.
pub fn chosen_cases(
    problem: &Problem,
    saved: Vec<Case>,
    name: Option<&str>,
) -> Result<ChosenCases> {
    let Some(name) = name else { return Ok(ChosenCases { cases: saved, is_single: false }) };
    let cases = testdata::in_folder(&saved, name);
    if cases.is_empty() {
        Ok(ChosenCases { cases: vec![testdata::named(problem, &saved, name)?], is_single: true })
    } else {
        Ok(ChosenCases { cases, is_single: false })
    }
}
