//! The programs of a stress test, and one input put through them.

use super::STEM;
use super::trust::{self, Mistake};
use crate::cargo::{self, CompileError, Program};
use crate::parts::{self, Part};
use crate::wording;
use crate::workspace::{Problem, Solution, testdata};
use anyhow::{Context, Result};
use judge::{
    Case, End, Finding, Job, Judge, Limits, Report, Run, Runner, Settings, Verdict, Workshop,
};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, slice};

/// A generator or a brute force gets this much memory, and three times the solution's time or this.
const MEMORY_MB: u64 = 2048;
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// What Rust, Python and C++ say when they are refused memory.
const OUT_OF_MEMORY: [&str; 5] =
    ["memory allocation of", "capacity overflow", "MemoryError", "bad_alloc", "length_error"];

/// The files that the command line names.
#[derive(Default)]
pub struct Choices {
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    /// Make the inputs from the shape, even if there is a generator.
    pub is_by_shape: bool,
}

impl Choices {
    /// Fills in the problem's own files. One that is named may be in its folder too.
    pub fn complete(self, problem: &Problem, settings: &Settings) -> Result<Self> {
        let locate = |named: Option<PathBuf>, part| {
            let Some(named) = named else { return parts::find(problem, part) };
            let found = [named.clone(), problem.folder.join(&named)]
                .into_iter()
                .find(|file| file.is_file());
            found.map(Some).with_context(|| format!("there is no file {}", wording::path(&named)))
        };
        problem.ensure_playable(settings)?;
        let generator =
            if self.is_by_shape { None } else { locate(self.generator, Part::Generator)? };
        let brute = locate(self.brute, Part::Brute)?.filter(|_| !settings.is_interactive);
        Ok(Self { generator, brute, ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspect {
    Generator,
    Brute,
    /// The checker or the interactor.
    Jury,
    Solution,
}

pub struct Failure {
    pub suspect: Suspect,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub cause: Cause,
}

pub enum Cause {
    Judged(Box<Report>),
    /// Of a generator or a brute force.
    Ran(Run),
}

impl Failure {
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.cause {
            Cause::Judged(report) => Some(report.finding.verdict()),
            Cause::Ran(_) => None,
        }
    }

    pub fn is_hang(&self) -> bool {
        let run = match &self.cause {
            Cause::Judged(report) => &report.run,
            Cause::Ran(run) => run,
        };
        matches!(run.end, End::CpuLimit | End::WallLimit)
    }
}

/// How sure it is that an answer which did not fail is right.
pub(super) enum Assurance {
    Full,
    /// A whole number differs, within the tolerance.
    Tolerated,
    Scored,
    Unchecked,
}

pub(super) enum Trial {
    Passed {
        assurance: Assurance,
        /// `None` if the brute force could not keep up.
        effort: Option<Duration>,
        output: Vec<u8>,
    },
    Failed(Failure),
}

/// How long each program gets.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub solution: Duration,
    /// If this is given, a brute force that needs more is left out. If not, it is to blame.
    pub brute: Option<Duration>,
}

pub struct Lab<'a> {
    problem: &'a Problem,
    pub(super) settings: &'a Settings,
    solution: Program,
    judge: Judge,
    generator: Option<Job>,
    brute: Option<Job>,
}

impl<'a> Lab<'a> {
    /// Builds everything. Also returns the compiler's new warnings about the solution.
    pub fn prepare(
        solution: &'a Solution,
        settings: &'a Settings,
        choices: &Choices,
    ) -> Result<(Self, String)> {
        let (problem, build) =
            (&solution.problem, cargo::build_solutions(slice::from_ref(solution))?);
        let (solution, warnings) = build.solution(problem)?;
        let limits = Limits::new(LEAST_PATIENCE.max(3 * settings.limits.cpu), MEMORY_MB);
        let prepare = |role: &str, file: &Path| {
            let is_rust = file.extension() == Some("rs".as_ref());
            let workshop = if is_rust {
                build.workshop(problem)?
            } else {
                Workshop::new(problem.cache(), Vec::new())
            };
            // A brute force that overflows must not pass for the truth. A generator may wrap on purpose.
            let workshop = Workshop { checks_overflow: role == "brute", ..workshop };
            workshop.prepare(role, file, limits)?.map_err(|message| {
                let (file, message) = (wording::path(file), String::from_utf8_lossy(&message));
                let message: Vec<_> = message.lines().map(wording::visible).collect();
                anyhow::Error::from(CompileError(format!(
                    "{file} does not compile:\n{}\n",
                    message.join("\n")
                )))
            })
        };
        let generator = choices.generator.as_ref().map(|file| prepare("gen", file)).transpose()?;
        let brute = choices.brute.as_ref().map(|file| prepare("brute", file)).transpose()?;
        let judge = problem.judge(settings)?;
        let judge = if brute.is_none() { judge.unaided() } else { judge };
        Ok((Self { problem, settings, solution, judge, generator, brute }, warnings))
    }

    pub(super) fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub(super) fn full_patience(&self) -> Patience {
        Patience { solution: self.settings.limits.cpu, brute: None }
    }

    pub(super) fn generate(
        &self,
        runner: &mut Runner,
        seed: u64,
    ) -> Result<Result<Vec<u8>, Failure>> {
        let (mut job, file) =
            (self.generator.clone().context("there is no generator")?, runner.file("generated"));
        job.arguments.push(seed.to_string().into());
        let run = runner.run(&Job { stdout: Some(file.clone().into()), ..job })?;
        let input = judge::read_text(&file)?;
        let is_sound = run.end == End::SUCCESS && !input.trim_ascii().is_empty();
        Ok(if is_sound {
            Ok(input)
        } else {
            Err(Failure {
                suspect: Suspect::Generator,
                input,
                expected: None,
                cause: Cause::Ran(run),
            })
        })
    }

    pub(super) fn trial(
        &self,
        runner: &mut Runner,
        input: &[u8],
        patience: Patience,
    ) -> Result<Trial> {
        let mut case = Case { input: runner.file("case.in"), ..Case::default() };
        // Some file systems write a file to disk at once if it is overwritten.
        fs::remove_file(&case.input).ok();
        fs::write(&case.input, input).context("cannot write a case")?;
        let failed = |suspect, expected, cause| {
            Ok(Trial::Failed(Failure { suspect, input: input.into(), expected, cause }))
        };
        let mut effort = Some(Duration::ZERO);
        if let Some((run, answer)) = self.ask_brute(runner, &case.input, patience.brute)? {
            match &run.end {
                &End::SUCCESS => (case.expected, effort) = (Some(answer), Some(run.usage.cpu)),
                _ if patience.brute.is_some() && cannot_keep_up(&run) => effort = None,
                _ => return failed(Suspect::Brute, None, Cause::Ran(run)),
            }
        }
        let report = self.judge.judge_within(patience.solution, runner, &self.solution, &case)?;
        let verdict = report.finding.verdict();
        if !report.finding.is_failure() {
            let assurance = match verdict {
                Verdict::Unchecked => Assurance::Unchecked,
                Verdict::Scored => Assurance::Scored,
                _ if report.tolerated_counts(self.settings).is_some() => Assurance::Tolerated,
                _ => Assurance::Full,
            };
            return Ok(Trial::Passed { assurance, effort, output: report.output });
        }
        let suspect =
            if verdict == Verdict::JuryFailed { Suspect::Jury } else { Suspect::Solution };
        failed(
            suspect,
            case.expected.map(|_| report.expected.clone()),
            Cause::Judged(report.into()),
        )
    }

    /// If there is a brute force: its run, and the file that it answered in. Where the problem names
    /// files, it may use those or the streams.
    fn ask_brute(
        &self,
        runner: &mut Runner,
        input: &Path,
        time: Option<Duration>,
    ) -> Result<Option<(Run, PathBuf)>> {
        let Some(brute) = self.brute.clone() else { return Ok(None) };
        let (folder, answer, files) =
            (runner.clean_folder()?, runner.file("case.out"), &self.settings.files);
        if let Some(name) = &files.input {
            fs::write(folder.join(name), judge::read_text(input)?)?;
        }
        let limits = time.map_or(brute.limits, |time| Limits::new(time, MEMORY_MB));
        let run = runner.run(&Job {
            stdin: Some(input.into()),
            stdout: Some(answer.clone().into()),
            limits,
            ..brute
        })?;
        if let Some(written) =
            files.output.as_ref().map(|name| folder.join(name)).filter(|it| it.exists())
        {
            fs::rename(written, &answer)?;
        }
        Ok(Some((run, answer)))
    }

    pub fn brutes_mistake(&self, runner: &mut Runner) -> Result<Option<Mistake>> {
        trust::first_mistake(self.problem, &self.judge, runner, |runner, _, input, time| {
            let answered = self.ask_brute(runner, input, Some(time))?;
            Ok(answered.filter(|(run, _)| run.end == End::SUCCESS).map(|(_, answer)| answer))
        })
    }

    /// `right` is an input with an output that has passed. `test` asks a checker only where there is
    /// an expected output, so a case gets an empty one if the checker is seen to need none.
    /// Also returns whether it has one.
    pub fn save(
        &self,
        runner: &mut Runner,
        failure: &Failure,
        right: Option<&(Vec<u8>, Vec<u8>)>,
    ) -> Result<(testdata::Saved, bool)> {
        let mut expected = failure.expected.as_deref();
        if expected.is_none() && self.settings.checker.is_some() {
            let saved = testdata::find(self.problem)?.cases.into_iter().find_map(|case| {
                judge::read_text(&case.input)
                    .ok()
                    .zip(judge::read_text(&case.expected?).ok().filter(|it| !it.is_empty()))
            });
            if let Some((input, output)) = right.or(saved.as_ref())
                && self.judge.check(runner, input, b"", output)? == Finding::Accepted
            {
                expected = Some(b"");
            }
        }
        Ok((testdata::save_once(self.problem, STEM, &failure.input, expected)?, expected.is_some()))
    }
}

fn cannot_keep_up(run: &Run) -> bool {
    let stderr = String::from_utf8_lossy(&run.stderr);
    !matches!(run.end, End::Exited(_) | End::Crashed(_))
        || OUT_OF_MEMORY.iter().any(|words| stderr.contains(words))
}
