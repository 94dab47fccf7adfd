//! The lines of `test --json`.

use super::terminal::print_raw;
use anyhow::Result;
use checks::ruled_out::RuledOut;
use checks::test::JudgedCase;
use judge::{Doubt, Finding, Report, Verdict};
use problem::Case;
use serde::Serialize;
use std::time::Duration;
use workspace::Solution;
use workspace::display::relative;

/// One line of `--json`. A compile error has no case, and only a judged case has figures.
#[derive(Serialize)]
pub struct JsonLine<'a> {
    problem: &'a str,
    case: Option<&'a str>,
    verdict: Verdict,
    cpu_ms: Option<u128>,
    wall_ms: Option<u128>,
    memory_kib: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    /// The best score ever on this input, this run included.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<f64>,
    /// The score in the previous run.
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<f64>,
    /// The file in which the output is kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    /// Which solution it is, if two are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    bin: Option<&'a str>,
    /// Why the case is not legal, if it was left unjudged for that reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    ruled_out: Option<String>,
}

impl<'a> JsonLine<'a> {
    pub fn without_case(problem: &'a str, verdict: Verdict) -> Self {
        Self {
            problem,
            case: None,
            verdict,
            cpu_ms: None,
            wall_ms: None,
            memory_kib: None,
            score: None,
            best: None,
            previous: None,
            output: None,
            bin: None,
            ruled_out: None,
        }
    }

    pub fn of_ruled_out(problem: &'a str, RuledOut { case, reason }: &'a RuledOut) -> Self {
        Self {
            case: Some(&case.name),
            ruled_out: Some(reason.to_string()),
            ..Self::without_case(problem, Verdict::Unchecked)
        }
    }

    pub fn of_case(judged: &'a JudgedCase) -> Self {
        let JudgedCase { solution, case, report, score, output_file, .. } = judged;
        Self {
            best: score.and_then(|score| score.best),
            previous: score.and_then(|score| score.previous),
            output: output_file.as_ref().map(|file| relative(file).to_string_lossy().into()),
            ..Self::of_report(solution, case, report)
        }
    }

    pub fn of_one_side(solution: &'a Solution, case: &'a Case, report: &Report) -> Self {
        Self { bin: Some(solution.name()), ..Self::of_report(solution, case, report) }
    }

    fn of_report(solution: &'a Solution, case: &'a Case, report: &Report) -> Self {
        let rounded_ms = |time: Duration| (time.as_micros() + 500) / 1000;
        // A transcript is not run, but scripts may count on its figures being numbers.
        let is_transcript = report.finding == Finding::Unchecked(Doubt::Transcript);
        let run = (report.is_measured || is_transcript).then_some(&report.run);
        Self {
            case: Some(&case.name),
            cpu_ms: run.map(|run| rounded_ms(run.usage.cpu)),
            wall_ms: run.map(|run| rounded_ms(run.wall)),
            memory_kib: run.map(|run| run.usage.memory_kib),
            score: match &report.finding {
                Finding::Scored { score, .. } => Some(score.points),
                _ => None,
            },
            ..Self::without_case(&solution.problem.name, report.finding.verdict())
        }
    }

    pub fn print(&self) -> Result<()> {
        print_raw((serde_json::to_string(self)? + "\n").as_bytes())
    }
}
