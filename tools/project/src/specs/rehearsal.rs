//! Judges a solution's bundle on worst cases, as the real judge would, and looks for overflows.

use super::process::SpecProcess;
use crate::cargo::{self, Program};
use crate::submission::{Built, Choices, Submission};
use crate::supervisor;
use crate::workspace::{Problem, Solution};
use anyhow::Result;
use judge::{Case, Judge, Limits, Report, Runner, Settings, Verdict};
use spec_protocol::{Absence, WorstCase};
use std::time::{Duration, Instant};

/// A case is run this many times, or for this long, and the median run is shown.
const RUNS: usize = 9;
const TIME_FOR_RUNS: Duration = Duration::from_millis(500);
/// With overflow checks on, for one that has answered without them.
const TIME_FOR_THE_REFERENCE: Duration = Duration::from_secs(10);

pub struct Rehearsal<'a> {
    problem: &'a Problem,
    built: Built,
    /// The solution with overflow checks: the bundle would wrap around in silence.
    checked: Program,
    judge: Judge,
    runner: Runner,
}

impl<'a> Rehearsal<'a> {
    pub fn prepare(solution: &'a Solution, settings: &Settings) -> Result<Self> {
        let built = Submission::of_solution(solution).build(&Choices::default())?;
        let (problem, (checked, _)) = (&solution.problem, cargo::build_solution(solution)?);
        let (judge, runner) = (problem.judge(settings)?, supervisor::start()?);
        Ok(Self { problem, built, checked, judge, runner })
    }

    /// If the reference turns out to overflow, `worst` loses its expected output.
    pub fn judge(&mut self, worst: &mut WorstCase) -> Result<Report> {
        let judged = self.median_run(&worst.case)?;
        let is_wrong = judged.finding.verdict() == Verdict::WrongAnswer;
        if !is_wrong && judged.finding.is_failure() {
            return Ok(judged);
        }
        let with_checks = self.judge.judge(&mut self.runner, &self.checked, &worst.case)?;
        if with_checks.finding.verdict() == Verdict::RuntimeError {
            return Ok(with_checks);
        }
        if is_wrong && let Some(panic) = self.reference_overflow(&worst.case, judged.limits)? {
            (worst.reference, worst.case.expected) = (Err(panic), None);
            return self.median_run(&worst.case);
        }
        Ok(judged)
    }

    /// A run that fails, or else the one of median time.
    fn median_run(&mut self, case: &Case) -> Result<Report> {
        let (started, mut reports) = (Instant::now(), Vec::new());
        while reports.is_empty() || reports.len() < RUNS && started.elapsed() < TIME_FOR_RUNS {
            let report =
                self.judge.judge(&mut self.runner, self.built.bundle.executable(), case)?;
            if report.finding.is_failure() {
                return Ok(report);
            }
            reports.push(Report { output: Vec::new(), expected: Vec::new(), ..report });
        }
        reports.sort_by_key(|report| report.run.usage.cpu);
        Ok(reports.swap_remove(reports.len() / 2))
    }

    /// The reference is timed without overflow checks, so before it is believed it runs with them.
    fn reference_overflow(&mut self, case: &Case, limits: Limits) -> Result<Option<Absence>> {
        let spec = SpecProcess::build(self.problem, limits)?;
        let answer = spec.ask_reference(&mut self.runner, &case.input, TIME_FOR_THE_REFERENCE)?;
        Ok(answer.err().filter(|absence| matches!(absence, Absence::Broke(_))))
    }
}
