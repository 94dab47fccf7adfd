//! Judges a solution on many cases.
//!
//! A case that takes real time has the machine to itself, so that its time can be trusted. Tiny
//! ones cost little but the start of a process, so they are run on several cores at once.

use crate::supervisor;
use anyhow::Result;
use judge::{Case, End, Judge, Report, Runner};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{panic, thread};

/// A case that needs longer than this is stopped, and judged again alone.
const TINY: Duration = Duration::from_millis(20);
/// Fewer cases are not worth a second runner. More would keep the user waiting for the first line.
const CASES_AT_ONCE: std::ops::RangeInclusive<usize> = 16..=256;
const MOST_RUNNERS: usize = 4;

pub struct Verdicts<'a> {
    judge: &'a Judge,
    program: &'a Path,
    cases: &'a [Case],
    runners: Vec<Runner>,
    next: usize,
    /// By the case's index.
    early: BTreeMap<usize, Report>,
    are_all_tiny: bool,
}

impl<'a> Verdicts<'a> {
    pub fn new(judge: &'a Judge, program: &'a Path, cases: &'a [Case]) -> Result<Self> {
        let (runners, early) = (vec![supervisor::start()?], BTreeMap::new());
        Ok(Self { judge, program, cases, runners, next: 0, early, are_all_tiny: true })
    }

    fn report(&mut self, index: usize) -> Result<Report> {
        let is_worth_it = self.cases.len() - index >= *CASES_AT_ONCE.start();
        if self.are_all_tiny && self.early.is_empty() && is_worth_it {
            self.judge_together(index)?;
        }
        if let Some(report) = self.early.remove(&index) {
            return Ok(report);
        }
        self.are_all_tiny = false;
        Ok(self.judge.judge(&mut self.runners[0], self.program, &self.cases[index])?)
    }

    /// Each runner stops at the first case that is not tiny.
    fn judge_together(&mut self, first: usize) -> Result<()> {
        let wanted = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_RUNNERS);
        while self.runners.len() < wanted {
            self.runners.push(supervisor::start()?);
        }
        let cases = &self.cases[..self.cases.len().min(first + CASES_AT_ONCE.end())];
        let (judge, program, next) = (self.judge, self.program, AtomicUsize::new(first));
        let one_more = |runner: &mut Runner| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let report = judge.judge_within(TINY, runner, program, cases.get(index)?).ok()?;
            // Whatever the verdict: an interactor may have given its own before the solution was stopped.
            let is_cut_short = matches!(report.run.end, End::CpuLimit | End::WallLimit);
            (!is_cut_short).then_some((index, report))
        };
        let work =
            |runner: &mut Runner| std::iter::from_fn(|| one_more(runner)).collect::<Vec<_>>();
        thread::scope(|scope| {
            let workers: Vec<_> =
                self.runners.iter_mut().map(|runner| scope.spawn(|| work(runner))).collect();
            for worker in workers {
                self.early
                    .extend(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
        });
        Ok(())
    }
}

/// In the order of the cases.
impl<'a> Iterator for Verdicts<'a> {
    type Item = Result<(&'a Case, Report)>;

    fn next(&mut self) -> Option<Self::Item> {
        let (index, case) = (self.next, self.cases.get(self.next)?);
        self.next += 1;
        Some(self.report(index).map(|report| (case, report)))
    }
}
