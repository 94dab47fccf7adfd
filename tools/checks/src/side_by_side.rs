//! Two solutions of one problem on the same inputs, for `test` and `bench`.

use crate::cases::SavedCases;
use crate::comparison::Comparison;
use crate::judging::ProblemJudge;
use crate::outputs;
use crate::test::{self, Schedule, Tally, Task};
use anyhow::anyhow;
use judge::{Report, Verdict};
use problem::{Case, Settings};
use std::time::Duration;
use workspace::scores::{Bests, InputId};
use workspace::{Error, Solution, helpers, testdata};

/// Wherever there are two of something, the first is the first solution's.
pub struct SideBySide {
    pub settings: Settings,
    pub rows: Vec<Row>,
    pub tallies: [Tally; 2],
    /// The second solution's scores against the first's.
    pub scores: Comparison,
}

pub struct Row {
    pub case: Case,
    /// The outputs have been dropped from these, to save memory.
    pub reports: [Report; 2],
}

impl Row {
    pub fn has_failed(&self) -> bool {
        self.reports.iter().any(|report| report.finding.is_failure())
    }

    /// The time of a run that failed says nothing about its solution's speed.
    pub fn times(&self) -> Option<[Duration; 2]> {
        let are_measured = self.reports.iter().all(|report| report.is_measured);
        let times = self.reports.each_ref().map(|report| report.run.usage.cpu);
        (are_measured && !self.has_failed()).then_some(times)
    }
}

impl SideBySide {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            rows: Vec::new(),
            tallies: Default::default(),
            scores: Comparison::default(),
        }
    }

    pub(crate) fn add(&mut self, case: &Case, reports: [Report; 2]) {
        for (tally, report) in self.tallies.iter_mut().zip(&reports) {
            tally.add(&report.finding);
        }
        let [first, second] = reports.each_ref().map(|report| report.finding.points());
        let has_jury_failed = reports.iter().any(|it| it.finding.verdict() == Verdict::JuryFailed);
        if (first.is_some() || second.is_some()) && !has_jury_failed {
            self.scores.add(self.settings.objective.unwrap_or_default(), first, second);
        }
        let reports = reports.map(|it| Report { output: Vec::new(), expected: Vec::new(), ..it });
        self.rows.push(Row { case: case.clone(), reports });
    }

    pub fn has_failed(&self) -> bool {
        self.rows.iter().any(Row::has_failed)
    }

    pub fn lacks_answer(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.reports).any(|report| report.finding.lacks_answer())
    }

    /// The sum of the times of each solution, over the cases where neither failed.
    pub fn total_times(&self) -> [Duration; 2] {
        [0, 1].map(|side| self.rows.iter().filter_map(Row::times).map(|times| times[side]).sum())
    }

    /// The sum of each solution's points.
    pub fn total_points(&self) -> [f64; 2] {
        [0, 1]
            .map(|side| self.rows.iter().filter_map(|row| row.reports[side].finding.points()).sum())
    }
}

/// Judges both solutions on the saved cases, in turn. `on_progress` is told how many cases are
/// done, and how many there are.
pub fn test(
    solutions: &[Solution; 2],
    options: &test::Options,
    mut on_progress: impl FnMut(usize, usize),
) -> Result<SideBySide, Error> {
    let problem = &solutions[0].problem;
    let settings = problem.settings()?;
    let chosen = test::chosen_cases(problem, SavedCases::of(problem)?.cases, options.case)?;
    let screening = chosen.screening(problem);
    let cases = screening.remaining(&chosen.cases);
    if cases.is_empty() {
        return Err(anyhow!(testdata::no_cases(problem)).into());
    }
    let first = helpers::build_any_solution(&solutions[0])?.program;
    let second = helpers::build_any_solution(&solutions[1])?.program;
    let judge = ProblemJudge::new(problem, &settings)?;

    let programs = [&first.command, &second.command];
    let tasks: Vec<_> =
        cases.iter().flat_map(|case| programs.map(|program| Task { program, case })).collect();
    let mut bests = Bests::of(problem);
    let mut outcome = SideBySide::new(&settings);
    for tally in &mut outcome.tallies {
        tally.ruled_out = screening.ruled_out.len();
    }
    let mut first_report = None;
    Schedule::new(&judge, options.jobs).judge(&tasks, |case, report| {
        if let Some(points) = report.finding.points() {
            outputs::keep(&solutions[usize::from(first_report.is_some())], case, &report)?;
            bests.record(InputId::of(case)?, points)?;
        }
        match first_report.take() {
            None => first_report = Some(report),
            Some(first_report) => outcome.add(case, [first_report, report]),
        }
        on_progress(outcome.rows.len(), cases.len());
        Ok(())
    })?;
    Ok(outcome)
}
