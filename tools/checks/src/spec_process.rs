//! Builds a problem's spec, and talks to it as a process.

use anyhow::{Context, Result, bail};
use judge::{End, Job, Run, Runner};
use problem::Limits;
use problem::helper::CommandLine;
use spec_protocol::{
    Journal, NoAnswer, Outcome, Progress, Question, Request, Search, Stage, Survey, TEST, WorstCase,
};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io, panic, thread};
use workspace::cargo::{self, Program, Target};
use workspace::{CompileError, Error, Problem, display, files};

/// Added to the time of a search: for shrinking, and for noticing a hang.
const SPARE_TIME: Duration = Duration::from_secs(60);
/// Added to the solution's own memory: for the reference and the generator.
const SPARE_MEMORY_MB: u64 = 512;
/// How often the progress of a search is read.
const POLL: Duration = Duration::from_millis(50);

/// A spec that has been built with overflow checks.
pub struct SpecProcess<'a> {
    problem: &'a Problem,
    limits: Limits,
    program: Program,
}

/// What a spec is to search through, and with which programs.
#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub seed: u64,
    pub search: Search,
    /// A solution to run in place of the one that is compiled into the spec.
    pub solution: Option<&'a Path>,
    pub checker: Option<&'a CommandLine>,
}

/// How a search for a failing case ended.
pub struct SearchResult {
    /// The shortest failure, or else the last pass. With no outcome, it is what ended the process.
    pub case: Progress,
    /// A hang or a crash ended the search before it had shrunk the case.
    pub was_cut_short: bool,
    pub run: Run,
}

impl<'a> SpecProcess<'a> {
    /// `limits` are the problem's.
    pub fn build(problem: &'a Problem, limits: Limits) -> Result<Self, Error> {
        Ok(Self { problem, limits, program: build_with_spec(problem, Target::Spec)? })
    }

    /// The file that holds the reference's answer to `input` until it is asked again.
    pub fn ask_reference(
        &self,
        runner: &mut Runner,
        input: &Path,
        time: Duration,
    ) -> Result<Result<PathBuf, NoAnswer>> {
        let output = runner.file("reference");
        let journal = runner.file("timing");
        files::remove(&journal)?;
        let question = Question {
            stage: Stage::Reference,
            input: input.into(),
            output: output.clone(),
            repeat_for: Duration::ZERO,
        };
        let request = Request::Answer { question, journal: journal.clone() };
        let run = runner.run(&self.job(&request, time)?)?;
        Ok(Question::read_answer(&journal, run.end, time).map(|_| output))
    }

    /// Tries random cases, and keeps telling `on_progress` how many have passed.
    pub fn search(
        &self,
        runner: &mut Runner,
        SearchRequest { seed, search, solution, checker }: SearchRequest,
        mut on_progress: impl FnMut(u64),
    ) -> Result<SearchResult> {
        let journals = tempfile::tempdir_in(runner.file(""))?;
        let step = journals.path().join("step");
        let result = journals.path().join("result");
        let request = Request::Stress {
            seed,
            search,
            step: step.clone(),
            result: result.clone(),
            cache: self.problem.cache(),
            program: solution.map(Path::to_owned),
            checker: checker.cloned(),
        };
        let duration = if let Search::For(duration) = search { duration } else { Duration::ZERO };
        let job = self.job(&request, duration + SPARE_TIME + 4 * self.limits.cpu)?;
        let run = thread::scope(|scope| {
            let running = scope.spawn(|| runner.run(&job));
            while !running.is_finished() {
                if let Some(Progress { passed, .. }) = Journal::read(&step) {
                    on_progress(passed);
                }
                thread::sleep(POLL);
            }
            running.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })?;
        self.search_result(Journal::read(&step), Journal::read(&result), run)
    }

    fn search_result(
        &self,
        last_step: Option<Progress>,
        result: Option<Progress>,
        run: Run,
    ) -> Result<SearchResult> {
        // A step is given an outcome only when it hangs.
        let has_hung = last_step.as_ref().is_some_and(|step| step.outcome.is_some());
        let was_cut_short = has_hung || result.is_none() || run.end != End::SUCCESS;
        let Some(case) = result.or(last_step) else {
            bail!(
                "{} ran no random cases; it needs the line `testkit::tests!(spec, ...)`\n{}",
                display::path(&self.problem.spec()),
                String::from_utf8_lossy(&run.stderr)
            );
        };
        match &case.outcome {
            Some(Outcome::Unfinished) => bail!(unfinished(self.problem)),
            Some(Outcome::Printed(line)) => bail!(
                "the solution or its spec printed \"{line:.60}\" with `print!` or `println!`, which \
                 a spec cannot compare; use `writeln!(io, ...)`, or `eprintln!` to debug"
            ),
            _ => Ok(SearchResult { case, was_cut_short, run }),
        }
    }

    fn job(&self, request: &Request, time: Duration) -> Result<Job> {
        let limits = Limits::new(time, (self.limits.memory_kib >> 10) + SPARE_MEMORY_MB);
        let mut job = Job::new(&*self.program, limits);
        job.arguments = ["--exact", TEST, "--nocapture"].map(Into::into).into();
        job.environment = vec![
            ("CARGO_MANIFEST_DIR".into(), self.problem.folder.clone().into()),
            request.to_variable()?,
        ];
        Ok(job)
    }
}

/// Runs the spec's benchmark with criterion's `arguments`. It leaves the worst cases in `folder`.
pub fn run_benchmark(
    problem: &Problem,
    arguments: &[OsString],
    folder: &Path,
) -> Result<Vec<WorstCase>, Error> {
    let benchmark = build_with_spec(problem, Target::Benchmark)?;
    fs::remove_dir_all(folder).ok();
    files::create_folder(folder)?;
    let request = Request::Survey { folder: folder.into(), hurry: arguments.is_empty() };
    let status = Command::new(&*benchmark)
        .arg("--bench")
        .args(arguments)
        .envs([request.to_variable()?])
        .env("CARGO_MANIFEST_DIR", &problem.folder)
        .env("CARGO_TARGET_DIR", problem.workspace.target())
        .env("CARGO_PKG_NAME", &problem.name)
        // Our temporary folder is cleared away even after Ctrl-C.
        .env("TMPDIR", tempfile::env::temp_dir())
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()
        .context("cannot start the benchmark")?;
    let survey = Journal::read(&folder.join(Survey::FILE))
        .with_context(|| format!("the benchmark ended early ({status}); its message is above"))?;
    Ok(worst_cases_in(survey, problem)?)
}

fn worst_cases_in(survey: Survey, problem: &Problem) -> Result<Vec<WorstCase>> {
    match survey {
        Survey::Unfinished => bail!(unfinished(problem)),
        Survey::Broke(message) => bail!("the spec of {} {message}", problem.name),
        Survey::Cases(cases) if cases.is_empty() => {
            bail!("add a `.worst_case(name, make)` to {}", display::path(&problem.spec()))
        }
        Survey::Cases(cases) => Ok(cases),
    }
}

fn build_with_spec(problem: &Problem, target: Target) -> Result<Program, Error> {
    let mut built = cargo::build_target(problem, target);
    if let Err(Error::DoesNotCompile(CompileError(errors))) = &mut built
        && files::read_text(&problem.solution()).is_ok_and(|source| source.contains("crate::"))
    {
        *errors += "note: in a spec the solution is a module, so it must say `super::` or `self::` \
                    for `crate::`\n";
    }
    built
}

fn unfinished(problem: &Problem) -> String {
    format!("the spec is unfinished: replace each todo!() in {}", display::path(&problem.spec()))
}
