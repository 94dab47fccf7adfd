//! Gathers how each worst case went, and prints the table.

use crate::status::Status;
use crate::view::bench::{Row, table};
use crate::view::{self, BAD, DOUBTFUL, FAINT, GOOD, STRONG, report};
use anstream::println;
use anyhow::Result;
use judge::{Case, Report, Settings, Verdict};
use project::files;
use project::workspace::Solution;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

pub struct Results<'a> {
    solution: &'a Solution,
    history: PathBuf,
    /// Each case's time, when it was last run.
    latest: BTreeMap<String, Duration>,
    rows: Vec<Row>,
    pub remarks: Vec<String>,
    /// The cases for which there was no time, with overflow checks or at all.
    pub not_checked: Vec<String>,
    pub not_run: Vec<String>,
    failed: usize,
}

impl<'a> Results<'a> {
    pub fn new(solution: &'a Solution) -> Self {
        let history =
            solution.problem.cache().join(format!("last-bench-{}.json", &solution.target));
        let latest = fs::read(&history).ok().and_then(|text| serde_json::from_slice(&text).ok());
        Self {
            solution,
            history,
            latest: latest.unwrap_or_default(),
            rows: Vec::new(),
            remarks: Vec::new(),
            not_checked: Vec::new(),
            not_run: Vec::new(),
            failed: 0,
        }
    }

    pub fn add(&mut self, case: &Case, judged: &Report, speed_up: Option<f64>) -> Result<()> {
        let (verdict, input_bytes) = (judged.finding.verdict(), fs::metadata(&case.input)?.len());
        if judged.finding.is_failure() {
            self.failed += 1;
            let kept = format!("{STRONG}input:{STRONG:#} {}", view::path(&case.input));
            let reasons = report::indented(&[vec![kept], report::grounds(judged)].concat());
            self.remarks
                .push(format!("  {BAD}{verdict}{BAD:#} {}\n{reasons}", view::visible(&case.name)));
        }
        // A case whose size has changed is another case.
        let last_time =
            self.latest.insert(format!("{input_bytes} {}", case.name), judged.run.usage.cpu);
        self.rows.push(Row {
            case: case.name.clone(),
            verdict,
            input_bytes,
            usage: judged.run.usage,
            speed_up,
            last_time,
        });
        Ok(())
    }

    /// `source` is where the cases come from.
    pub fn print(self, settings: &Settings, source: &str) -> Result<Status> {
        files::replace(&self.history, &serde_json::to_vec(&self.latest)?)?;
        println!("\n{}", report::heading(&self.solution.label(), settings));
        println!("{FAINT}Using the worst cases of {source}.{FAINT:#}");
        for line in table(&self.rows, settings.limits).iter().chain(&self.remarks) {
            println!("{line}");
        }
        let gaps = [(&self.not_checked, "not checked for overflows"), (&self.not_run, "not run")];
        for (names, what) in gaps.iter().filter(|(names, _)| !names.is_empty()) {
            let names = view::list(names.iter().map(String::as_str));
            println!("  {DOUBTFUL}For lack of time, {what}:{DOUBTFUL:#} {names}");
        }
        let but = match self.rows.iter().filter(|row| row.verdict == Verdict::Accepted).count() {
            0 => ", but the answers were not checked",
            checked if checked < self.rows.len() => ", but not every answer was checked",
            _ => "",
        };
        let which = if self.not_run.is_empty() { "" } else { " that was run" };
        match self.failed {
            0 => println!("{GOOD}Every worst case{which} is within the limits{GOOD:#}{but}."),
            failed => println!(
                "{BAD}{failed} of {} failed.{BAD:#}",
                view::count(self.rows.len(), "worst case")
            ),
        }
        Ok(Status::of(self.failed == 0))
    }
}
