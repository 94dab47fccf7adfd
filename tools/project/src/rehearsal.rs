//! Judges a solution's bundle on worst cases, as the real judge would, and looks for overflows.

use crate::cargo::{self, Program};
use crate::submission::{Built, Choices, Submission};
use crate::supervisor;
use crate::workspace::Solution;
use anyhow::{Error, Result};
use judge::{Case, Judge, Report, Runner, Verdict};
use std::time::{Duration, Instant};

/// A case is run this many times, or for this long, and the median run is shown.
const RUNS: usize = 9;
const TIME_FOR_RUNS: Duration = Duration::from_millis(300);

pub struct Rehearsal {
    /// Or why there is none. The checked build is then timed in its place.
    pub bundle: Result<Built, Error>,
    /// The solution with overflow checks: the bundle would wrap around in silence.
    checked: Program,
    judge: Judge,
    pub(crate) runner: Runner,
}

impl Rehearsal {
    pub fn prepare(solution: &Solution, judge: Judge) -> Result<Self> {
        let (checked, _) = cargo::build_solution(solution)?;
        let bundle = Submission::of_solution(solution).build(&Choices::default());
        Ok(Self { bundle, checked, judge, runner: supervisor::start()? })
    }

    /// A run that fails, or else the one of median time.
    pub fn time(&mut self, case: &Case) -> Result<Report> {
        let program =
            self.bundle.as_ref().map_or(&*self.checked, |built| built.bundle.executable());
        let (started, mut reports) = (Instant::now(), Vec::new());
        while reports.is_empty() || reports.len() < RUNS && started.elapsed() < TIME_FOR_RUNS {
            let report = self.judge.judge(&mut self.runner, program, case)?;
            if report.finding.is_failure() {
                return Ok(report);
            }
            reports.push(Report { output: Vec::new(), expected: Vec::new(), ..report });
        }
        reports.sort_by_key(|report| report.run.usage.cpu);
        Ok(reports.swap_remove(reports.len() / 2))
    }

    /// Puts a run with overflow checks in place of the `timed` one, if it crashes where that did not.
    /// Returns false if it was stopped at a limit, and so has not shown that there is no overflow.
    pub fn check(&mut self, case: &Case, timed: &mut Report) -> Result<bool> {
        let has_answered =
            !timed.finding.is_failure() || timed.finding.verdict() == Verdict::WrongAnswer;
        if !has_answered || self.bundle.is_err() {
            return Ok(true);
        }
        let checked = self.judge.judge(&mut self.runner, &self.checked, case)?;
        let verdict = checked.finding.verdict();
        if verdict == Verdict::RuntimeError {
            *timed = checked;
        }
        Ok(!matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit))
    }
}
