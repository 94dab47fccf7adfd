//! Runs a spec's random cases, and reports and saves the one that fails.

use super::{LINES_SHOWN, print_indented, print_mistake, print_saved};
use crate::status::Status;
use crate::view::diff::{difference, excerpt};
use crate::view::{self, Activity, BAD, FAINT, GOOD, advice, report};
use anstream::println;
use anyhow::Result;
use judge::{Case, Runner, Settings};
use project::cargo::{self, Program};
use project::specs::{self, Searched, SpecProcess};
use project::stress::{Mistake, STEM, first_mistake};
use project::workspace::{Problem, Solution, testdata};
use project::{files, supervisor};
use spec_protocol::{Absence, Outcome, Part, Progress, Search};
use std::time::{Duration, Instant};

/// More than one, for a failure that depends on chance, such as the order of a hash map.
const CONFIRMING_RUNS: usize = 20;

pub fn run(solution: &Solution, seed: u64, time: Duration) -> Result<Status> {
    let (problem, settings) = (&solution.problem, specs::settings_of(solution)?);
    let spec = SpecProcess::build(problem, settings.limits)?;
    let other = solution.bin.as_ref().map(|_| cargo::build_solution(solution)).transpose()?;
    let is_unchecked = settings.has_many_answers && settings.checker.is_none();
    println!("{}", report::heading(&solution.label(), &settings));
    println!("{FAINT}Using the spec, tests/spec.rs.{FAINT:#}");
    let runner = supervisor::start()?;
    let mut stress =
        Stress { solution, problem, other: other.map(|it| it.0), settings, spec, runner };
    let searched = stress.search(seed, time)?;
    let Searched { case, run, .. } = &searched;
    if case.outcome == Some(Outcome::Passed) {
        let passed = view::count(case.passed as usize, "random case");
        let rate = view::number((case.passed as f64 / run.wall.as_secs_f64()) as u64);
        println!("{GOOD}{passed} passed{GOOD:#} ({rate} a second, seed {seed})");
        if is_unchecked {
            println!("Answers were not checked: there are many, and no checker.");
        }
        return Ok(Status::AllWell);
    }

    let is_dispute = matches!(case.outcome, Some(Outcome::Wrong { .. }));
    if is_dispute && let Some(mistake) = stress.references_mistake()? {
        print_mistake("reference", &mistake);
        println!("So this difference from the solution proves nothing, and is not saved:");
        stress.show_case(case);
    } else if case.part == Part::Solution {
        stress.show(&searched);
        stress.save_if_real(case)?;
    } else {
        stress.show(&searched);
        let who = name_of(case.part);
        println!("The fault is in the {who}, not in the solution, so nothing was saved.");
    }
    Ok(Status::Failed)
}

struct Stress<'a> {
    solution: &'a Solution,
    problem: &'a Problem,
    /// The solution as a program, if it is not the spec's own.
    other: Option<Program>,
    settings: Settings,
    spec: SpecProcess<'a>,
    runner: Runner,
}

impl Stress<'_> {
    fn search(&mut self, seed: u64, duration: Duration) -> Result<Searched> {
        let (_shown, started) = (Activity::show("Starting"), Instant::now());
        let first = self.spec.search(
            &mut self.runner,
            seed,
            Search::For(duration),
            self.other.as_deref(),
            |passed| {
                let (passed, seconds) = (view::number(passed), started.elapsed().as_secs());
                Activity::replace_line(format!(
                    "{passed} cases passed in {seconds} s (seed {seed})"
                ));
            },
        )?;
        if !first.was_cut_short || first.case.part != Part::Solution {
            return Ok(first);
        }
        let search = Search::ShorterThan(first.case.input.len());
        Activity::replace_line("Looking for a shorter case");
        let mut shorter =
            self.spec.search(&mut self.runner, seed, search, self.other.as_deref(), |_| {})?;
        shorter.case.passed = first.case.passed;
        Ok(if shorter.case.part == Part::Solution { shorter } else { first })
    }

    fn references_mistake(&mut self) -> Result<Option<Mistake>> {
        let judge = self.problem.judge(&self.settings)?;
        first_mistake(self.problem, &judge, &mut self.runner, |runner, case, input, time| {
            let note = |why: &Absence| {
                let why = view::title(&why.to_string());
                view::note(format!("on {}, the reference {why}", case.name));
            };
            Ok(self.spec.ask_reference(runner, input, time)?.inspect_err(note).ok())
        })
    }

    fn show(&self, Searched { case, run, .. }: &Searched) {
        let what = match &case.outcome {
            Some(Outcome::Wrong { .. }) => "gave a wrong answer".into(),
            Some(Outcome::Hung(time)) => format!("hangs (no answer after {time:?})"),
            Some(_) => "failed".into(),
            None => run.end.to_string(),
        };
        let (who, passed) = (name_of(case.part), view::count(case.passed as usize, "random case"));
        println!("{BAD}The {who} {what}{BAD:#} after {passed} passed.");
        self.show_case(case);
    }

    fn show_case(&self, case: &Progress) {
        if case.part != Part::Generator {
            print_indented(&excerpt("input", case.input.as_bytes(), LINES_SHOWN));
        }
        if case.part == Part::Solution {
            print_indented(&excerpt("expected", case.expected.as_bytes(), LINES_SHOWN));
        }
        print_indented(&match &case.outcome {
            Some(Outcome::Wrong { output, message }) => self.wrong_answer(case, output, message),
            Some(Outcome::Broke(message)) => excerpt("message", message.as_bytes(), LINES_SHOWN),
            _ => Vec::new(),
        });
    }

    fn wrong_answer(&self, case: &Progress, output: &[u8], message: &str) -> Vec<String> {
        let (expected, comparison) = (case.expected.as_bytes(), self.settings.comparison);
        let mut lines = excerpt("actual", output, LINES_SHOWN);
        if self.settings.checker.is_some() {
            lines.extend(excerpt("the checker says", message.as_bytes(), LINES_SHOWN));
        } else if let Some(at) = comparison.difference(expected, output) {
            lines.extend(difference(expected, output, at, comparison));
            lines.extend(advice::for_difference(self.problem, expected, output, comparison));
        }
        lines
    }

    /// Saves the case, unless the solution fails it only in memory.
    fn save_if_real(&mut self, found: &Progress) -> Result<()> {
        let Self { solution, problem, settings, runner, .. } = self;
        let (input, expected) = (found.input.as_bytes(), found.expected.as_bytes());
        if let Ok((program, _)) = cargo::build_solution(solution) {
            let judge = problem.judge(settings)?;
            let (input_file, expected_file) = (runner.file("found.in"), runner.file("found.out"));
            files::create(&input_file, input)?;
            files::create(&expected_file, expected)?;
            let case = Case { input: input_file, expected: Some(expected_file), ..Case::default() };
            let mut passes =
                || judge.judge(runner, &program, &case).is_ok_and(|it| !it.finding.is_failure());
            if (0..CONFIRMING_RUNS).all(|_| passes()) {
                println!(
                    "But as a program of its own it passes this case, so nothing was saved. In a \
                     spec, a solution must not call `process::exit`, or keep state in a static."
                );
                return Ok(());
            }
        }
        print_saved(solution, &testdata::save_once(problem, STEM, input, Some(expected))?);
        Ok(())
    }
}

fn name_of(part: Part) -> &'static str {
    match part {
        Part::Generator => "generator",
        Part::Reference => "reference",
        Part::Solution => "solution",
        Part::Checker => "checker",
    }
}
