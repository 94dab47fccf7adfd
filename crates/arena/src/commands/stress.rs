//! `stress`: runs a spec's random cases, and reports and saves the one that fails.

use crate::view::diff::{difference, excerpt};
use crate::view::{self, Activity, BAD, GOOD, invocation, report};
use crate::workspace::{Problem, Workspace};
use crate::{Status, cargo, files, supervisor, testdata};
use anstream::println;
use anyhow::{Context, Result, bail};
use judge::spec::{Journal, Order, Outcome, Part, Progress};
use judge::{Case, Finding, Job, Limits, Run, Settings};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// The test that `testkit::tests!` declares.
const TEST: &str = "random_cases_agree_with_the_reference";
/// On top of the search: for shrinking, and for noticing a hang.
const SPARE_TIME: Duration = Duration::from_secs(60);
/// On top of the solution's own memory: for the reference and the generator.
const SPARE_MEMORY_MB: u64 = 512;
/// More than one, for a failure that depends on chance, such as the order of a hash map.
const CONFIRMING_RUNS: usize = 20;
const LINES_SHOWN: usize = 30;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena stress wall-breaking\n  arena stress 1697 --seconds 60 --seed 42"
)]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// How long to search
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Replay an earlier run; by default each run is new
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = workspace.select_one(arguments.problem.as_deref())?;
    let settings = problem.settings_for_spec()?;
    let Some(spec) = cargo::build_target(&workspace, &problem, ("test", "spec"))? else {
        return Ok(Status::Failed);
    };
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    println!("{}", report::heading(&problem.name, &settings));
    let (last, run) =
        search(&problem, &settings, &spec, seed, Duration::from_secs(arguments.seconds))?;
    let passed = view::count(last.passed as usize, "random case");

    let (what, details) = match &last.outcome {
        Some(Outcome::Passed) => {
            let rate = view::number((last.passed as f64 / run.wall.as_secs_f64()) as u64);
            println!("{GOOD}{passed} passed{GOOD:#} ({rate} a second, seed {seed})");
            return Ok(Status::AllWell);
        }
        Some(Outcome::Unfinished) => bail!(unfinished(&problem)),
        Some(Outcome::Wrong { output, message }) => {
            ("gave a wrong answer".into(), wrong_answer(&settings, &last, output, message))
        }
        Some(Outcome::Broke(message)) => {
            ("failed".into(), excerpt("message", message.as_bytes(), LINES_SHOWN))
        }
        Some(Outcome::Hung(time)) => (format!("hangs (no answer after {time:?})"), Vec::new()),
        None => (run.end.to_string(), Vec::new()),
    };
    let who = match last.part {
        Part::Generator => "generator",
        Part::Reference => "reference",
        Part::Solution => "solution",
        Part::Checker => "checker",
    };
    println!("{BAD}The {who} {what}{BAD:#} after {passed} passed.");
    let input = (last.part != Part::Generator)
        .then(|| excerpt("input", last.input.as_bytes(), LINES_SHOWN));
    let expected = (last.part == Part::Solution)
        .then(|| excerpt("expected", last.expected.as_bytes(), LINES_SHOWN));
    for line in input.into_iter().chain(expected).flatten().chain(details) {
        println!("  {line}");
    }
    if last.part == Part::Solution {
        save_if_real(&workspace, &problem, &settings, &last)?;
    } else {
        println!("The fault is in the {who}, not in the solution, so nothing was saved.");
    }
    let seconds = arguments.seconds;
    println!(
        "Replay with `{}`.",
        invocation(format!("stress {} --seconds {seconds} --seed {seed}", problem.name))
    );
    Ok(Status::Failed)
}

/// Saves the case, unless the solution fails it only in memory.
fn save_if_real(
    workspace: &Workspace,
    problem: &Problem,
    settings: &Settings,
    last: &Progress,
) -> Result<()> {
    let (input, expected) = (last.input.as_bytes(), last.expected.as_bytes());
    if let Some(solution) = cargo::build_solution(workspace, problem)? {
        let (judge, mut runner) = (problem.judge(settings)?, supervisor::start()?);
        let (input_file, expected_file) = (runner.file("found.in"), runner.file("found.out"));
        files::create(&input_file, input).and_then(|()| files::create(&expected_file, expected))?;
        let case = Case { name: String::new(), input: input_file, expected: Some(expected_file) };
        let mut passes = || {
            judge.judge(&mut runner, &solution, &case).is_ok_and(|r| r.finding == Finding::Accepted)
        };
        if (0..CONFIRMING_RUNS).all(|_| passes()) {
            println!(
                "But as a program of its own it passes this case, so nothing was saved. In a spec, a solution \
                 must not use `println!` or `process::exit`, or keep state in a static."
            );
            return Ok(());
        }
    }
    let saved = testdata::save_once(problem, "stress", input, Some(expected))?;
    let file = view::path(&problem.testdata.join(format!("{}.in", saved.name)));
    let what = if saved.is_new { "Saved as" } else { "Already saved as" };
    println!("{what} {file}, which `{}` judges.", invocation(format!("test {}", problem.name)));
    Ok(())
}

pub fn unfinished(problem: &Problem) -> String {
    format!("the spec is unfinished: replace each todo!() in {}", view::path(&problem.spec()))
}

/// Runs the spec's process to its end, and returns the last that it said.
fn search(
    problem: &Problem,
    settings: &Settings,
    spec: &Path,
    seed: u64,
    duration: Duration,
) -> Result<(Progress, Run)> {
    let mut runner = supervisor::start()?;
    let journal = runner.file("journal");
    let time = duration + SPARE_TIME + 4 * settings.limits.cpu;
    let mut job =
        Job::new(spec, Limits::new(time, (settings.limits.memory_kib >> 10) + SPARE_MEMORY_MB));
    job.arguments = ["--exact", TEST, "--nocapture"].map(Into::into).into();
    job.environment = vec![
        Order::Stress { seed, duration, journal: journal.clone(), cache: problem.cache.clone() }
            .to_variable()?,
        ("CARGO_MANIFEST_DIR".into(), problem.folder.clone().into()),
    ];
    let run = thread::scope(|scope| {
        let (running, started) = (scope.spawn(|| runner.run(&job)), Instant::now());
        let _shown = Activity::show("Starting");
        while !running.is_finished() {
            if let Some(Progress { passed, .. }) = Journal::read(&journal) {
                let (passed, seconds) = (view::number(passed), started.elapsed().as_secs());
                Activity::replace_line(format!(
                    "{passed} cases passed in {seconds} s (seed {seed})"
                ));
            }
            thread::sleep(Duration::from_millis(50));
        }
        running.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
    })?;
    let last = Journal::read(&journal).with_context(|| {
        let (spec, stderr) = (view::path(&problem.spec()), String::from_utf8_lossy(&run.stderr));
        format!(
            "{spec} ran no random cases; it needs the line `testkit::tests!(spec, ...)`\n{stderr}"
        )
    })?;
    Ok((last, run))
}

fn wrong_answer(settings: &Settings, last: &Progress, output: &[u8], message: &str) -> Vec<String> {
    let expected = last.expected.as_bytes();
    let mut lines = excerpt("actual", output, LINES_SHOWN);
    if settings.checker.is_some() {
        lines.extend(excerpt("the checker says", message.as_bytes(), LINES_SHOWN));
    } else if let Some(at) = settings.comparison.difference(expected, output) {
        lines.extend(difference(expected, output, at, settings.comparison.layout));
    }
    lines
}
