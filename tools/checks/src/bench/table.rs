//! Times each worst case, for as long as there is time.

use super::change::{self, Change, Pair};
use super::history::History;
use super::outcome::Row;
use super::timer::{OverflowCheck, Timer};
use super::worst_cases::{WorstCase, input_bytes};
use crate::spec_process::SpecProcess;
use anyhow::Result;
use judge::{Report, Runner, Verdict};
use problem::Case;
use problem::helper::CommandLine;
use spec_protocol::NoAnswer;
use std::time::{Duration, Instant};
use workspace::{Error, Solution};

/// No run is begun that would likely end later than this.
const TIME_IN_ALL: Duration = Duration::from_secs(28);
/// The first cases are the likeliest to overflow. They are checked for it even if time is short.
const ALWAYS_CHECKED: usize = 4;
/// For a reference with overflow checks on, which has already answered without them.
const TIME_FOR_THE_REFERENCE: Duration = Duration::from_secs(10);
/// No further pair of runs is begun after this long, to compare one case with the last run.
const TIME_FOR_A_RACE: Duration = Duration::from_millis(1200);
/// Where there can be no race, the recorded times count if they are this many times apart.
const PLAIN_RATIO: f64 = 3.0;

pub struct TableMaker<'a> {
    solution: &'a Solution,
    timer: &'a Timer,
    runner: &'a mut Runner,
    /// `None` if every case must be run, however long that takes.
    deadline: Option<Instant>,
    longest_run: Duration,
}

impl<'a> TableMaker<'a> {
    /// There is no limit on the time unless the start of the work is given.
    pub fn new(
        solution: &'a Solution,
        timer: &'a Timer,
        runner: &'a mut Runner,
        started: Option<Instant>,
    ) -> Self {
        let deadline = started.map(|started| started + TIME_IN_ALL);
        Self { solution, timer, runner, deadline, longest_run: Duration::ZERO }
    }

    /// A row for each of the first cases. There was no time for the rest.
    pub fn rows(
        &mut self,
        cases: &[WorstCase],
        mut on_start: impl FnMut(&Case),
    ) -> Result<Vec<Row>, Error> {
        let mut history = History::load(self.solution, &self.timer.program);
        let mut rows = Vec::new();
        for (index, worst) in cases.iter().enumerate() {
            if index > 0 && !self.has_time_for(1) {
                break;
            }
            on_start(&worst.case);
            // A later case is checked for overflows only if that leaves time to run all the others.
            let cases_left = cases.len() - index;
            let mut row = self.row(worst, if index < ALWAYS_CHECKED { 1 } else { cases_left })?;
            if let Some(history) = &mut history {
                row.change = self.change(&row, history, cases_left)?;
            }
            rows.push(row);
        }
        history.as_ref().map(History::save).transpose()?;
        Ok(rows)
    }

    fn has_time_for(&self, runs: usize) -> bool {
        self.deadline
            .is_none_or(|deadline| Instant::now() + self.longest_run * runs as u32 <= deadline)
    }

    /// The case is checked for overflows if there is time for `runs_needed` more runs.
    pub fn row(&mut self, worst: &WorstCase, runs_needed: usize) -> Result<Row, Error> {
        let mut row = Row {
            case: worst.case.clone(),
            input_bytes: input_bytes(&worst.case),
            report: self.timer.time(self.runner, &worst.case)?,
            change: Change::FirstRun,
            lacks_overflow_check: false,
            no_answer: worst.no_answer.clone(),
            speed_up: worst.speed_up,
        };
        self.longest_run = self.longest_run.max(row.report.run.wall);

        let is_wrong = |report: &Report| report.finding.verdict() == Verdict::WrongAnswer;
        if self.timer.needs_overflow_check() && (!row.has_failed() || is_wrong(&row.report)) {
            let check = if self.has_time_for(runs_needed) {
                self.timer.check_overflow(self.runner, &row.case)?
            } else {
                OverflowCheck::Unfinished
            };
            match check {
                OverflowCheck::Passed => {}
                OverflowCheck::Crashed(crash) => row.report = *crash,
                OverflowCheck::Unfinished => row.lacks_overflow_check = true,
            }
        }
        if is_wrong(&row.report)
            && worst.is_answered_by_spec
            && let Some(panic) = self.references_panic(&row)?
        {
            row.no_answer = Some(panic);
            row.speed_up = None;
            row.case.expected = None;
            row.report = self.timer.time(self.runner, &row.case)?;
        }
        Ok(row)
    }

    /// The reference gave its answer without overflow checks. Before that answer is held against
    /// the solution, the reference runs again with them.
    fn references_panic(&mut self, row: &Row) -> Result<Option<NoAnswer>, Error> {
        let spec = SpecProcess::build(&self.solution.problem, row.report.limits)?;
        let answer = spec.ask_reference(self.runner, &row.case.input, TIME_FOR_THE_REFERENCE)?;
        Ok(answer.err().filter(|reason| matches!(reason, NoAnswer::Broke(_))))
    }

    fn change(&mut self, row: &Row, history: &mut History, cases_left: usize) -> Result<Change> {
        let new = row.time();
        let Some(old) = history.replace(&row.case.name, row.input_bytes, new) else {
            return Ok(Change::FirstRun);
        };
        let recorded = Pair { old, new };
        if history.is_same_program {
            return Ok(Change::None);
        }
        let cannot_race = row.has_failed() || 2 * old.max(new) > TIME_FOR_A_RACE;
        if cannot_race && recorded.differs_by(PLAIN_RATIO) {
            return Ok(recorded.as_change());
        }
        let started = Instant::now();
        change::race(|| {
            if row.has_failed()
                || started.elapsed() > TIME_FOR_A_RACE
                || !self.has_time_for(2 * cases_left)
            {
                return Ok(None);
            }
            let old = self.timer.judge.judge(
                self.runner,
                &CommandLine::binary(&history.old_program),
                &row.case,
            )?;
            let new = self.timer.judge.judge(self.runner, &self.timer.program, &row.case)?;
            Ok(Some(Pair { old: old.run.usage.cpu, new: new.run.usage.cpu }))
        })
    }
}
