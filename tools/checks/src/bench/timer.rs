//! Runs a solution's bundle on a case as the real judge would, and looks for overflows.

use crate::bundle::{self, BuiltBundle, Submission};
use crate::judging::ProblemJudge;
use anyhow::Result;
use judge::{Doubt, Finding, Report, Runner, Verdict};
use problem::Case;
use problem::helper::CommandLine;
use std::time::{Duration, Instant};
use workspace::{Error, Runnable, Solution, helpers};

/// A case is run this many times, or for this long, and the median run is shown.
const RUNS: usize = 9;
const TIME_FOR_RUNS: Duration = Duration::from_millis(300);

/// Threads may share this, each with its own runner.
pub struct Timer {
    /// The program that is timed.
    pub program: CommandLine,
    /// If there is no bundle, `checked` is timed in its place. A file from outside the crate
    /// is built as a judge would build it, and needs none.
    pub bundle: Option<Result<BuiltBundle>>,
    /// The solution as `test` builds it, with overflow checks. The bundle would wrap around in silence.
    checked: Runnable,
    pub judge: ProblemJudge,
}

pub enum OverflowCheck {
    Passed,
    Crashed(Box<Report>),
    /// The run was stopped at a limit, and so has not shown that there is no overflow.
    Unfinished,
}

impl Timer {
    pub fn new(solution: &Solution, judge: ProblemJudge) -> Result<Self, Error> {
        let checked = helpers::build_any_solution(solution)?.program;
        let bundle = solution.file.is_none().then(|| {
            let bundle =
                Submission::of_solution(solution).build(&bundle::Options::default(), &|_| {});
            bundle.and_then(|built| Ok(built?))
        });
        let program = match &bundle {
            Some(Ok(built)) => CommandLine::binary(built.bundle.executable()),
            _ => checked.command.clone(),
        };
        Ok(Self { program, bundle, checked, judge })
    }

    /// The report of a run that fails, or else of the run with the median time.
    pub fn time(&self, runner: &mut Runner, case: &Case) -> Result<Report> {
        let [report] = time_in_turn([self], runner, case)?;
        Ok(report)
    }

    /// Without a bundle, the program that is timed is the only one that there is to check.
    pub fn needs_overflow_check(&self) -> bool {
        matches!(self.bundle, Some(Ok(_)))
    }

    pub fn check_overflow(&self, runner: &mut Runner, case: &Case) -> Result<OverflowCheck> {
        let report = self.judge.judge(runner, &self.checked.command, case)?;
        Ok(match report.finding.verdict() {
            Verdict::RuntimeError => OverflowCheck::Crashed(report.into()),
            Verdict::TimeLimit | Verdict::MemoryLimit => OverflowCheck::Unfinished,
            _ => OverflowCheck::Passed,
        })
    }
}

/// For each timer, the report of a run that fails, or else of the run with the median time. They
/// take turns, so that a change in the machine's speed is the same for all.
pub fn time_in_turn<const N: usize>(
    timers: [&Timer; N],
    runner: &mut Runner,
    case: &Case,
) -> Result<[Report; N]> {
    let started = Instant::now();
    let mut runs = timers.map(|_| Vec::new());
    let has_failed = |report: &Report| report.finding.is_failure();
    for _ in 0..RUNS {
        for (timer, reports) in timers.iter().zip(&mut runs) {
            let report = timer.judge.judge(runner, &timer.program, case)?;
            if has_failed(&report) {
                *reports = vec![report];
            } else {
                reports.push(Report { output: Vec::new(), expected: Vec::new(), ..report });
            }
        }
        if started.elapsed() > TIME_FOR_RUNS * N as u32 || runs.iter().flatten().any(has_failed) {
            break;
        }
    }
    let is_interactive = timers.iter().any(|timer| timer.judge.settings().is_interactive);
    Ok(runs.map(|mut reports| {
        reports.sort_by_key(|report| report.run.usage.cpu);
        let mut report = reports.swap_remove(reports.len() / 2);
        if report.finding == Finding::Accepted && case.expected.is_none() && !is_interactive {
            // The checker had only the output itself to compare it with.
            report.finding = Finding::Unchecked(Doubt::NoExpectedOutput);
        }
        report
    }))
}
