//! The programs of a stress test, and one input put through them.

use super::blame::{Cause, Failure, Suspect, has_thread_out_of_depth, is_out_of_resources};
use super::rejections::Rejection;
use super::setup::{Inputs, Setup};
use crate::helper_program::{self, build, write};
use crate::input_rules::InputRules;
use crate::judging::ProblemJudge;
use crate::spec_process::SpecProcess;
use crate::validator::Validation;
use anyhow::{Context, Result};
use judge::{End, Run, Runner};
use problem::{Assurance, Case, read_text};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use workspace::cargo::BuiltSolution;
use workspace::helpers::{self, Role};
use workspace::{Error, Problem, Runnable, Solution};

pub struct Programs<'a> {
    pub problem: &'a Problem,
    pub setup: &'a Setup,
    pub rules: &'a InputRules,
    pub solution: BuiltSolution<Runnable>,
    pub judge: ProblemJudge,
    pub spec: Option<SpecProcess<'a>>,
    generator: Option<Runnable>,
    brute: Option<Runnable>,
}

/// How long each program gets on one input.
#[derive(Clone, Copy)]
pub struct Timeouts {
    pub solution: Duration,
    /// For the solution, on an input that the brute force has given up on.
    pub solution_beyond_brute: Duration,
    /// If this is given, a brute force that needs more is left out. If not, it is to blame.
    pub brute: Option<Duration>,
}

pub enum Trial {
    Passed(Pass),
    Failed(Failure),
    /// Neither the brute force nor the solution was run.
    Rejected(Rejection),
}

pub struct Pass {
    pub assurance: Assurance,
    /// The CPU time of the brute force, or zero if there is none. `None` if it could not keep up.
    pub brute_time: Option<Duration>,
    pub output: Vec<u8>,
}

/// A run of the brute force.
pub struct BruteRun {
    pub run: Run,
    /// The file that it has answered in.
    pub answer: PathBuf,
}

impl<'a> Programs<'a> {
    /// Builds everything.
    pub fn new(
        solution: &'a Solution,
        setup: &'a Setup,
        rules: &'a InputRules,
    ) -> Result<Self, Error> {
        let problem = &solution.problem;
        let built = helpers::build_any_solution(solution)?;
        let mut generator = None;
        let mut spec = None;
        match &setup.inputs {
            Inputs::Shape => {}
            Inputs::Generator(file) => generator = Some(build(problem, Role::Generator, file)?),
            Inputs::Spec => spec = Some(SpecProcess::build(problem, setup.settings.limits)?),
        }
        let brute =
            setup.brute.as_ref().map(|file| build(problem, Role::Brute, file)).transpose()?;
        let mut judge = ProblemJudge::new(problem, &setup.settings)?;
        if !setup.has_answers() {
            judge = judge.with_output_as_answer();
        }
        Ok(Self { problem, setup, rules, solution: built, judge, spec, generator, brute })
    }

    pub fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub fn full_timeouts(&self) -> Timeouts {
        let time_limit = self.setup.settings.limits.cpu;
        Timeouts { solution: time_limit, solution_beyond_brute: time_limit, brute: None }
    }

    /// The generator's input for this seed.
    pub fn generate(&self, runner: &mut Runner, seed: u64) -> Result<Result<Vec<u8>, Failure>> {
        let generator = self.generator.as_ref().context("there is no generator")?;
        let (input, run) = helper_program::generate(generator, &self.setup.settings, runner, seed)?;
        if run.end == End::SUCCESS && !input.trim_ascii().is_empty() {
            return Ok(Ok(input));
        }
        let cause = Cause::Ended(run);
        Ok(Err(Failure { suspect: Suspect::Generator, input, expected: None, cause }))
    }

    /// The end of this input's trial, if it does not get past the validator.
    pub fn validate(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Trial>> {
        let Some(validator) = &self.rules.validator else { return Ok(None) };
        Ok(match validator.validate(runner, input)? {
            Validation::Accepted => None,
            Validation::Rejected(message) => {
                Some(Trial::Rejected(Rejection { input: input.into(), message }))
            }
            Validation::Broke(run) => Some(Trial::Failed(Failure {
                suspect: Suspect::Validator,
                input: input.into(),
                expected: None,
                cause: Cause::Ended(run),
            })),
        })
    }

    /// Validates the input, gets the answer from the brute force, and judges the solution by it.
    pub fn trial(&self, runner: &mut Runner, input: &[u8], timeouts: Timeouts) -> Result<Trial> {
        if let Some(stopped) = self.validate(runner, input)? {
            return Ok(stopped);
        }
        let mut case = Case { input: write(runner, "case.in", input)?, ..Case::default() };
        let mut brute_time = Some(Duration::ZERO);
        if let Some(BruteRun { run, answer }) =
            self.ask_brute(runner, &case.input, timeouts.brute)?
        {
            if run.end == End::SUCCESS && !has_thread_out_of_depth(&run.stderr) {
                case.expected = Some(answer);
                brute_time = Some(run.usage.cpu);
            } else if timeouts.brute.is_some() && is_out_of_resources(&run.end, &run.stderr) {
                brute_time = None;
            } else {
                let failure = Failure {
                    suspect: Suspect::Brute,
                    input: input.into(),
                    expected: None,
                    cause: Cause::Ended(run),
                };
                return Ok(Trial::Failed(failure));
            }
        }
        let time = match brute_time {
            Some(_) => timeouts.solution,
            None => timeouts.solution_beyond_brute,
        };
        Ok(match self.judge_solution(runner, input, &case, time)? {
            Trial::Passed(pass) => Trial::Passed(Pass { brute_time, ..pass }),
            other => other,
        })
    }

    /// Judges the solution on a validated input whose answer is known.
    pub fn trial_with_answer(
        &self,
        runner: &mut Runner,
        input: &[u8],
        expected: &[u8],
    ) -> Result<Trial> {
        let case = Case {
            input: write(runner, "case.in", input)?,
            expected: Some(write(runner, "case.out", expected)?),
            ..Case::default()
        };
        self.judge_solution(runner, input, &case, self.full_timeouts().solution)
    }

    /// Validates the input, and runs the solution with no answer to compare with.
    pub fn trial_without_brute(
        &self,
        runner: &mut Runner,
        input: &[u8],
        time: Duration,
    ) -> Result<Trial> {
        if let Some(stopped) = self.validate(runner, input)? {
            return Ok(stopped);
        }
        let case = Case { input: write(runner, "case.in", input)?, ..Case::default() };
        Ok(match self.judge_solution(runner, input, &case, time)? {
            Trial::Passed(pass) => Trial::Passed(Pass { brute_time: None, ..pass }),
            other => other,
        })
    }

    /// `case` holds the `input` as a file.
    fn judge_solution(
        &self,
        runner: &mut Runner,
        input: &[u8],
        case: &Case,
        time: Duration,
    ) -> Result<Trial> {
        let report = self.judge.judge_within(time, runner, &self.solution.program.command, case)?;
        if !report.finding.is_failure() {
            let assurance = report.assurance(&self.setup.settings);
            let brute_time = Some(Duration::ZERO);
            // What a tester prints is no answer of the solution's.
            let output =
                if self.setup.settings.is_interactive { Vec::new() } else { report.output };
            return Ok(Trial::Passed(Pass { assurance, brute_time, output }));
        }
        Ok(Trial::Failed(Failure {
            suspect: Suspect::for_verdict(report.finding.verdict()),
            input: input.into(),
            expected: case.expected.as_ref().map(|_| report.expected.clone()),
            cause: Cause::Judged(report.into()),
        }))
    }

    /// `None` if there is no brute force. Where the problem names files, it may use those or the
    /// standard streams.
    pub fn ask_brute(
        &self,
        runner: &mut Runner,
        input: &Path,
        time: Option<Duration>,
    ) -> Result<Option<BruteRun>> {
        let Some(brute) = &self.brute else { return Ok(None) };
        let named = &self.setup.settings.files;
        let folder = runner.clean_folder()?;
        if let Some(name) = &named.input {
            fs::write(folder.join(name), read_text(input)?)?;
        }
        let answer = runner.file("case.out");
        let time = time.unwrap_or(helper_program::time_limit(&self.setup.settings));
        let mut job = helper_program::job(brute, time);
        job.stdin = Some(input.into());
        job.stdout = Some(answer.clone().into());
        let run = runner.run(&job)?;
        if let Some(name) = &named.output
            && folder.join(name).exists()
        {
            fs::rename(folder.join(name), &answer)?;
        }
        Ok(Some(BruteRun { run, answer }))
    }
}
