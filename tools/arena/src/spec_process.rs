//! A problem's spec, built with overflow checks and run as a process.

use crate::view::{self, Activity};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, files};
use anyhow::{Context, Result, bail};
use judge::spec::{Absence, Journal, Order, Part, Progress, Question, START_OF_CASES, Search};
use judge::{Job, Limits, Run, Runner};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// The test that `testkit::tests!` declares.
const TEST: &str = "random_cases_agree_with_the_reference";
/// On top of the search: for shrinking, and for noticing a hang.
const SPARE_TIME: Duration = Duration::from_secs(60);
/// On top of the solution's own memory: for the reference and the generator.
const SPARE_MEMORY_MB: u64 = 512;
/// Enough for the test harness. A spec that prints is soon stopped.
const OUTPUT_BYTES: u64 = 4096;

pub struct SpecProcess<'a> {
    problem: &'a Problem,
    limits: Limits,
    program: PathBuf,
}

/// How a search for a failing case ended.
pub struct Searched {
    /// The shortest failure or the last pass. With no outcome, it is what ended the process.
    pub case: Progress,
    /// A hang or a crash ended the search before it had shrunk the case.
    pub was_cut_short: bool,
    pub run: Run,
}

impl<'a> SpecProcess<'a> {
    /// `limits` are the problem's. Returns `None` once a compile error has been shown.
    pub fn build(
        workspace: &Workspace,
        problem: &'a Problem,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let program = build_with_spec(workspace, problem, ("test", "spec"))?;
        Ok(program.map(|program| Self { problem, limits, program }))
    }

    /// The file that holds the reference's answer to `input` until it is asked again, or why
    /// there is none.
    pub fn ask_reference(
        &self,
        runner: &mut Runner,
        input: &Path,
        time: Duration,
    ) -> Result<Result<PathBuf, Absence>> {
        let output = runner.file("reference");
        let question = Question {
            part: Part::Reference,
            input: input.into(),
            output: output.clone(),
            repeat_for: Duration::ZERO,
        };
        Ok(question.ask(self.job(time), runner)?.map(|_| output))
    }

    /// Tries random cases, and shows how many have passed.
    pub fn search(&self, runner: &mut Runner, seed: u64, search: Search) -> Result<Searched> {
        let files = tempfile::tempdir_in(runner.file(""))?;
        let [step, result, stdout] = ["step", "result", "stdout"].map(|f| files.path().join(f));
        let duration = if let Search::For(duration) = search { duration } else { Duration::ZERO };
        let mut job = self.job(duration + SPARE_TIME + 4 * self.limits.cpu);
        let cache = self.problem.cache.clone();
        let order =
            Order::Stress { seed, search, step: step.clone(), result: result.clone(), cache };
        job.environment.push(order.to_variable()?);
        job.stdout = Some(stdout.clone().into());

        let run = thread::scope(|scope| {
            let (running, started) = (scope.spawn(|| runner.run(&job)), Instant::now());
            let _shown = Activity::show("Starting");
            while !running.is_finished() {
                if let Search::ShorterThan(_) = search {
                    Activity::replace_line("Looking for a shorter case");
                } else if let Some(Progress { passed, .. }) = Journal::read(&step) {
                    let (passed, seconds) = (view::number(passed), started.elapsed().as_secs());
                    Activity::replace_line(format!(
                        "{passed} cases passed in {seconds} s (seed {seed})"
                    ));
                }
                thread::sleep(Duration::from_millis(50));
            }
            running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })?;

        let stdout = files::read(&stdout)?;
        let stdout = String::from_utf8_lossy(&stdout);
        if let Some(printed) = stdout.split_once(START_OF_CASES).and_then(|p| p.1.lines().next()) {
            bail!(
                "the solution or its spec printed \"{printed:.60}\" with `print!` or `println!`, which \
                 a spec cannot compare; use `writeln!(io, ...)`, or `eprintln!` to debug"
            );
        }
        let (step, result): (Option<Progress>, _) = (Journal::read(&step), Journal::read(&result));
        let has_hung = step.as_ref().is_some_and(|step| step.outcome.is_some());
        let was_cut_short = has_hung || result.is_none() || run.end != judge::End::SUCCESS;
        let case = result.or(step).with_context(|| {
            let (spec, stderr) = (view::path(&self.problem.spec()), String::from_utf8_lossy(&run.stderr));
            format!(
                "{spec} ran no random cases; it needs the line `testkit::tests!(spec, ...)`\n{stderr}"
            )
        })?;
        Ok(Searched { case, was_cut_short, run })
    }

    fn job(&self, time: Duration) -> Job {
        let limits = Limits::new(time, (self.limits.memory_kib >> 10) + SPARE_MEMORY_MB);
        let mut job = Job::new(&self.program, Limits { output_bytes: OUTPUT_BYTES, ..limits });
        job.arguments = ["--exact", TEST, "--nocapture"].map(Into::into).into();
        job.environment = vec![("CARGO_MANIFEST_DIR".into(), self.problem.folder.clone().into())];
        job
    }
}

/// Builds a target that holds the spec. Returns `None` once a compile error has been shown.
pub fn build_with_spec(
    workspace: &Workspace,
    problem: &Problem,
    target: (&str, &str),
) -> Result<Option<PathBuf>> {
    let program = cargo::build_target(workspace, problem, target)?;
    let says_crate = || files::read_text(&problem.solution()).is_ok_and(|s| s.contains("crate::"));
    if program.is_none() && says_crate() {
        view::note(
            "in a spec the solution is a module, so it must say `super::` or `self::` for `crate::`",
        );
    }
    Ok(program)
}

pub fn unfinished(problem: &Problem) -> String {
    format!("the spec is unfinished: replace each todo!() in {}", view::path(&problem.spec()))
}
