//! `bench`: criterion on a spec's worst cases, then the bundled file on each, against the limits.

use crate::rehearsal::{Rehearsal, passes};
use crate::view::bench::{Row, table};
use crate::view::{self, Activity, BAD, DOUBTFUL, FAINT, GOOD, invocation, report};
use crate::workspace::{Problem, Workspace};
use crate::{Status, files, spec_process};
use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use judge::Verdict;
use judge::spec::{Absence, Journal, Order, Survey, WorstCase};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena bench wall-breaking
  arena bench wall-breaking -- snake --save-baseline before")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is, or else all that have a spec
    problem: Option<String>,
    /// Criterion's own filter and options. With any, it takes its time and draws its plots
    #[arg(last = true)]
    criterion: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut problems = workspace.select(arguments.problem.as_deref())?;
    if problems.len() > 1 {
        let all = problems.len();
        problems.retain(|problem| problem.spec().is_file());
        ensure!(
            !problems.is_empty(),
            "no problem has a spec; add one with `{}`",
            invocation("spec PROBLEM")
        );
        if problems.len() < all {
            view::note(format!(
                "leaving out {} with no spec",
                view::count(all - problems.len(), "problem")
            ));
        }
    }
    let statuses =
        problems.iter().map(|problem| Status::or_report(bench(&workspace, problem, arguments)));
    Ok(statuses.max().unwrap_or(Status::AllWell))
}

fn bench(workspace: &Workspace, problem: &Problem, arguments: &Arguments) -> Result<Status> {
    let settings = problem.settings_for_spec()?;
    let Some(driver) = spec_process::build_with_spec(workspace, problem, ("bench", "worst_cases"))?
    else {
        return Ok(Status::Failed);
    };
    let cases = match survey(workspace, problem, &driver, &arguments.criterion)? {
        Survey::Cases(cases) => cases,
        Survey::Unfinished => bail!(spec_process::unfinished(problem)),
        Survey::Broke(message) => bail!("the spec of {} {message}", problem.name),
    };
    ensure!(
        !cases.is_empty(),
        "add a `.worst_case(name, make)` to {}",
        view::path(&problem.spec())
    );
    let Some(mut rehearsal) = Rehearsal::prepare(workspace, problem, &settings)? else {
        return Ok(Status::Failed);
    };

    let history = problem.cache.join("last-bench.json");
    let mut latest: BTreeMap<String, Duration> = Journal::read(&history).unwrap_or_default();
    let (mut rows, mut remarks) = (Vec::new(), Vec::new());
    for mut worst in cases {
        let name = view::visible(&worst.case.name);
        let _shown = Activity::show(format!("Running the bundle on {name}"));
        let judged = rehearsal.judge(&mut worst)?;
        let WorstCase { case, solution, reference } = worst;
        remarks.extend(reference.as_ref().err().map(|why| unchecked(&name, why)));
        let verdict = judged.finding.verdict();
        if !passes(verdict) {
            let reasons = report::reasons(&case, &judged);
            remarks.push(format!("  {BAD}{verdict}{BAD:#} {name}\n{}", report::indented(&reasons)));
        }
        let input_bytes = fs::metadata(&case.input)?.len();
        // A case whose size has changed is another case.
        let key = format!("{input_bytes} {}", case.name);
        let times = reference.ok().zip(solution.ok());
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

    println!("\n{}", report::heading(&problem.name, &settings));
    for line in table(&rows, settings.limits).into_iter().chain(remarks) {
        println!("{line}");
    }
    let failed = rows.iter().filter(|row| !passes(row.verdict)).count();
    if failed == 0 {
        let unchecked = rows.iter().any(|row| row.verdict == Verdict::Unchecked);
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

/// Runs the criterion driver, which leaves the worst cases as files.
fn survey(
    workspace: &Workspace,
    problem: &Problem,
    driver: &Path,
    criterion: &[OsString],
) -> Result<Survey> {
    let folder = problem.cache.join("worst-cases");
    fs::remove_dir_all(&folder).ok();
    files::create_folder(&folder)?;
    let order = Order::Survey { folder: folder.clone(), hurry: criterion.is_empty() };
    let status = Command::new(driver)
        .arg("--bench")
        .args(criterion)
        .envs([order.to_variable()?])
        .envs([("CARGO_MANIFEST_DIR", &problem.folder), ("CARGO_TARGET_DIR", &workspace.target)])
        // So that Ctrl-C leaves nothing anywhere else.
        .env("TMPDIR", &folder)
        .env("CARGO_PKG_NAME", &problem.name)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()
        .context("cannot start the benchmark")?;
    Journal::read(&folder.join(Survey::FILE))
        .with_context(|| format!("the benchmark ended early ({status}); its message is above"))
}
