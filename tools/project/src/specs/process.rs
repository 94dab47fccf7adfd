//! A problem's spec, built with overflow checks and run as a process.

use crate::cargo::{self, CompileError, Program, Target};
use crate::workspace::Problem;
use crate::{files, wording};
use anyhow::{Context, Result, bail};
use judge::{Job, Limits, Run, Runner};
use spec_protocol::{Absence, Journal, Order, Outcome, Part, Progress, Question, Search};
use spec_protocol::{Survey, TEST, WorstCase};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io, panic, thread};

/// On top of the search: for shrinking, and for noticing a hang.
const SPARE_TIME: Duration = Duration::from_secs(60);
/// On top of the solution's own memory: for the reference and the generator.
const SPARE_MEMORY_MB: u64 = 512;

pub struct SpecProcess<'a> {
    problem: &'a Problem,
    limits: Limits,
    program: Program,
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
    /// `limits` are the problem's.
    pub fn build(problem: &'a Problem, limits: Limits) -> Result<Self> {
        Ok(Self { problem, limits, program: build_with_spec(problem, Target::Spec)? })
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

    /// Tries random cases, and keeps telling `on_progress` how many have passed.
    /// Given a `program`, it tries that in place of the spec's own solution.
    pub fn search(
        &self,
        runner: &mut Runner,
        seed: u64,
        search: Search,
        program: Option<&Path>,
        on_progress: impl Fn(u64),
    ) -> Result<Searched> {
        let files = tempfile::tempdir_in(runner.file(""))?;
        let [step, result] = ["step", "result"].map(|file| files.path().join(file));
        let duration = if let Search::For(duration) = search { duration } else { Duration::ZERO };
        let mut job = self.job(duration + SPARE_TIME + 4 * self.limits.cpu);
        let cache = self.problem.cache();
        let program = program.map(Path::to_owned);
        let order = Order::Stress {
            seed,
            search,
            step: step.clone(),
            result: result.clone(),
            cache,
            program,
        };
        job.environment.push(order.to_variable()?);

        let run = thread::scope(|scope| {
            let running = scope.spawn(|| runner.run(&job));
            while !running.is_finished() {
                if let Some(Progress { passed, .. }) = Journal::read(&step) {
                    on_progress(passed);
                }
                thread::sleep(Duration::from_millis(50));
            }
            running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })?;

        let (step, result): (Option<Progress>, _) = (Journal::read(&step), Journal::read(&result));
        let has_hung = step.as_ref().is_some_and(|step| step.outcome.is_some());
        let was_cut_short = has_hung || result.is_none() || run.end != judge::End::SUCCESS;
        let case = result.or(step).with_context(|| {
            let (spec, stderr) = (wording::path(&self.problem.spec()), String::from_utf8_lossy(&run.stderr));
            format!(
                "{spec} ran no random cases; it needs the line `testkit::tests!(spec, ...)`\n{stderr}"
            )
        })?;
        match &case.outcome {
            Some(Outcome::Unfinished) => bail!(unfinished(self.problem)),
            Some(Outcome::Printed(line)) => bail!(
                "the solution or its spec printed \"{line:.60}\" with `print!` or `println!`, which \
                 a spec cannot compare; use `writeln!(io, ...)`, or `eprintln!` to debug"
            ),
            _ => {}
        }
        Ok(Searched { case, was_cut_short, run })
    }

    fn job(&self, time: Duration) -> Job {
        let limits = Limits::new(time, (self.limits.memory_kib >> 10) + SPARE_MEMORY_MB);
        let mut job = Job::new(&*self.program, limits);
        job.arguments = ["--exact", TEST, "--nocapture"].map(Into::into).into();
        job.environment = vec![("CARGO_MANIFEST_DIR".into(), self.problem.folder.clone().into())];
        job
    }
}

/// Runs the criterion driver with `arguments`. It leaves the worst cases as files.
pub fn survey(problem: &Problem, arguments: &[OsString]) -> Result<Vec<WorstCase>> {
    let driver = build_with_spec(problem, Target::Benchmark)?;
    let folder = problem.cache().join("worst-cases");
    fs::remove_dir_all(&folder).ok();
    files::create_folder(&folder)?;
    let order = Order::Survey { folder: folder.clone(), hurry: arguments.is_empty() };
    let status = Command::new(&*driver)
        .arg("--bench")
        .args(arguments)
        .envs([order.to_variable()?])
        .env("CARGO_MANIFEST_DIR", &problem.folder)
        .env("CARGO_TARGET_DIR", problem.workspace.target())
        // So that Ctrl-C leaves nothing anywhere else.
        .env("TMPDIR", tempfile::env::temp_dir())
        .env("CARGO_PKG_NAME", &problem.name)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()
        .context("cannot start the benchmark")?;
    match Journal::read(&folder.join(Survey::FILE)) {
        None => bail!("the benchmark ended early ({status}); its message is above"),
        Some(Survey::Unfinished) => bail!(unfinished(problem)),
        Some(Survey::Broke(message)) => bail!("the spec of {} {message}", problem.name),
        Some(Survey::Cases(cases)) if cases.is_empty() => {
            bail!("add a `.worst_case(name, make)` to {}", wording::path(&problem.spec()))
        }
        Some(Survey::Cases(cases)) => Ok(cases),
    }
}

fn build_with_spec(problem: &Problem, target: Target) -> Result<Program> {
    cargo::build_target(problem, target).map_err(|mut error| {
        let says_crate = files::read_text(&problem.solution()).is_ok_and(|s| s.contains("crate::"));
        if says_crate && let Some(CompileError(errors)) = error.downcast_mut() {
            *errors += "note: in a spec the solution is a module, so it must say `super::` or \
                        `self::` for `crate::`\n";
        }
        error
    })
}

fn unfinished(problem: &Problem) -> String {
    format!("the spec is unfinished: replace each todo!() in {}", wording::path(&problem.spec()))
}
