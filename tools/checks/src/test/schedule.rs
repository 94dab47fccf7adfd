//! Decides how many cases run at once, and judges them.
//!
//! A case that takes real time has the machine to itself, so that its time can be trusted. Tiny
//! ones cost little but the start of a process, so they are run on several cores at once. So are
//! the cases of an optimisation problem, where a solution uses its whole time limit in any event.

use crate::pool::{self, Pool};
use anyhow::Result;
use judge::{Judge, Report};
use problem::Case;
use problem::helper::CommandLine;
use std::ops::ControlFlow;
use std::time::Duration;

/// A case that needs longer than this is stopped, and judged again alone.
const TINY: Duration = Duration::from_millis(20);
/// Fewer cases than this are not worth a second runner.
const MIN_TINY_CASES: usize = 16;
const MAX_RUNNERS_FOR_TINY_CASES: usize = 4;

/// A program to run on a case.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub program: &'a CommandLine,
    pub case: &'a Case,
}

pub struct Schedule<'a> {
    judge: &'a Judge,
    /// How many cases run at once, whatever time they take.
    jobs: Option<usize>,
}

impl<'a> Schedule<'a> {
    /// `jobs` is the number that the user has asked for.
    pub fn new(judge: &'a Judge, jobs: Option<usize>) -> Self {
        let usual = judge.settings().is_optimisation().then(|| jobs_for(pool::cores()));
        Self { judge, jobs: jobs.or(usual) }
    }

    /// Hands over each report in the order of the tasks.
    pub fn judge<'t>(
        &self,
        tasks: &'t [Task<'t>],
        mut on_report: impl FnMut(&'t Case, Report) -> Result<()>,
    ) -> Result<()> {
        if let Some(jobs) = self.jobs {
            return Pool::of_size(jobs.min(tasks.len()))?.for_each(
                tasks,
                |runner, task| {
                    ControlFlow::Continue(self.judge.judge(runner, task.program, task.case))
                },
                |task, report| on_report(task.case, report?),
            );
        }
        let mut pool = Pool::new(MAX_RUNNERS_FOR_TINY_CASES)?;
        let mut done = 0;
        if tasks.len() >= MIN_TINY_CASES {
            done = self.judge_while_tiny(&mut pool, tasks, &mut on_report)?;
        }
        for task in &tasks[done..] {
            on_report(task.case, self.judge.judge(pool.runner(), task.program, task.case)?)?;
        }
        Ok(())
    }

    /// Returns how many tasks came before the first that is not tiny.
    fn judge_while_tiny<'t>(
        &self,
        pool: &mut Pool,
        tasks: &'t [Task<'t>],
        mut on_report: impl FnMut(&'t Case, Report) -> Result<()>,
    ) -> Result<usize> {
        let mut done = 0;
        let mut are_all_tiny = true;
        pool.for_each(
            tasks,
            // The run's end decides, and not the verdict: an interactor may have given its own
            // before the solution was stopped.
            |runner, task| match self.judge.judge_within(TINY, runner, task.program, task.case) {
                Ok(report) if !report.run.end.is_out_of_time() => {
                    ControlFlow::Continue(Some(report))
                }
                _ => ControlFlow::Break(None),
            },
            |task, report| {
                are_all_tiny &= report.is_some();
                let Some(report) = report.filter(|_| are_all_tiny) else { return Ok(()) };
                done += 1;
                on_report(task.case, report)
            },
        )?;
        Ok(done)
    }
}

impl<'a> Task<'a> {
    pub fn one_per_case(program: &'a CommandLine, cases: &'a [Case]) -> Vec<Self> {
        cases.iter().map(|case| Self { program, case }).collect()
    }
}

/// A solution that watches the clock scores less if it must wait for a core. So one core is left
/// for the rest of the machine, unless that would halve the speed.
fn jobs_for(cores: usize) -> usize {
    if cores <= 2 { cores } else { cores - 1 }
}
