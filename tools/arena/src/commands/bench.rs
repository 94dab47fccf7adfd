//! `bench`: criterion on a spec's worst cases, then the bundled file on each, against the limits.

use crate::choose;
use crate::status::Status;
use crate::view::bench::{Row, table};
use crate::view::{self, Activity, BAD, DOUBTFUL, FAINT, GOOD, invocation, report};
use anstream::println;
use anyhow::{Result, ensure};
use judge::Verdict;
use project::files;
use project::specs::{self, Rehearsal};
use project::workspace::Solution;
use spec_protocol::{Absence, Journal, WorstCase};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena bench wall-breaking
  arena bench wall-breaking -- snake --save-baseline before")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all that have a spec
    problem: Option<String>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Criterion's own filter and options. With any, it takes its time and draws its plots
    #[arg(last = true)]
    criterion: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut solutions = choose::solutions(arguments.problem.as_deref(), arguments.bin.as_deref())?;
    if solutions.len() > 1 {
        let all = solutions.len();
        solutions.retain(|solution| solution.problem.spec().is_file());
        ensure!(
            !solutions.is_empty(),
            "no problem has a spec; add one with `{}`",
            invocation("spec PROBLEM")
        );
        if solutions.len() < all {
            view::note(format!(
                "leaving out {} with no spec",
                view::count(all - solutions.len(), "problem")
            ));
        }
    }
    Ok(Status::worst(solutions.iter().map(|solution| bench(solution, arguments))))
}

fn bench(solution: &Solution, arguments: &Arguments) -> Result<Status> {
    let (problem, settings) = (&solution.problem, specs::settings_of(solution)?);
    // Criterion can time only the spec's own solution. For another, it is given a filter that nothing fits.
    let criterion = if solution.bin.is_some() { &["^$".into()] } else { &arguments.criterion[..] };
    let cases = specs::survey(problem, criterion)?;
    let shown = Activity::show("Bundling");
    let mut rehearsal = Rehearsal::prepare(solution, &settings)?;
    drop(shown);

    let history = problem.cache().join(format!("last-bench-{}.json", solution.target()));
    let mut latest: BTreeMap<String, Duration> = Journal::read(&history).unwrap_or_default();
    let (mut rows, mut remarks, mut failed) = (Vec::new(), Vec::new(), 0);
    for mut worst in cases {
        let name = view::visible(&worst.case.name);
        let _shown = Activity::show(format!("Running the bundle on {name}"));
        let judged = rehearsal.judge(&mut worst)?;
        let WorstCase { case, solution: in_memory, reference } = worst;
        remarks.extend(reference.as_ref().err().map(|why| unchecked(&name, why)));
        let verdict = judged.finding.verdict();
        if judged.finding.is_failure() {
            failed += 1;
            let reasons = report::reasons(&case, &judged);
            remarks.push(format!("  {BAD}{verdict}{BAD:#} {name}\n{}", report::indented(&reasons)));
        }
        let input_bytes = fs::metadata(&case.input)?.len();
        // A case whose size has changed is another case.
        let key = format!("{input_bytes} {}", case.name);
        let times = reference.ok().zip(in_memory.ok().filter(|_| solution.bin.is_none()));
        rows.push(Row {
            case: case.name,
            verdict,
            input_bytes,
            usage: judged.run.usage,
            speed_up: times.map(|(reference, solution)| reference.div_duration_f64(solution)),
            last_time: latest.insert(key, judged.run.usage.cpu),
        });
    }
    files::replace(&history, &serde_json::to_vec(&latest)?)?;

    println!("\n{}", report::heading(&solution.label(), &settings));
    for line in table(&rows, settings.limits).into_iter().chain(remarks) {
        println!("{line}");
    }
    if failed == 0 {
        let unchecked = rows.iter().any(|row| row.verdict != Verdict::Accepted);
        let but = if unchecked { ", but not every answer was checked" } else { "" };
        println!("{GOOD}Every worst case is within the limits{GOOD:#}{but}.");
    } else {
        println!("{BAD}{failed} of {} failed.{BAD:#}", view::count(rows.len(), "worst case"));
    }
    Ok(Status::of(failed == 0))
}

/// A brute force that is too slow is routine. One that panics may have met an illegal case.
fn unchecked(case: &str, absence: &Absence) -> String {
    let (style, advice) = match absence {
        Absence::Broke(_) => (DOUBTFUL, "; check the reference, and that the case is legal"),
        _ => (FAINT, ""),
    };
    let why = view::title(&absence.to_string());
    format!("  {style}{case}: the answer is not checked, as the reference {why}{advice}{style:#}")
}
