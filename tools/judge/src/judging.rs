//! Takes a case from running the solution to a verdict.

use crate::dialogue::Dialogue;
use crate::files;
use crate::job::{Job, Run, Usage};
use crate::jury::{Jury, JuryProgram};
use crate::recorder::Recording;
use crate::report::{Doubt, Finding, Report};
use crate::runner::Runner;
use crate::tester;
use problem::checker::{self, CaseFiles, FeedbackFolder, JuryRole, Score};
use problem::helper::CommandLine;
use problem::{Assurance, Case, End, Error, Limits, Settings, Text, cannot};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// An ICPC validator that asks for more passes than this is taken to be broken.
const MAX_PASSES: usize = 100;

/// Judges solutions of one problem.
pub struct Judge {
    settings: Settings,
    checker: Option<JuryProgram>,
    interactor: Option<JuryProgram>,
    tester: Option<JuryProgram>,
    uses_output_as_answer: bool,
}

/// A case's file as a judge would have it: decoded, and with plain line ends.
struct CleanFile {
    text: Vec<u8>,
    /// Where programs can read that text.
    path: PathBuf,
}

impl Judge {
    pub fn new(settings: &Settings, jury: Jury) -> Self {
        let in_role = |role| move |program| JuryProgram { role, program };
        Self {
            checker: jury.checker.map(in_role(JuryRole::Checker)),
            interactor: jury.interactor.map(in_role(JuryRole::Interactor)),
            tester: jury.tester.map(in_role(JuryRole::Tester)),
            settings: settings.clone(),
            uses_output_as_answer: false,
        }
    }

    /// For a case with no expected output, gives the checker the solution's output as the answer.
    /// The checker can then tell whether the output is valid, but not whether it is the best.
    #[must_use]
    pub fn with_output_as_answer(self) -> Self {
        Self { uses_output_as_answer: true, ..self }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Runs `solution` on a case.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &CommandLine,
        case: &Case,
    ) -> Result<Report, Error> {
        self.judge_within(self.settings.limits.cpu, runner, solution, case)
    }

    /// Like [`Self::judge`], but with `time` as the time limit if that is shorter.
    pub fn judge_within(
        &self,
        time: Duration,
        runner: &mut Runner,
        solution: &CommandLine,
        case: &Case,
    ) -> Result<Report, Error> {
        let Limits { cpu, wall, .. } = Limits::new(time.min(self.settings.limits.cpu), 0);
        let mut limits = Limits { cpu, wall, ..self.settings.limits };
        if self.settings.is_interactive && !self.settings.has_dialogue_partner() {
            let report = Report::new(Finding::Unchecked(Doubt::Transcript), Run::NONE, limits);
            return Ok(Report { is_measured: false, ..report });
        }

        let mut expected = None;
        if let Some(file) = self.expected_file(case) {
            let answer = self.clean_file(file, runner.file("answer"))?;
            limits.output_bytes = limits.output_bytes.max(2 * answer.text.len() as u64);
            expected = Some(answer);
        }
        let input = self.clean_file(&case.input, runner.file("input"))?.path;
        // A solution in Python is not forked, because a judge counts the time that it takes to start.
        let job = Job { python_script: None, ..Job::of(solution.clone(), limits) };

        let mut report = self.judge_all_passes(runner, &job, input, expected.as_ref())?;
        if let Some(expected) = expected {
            report.expected = expected.text;
        }
        Ok(report)
    }

    /// Judges an output that the caller already has, without running a solution.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<Finding, Error> {
        let Some(checker) = &self.checker else { return Ok(self.compare(expected, output)) };
        let answer = runner.file("answer");
        let case = CaseFiles {
            input: &runner.file("input"),
            output: &runner.file("output"),
            answer: Some(&answer),
        };
        files::write(case.input, input)?;
        files::write(case.output, output)?;
        files::write(&answer, expected)?;
        let feedback = FeedbackFolder::inside(runner.scratch());
        feedback.clear()?;

        let finding = self.run_checker(checker, runner, case)?;
        if !finding.is_failure() && feedback.take_next_pass().is_some() {
            return Ok(jury_failure(checker::NO_FURTHER_PASS.into()));
        }
        Ok(finding)
    }

    /// An ICPC validator gets a case's `.ans` file, even if there is a `.out` file too.
    fn expected_file<'a>(&self, case: &'a Case) -> Option<&'a Path> {
        if self.settings.has_output_validator()
            && let Some(other) = &case.other_expected
            && other.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ans"))
        {
            return Some(other);
        }
        case.expected.as_deref()
    }

    /// Reads a case's file. If cleaning changes the text, the result is written to `copy`.
    fn clean_file(&self, file: &Path, copy: PathBuf) -> Result<CleanFile, Error> {
        let Text { bytes, is_as_saved } = Text::read(file, self.settings.comparison.layout)?;
        if is_as_saved {
            return Ok(CleanFile { text: bytes, path: files::absolute(file)? });
        }
        files::write(&copy, &bytes)?;
        Ok(CleanFile { text: bytes, path: copy })
    }

    /// Runs the solution once, and again for as long as an ICPC validator asks for another pass.
    /// The report has the highest time and memory of any pass.
    fn judge_all_passes(
        &self,
        runner: &mut Runner,
        job: &Job,
        mut input: PathBuf,
        expected: Option<&CleanFile>,
    ) -> Result<Report, Error> {
        let feedback = FeedbackFolder::inside(runner.scratch());
        if self.settings.has_output_validator() {
            feedback.clear()?;
        }
        let output = runner.file("output");
        let answer = expected.map(|file| file.path.as_path());
        let mut usage = Usage::default();
        for pass in 1..=MAX_PASSES {
            let case = CaseFiles { input: &input, output: &output, answer };
            let mut report = match (&self.tester, &self.interactor) {
                (Some(tester), _) => tester::judge(runner, &self.settings, job, tester, case)?,
                (None, Some(interactor)) => self.judge_dialogue(runner, job, interactor, case)?,
                (None, None) => self.judge_output(runner, job, case, expected)?,
            };
            usage = usage.max(report.run.usage);
            report.run.usage = usage;
            report.pass = pass;
            if !self.settings.has_output_validator() || report.finding.is_failure() {
                return Ok(report);
            }
            let Some(next_input) = feedback.take_next_pass() else { return Ok(report) };
            input = runner.file("next-pass");
            files::write(&input, &next_input)?;
        }
        let finding = jury_failure(format!("the validator asks for over {MAX_PASSES} passes"));
        Ok(Report::new(finding, Run::NONE, job.limits))
    }

    /// One pass of a problem that is not interactive.
    fn judge_output(
        &self,
        runner: &mut Runner,
        job: &Job,
        case: CaseFiles,
        expected: Option<&CleanFile>,
    ) -> Result<Report, Error> {
        let names = &self.settings.files;
        let folder = runner.clean_folder()?;
        let run = runner.run(&self.with_input_and_output(job, case, &folder)?)?;
        if run.end != End::SUCCESS {
            return Ok(Report::new(Finding::Ended(run.end.clone()), run, job.limits));
        }
        if let Some(name) = &names.output {
            let written = folder.join(name);
            if !written.is_file() || fs::rename(written, case.output).is_err() {
                return Ok(Report::new(Finding::NoFile(name.clone()), run, job.limits));
            }
        }

        let output = files::read(case.output)?;
        let mut stray_file = None;
        if output.is_empty() && names.output.is_none() {
            stray_file = other_file_in(&folder, names.input.as_deref());
        }
        let finding = match (&self.checker, expected) {
            (Some(checker), _) => self.run_checker(checker, runner, case)?,
            (None, Some(expected)) => self.compare(&expected.text, &output),
            (None, None) => Finding::Unchecked(Doubt::NoExpectedOutput),
        };
        Ok(Report { output, stray_file, ..Report::new(finding, run, job.limits) })
    }

    /// Connects a job to the case: by stdin and stdout, or by the files that the problem names.
    fn with_input_and_output(
        &self,
        job: &Job,
        case: CaseFiles,
        working_folder: &Path,
    ) -> Result<Job, Error> {
        let mut job = job.clone();
        match &self.settings.files.input {
            Some(name) => {
                let file = working_folder.join(name);
                fs::copy(case.input, &file).map_err(cannot("write", &file))?;
            }
            None => job.stdin = Some(case.input.into()),
        }
        match &self.settings.files.output {
            Some(name) => job.writes = Some(working_folder.join(name).into()),
            None => job.stdout = Some(case.output.into()),
        }
        Ok(job)
    }

    /// One pass of an interactive problem.
    fn judge_dialogue(
        &self,
        runner: &mut Runner,
        job: &Job,
        interactor: &JuryProgram,
        case: CaseFiles,
    ) -> Result<Report, Error> {
        let interactor_job = match interactor.job(&self.settings, case, runner.scratch())? {
            Ok(interactor_job) => interactor_job,
            Err(finding) => return Ok(Report::new(finding, Run::NONE, job.limits)),
        };
        let mut play = |recording| {
            files::write(case.output, b"")?;
            runner.clean_folder()?;
            let dialogue = runner.run_dialogue(job, &interactor_job, recording)?;
            let finding = self.dialogue_finding(runner, &dialogue, interactor, case)?;
            let report = Report::new(finding, dialogue.solution, job.limits);
            Ok(Report { dialogue: Some(dialogue.transcript), ..report })
        };

        let mut report = play(Recording::IfShort)?;
        let is_unrecorded = report.dialogue.as_ref().is_some_and(|transcript| transcript.is_long);
        if is_unrecorded && report.finding.is_failure() && report.run.end != End::CpuLimit {
            // Play it again to get a transcript, which is of use only if the failure is the same.
            let replay = play(Recording::Always)?;
            if replay.finding.verdict() == report.finding.verdict() {
                report.dialogue = replay.dialogue;
            }
        }
        Ok(report)
    }

    /// Decides a dialogue that has ended. Whichever program failed first is to blame.
    fn dialogue_finding(
        &self,
        runner: &mut Runner,
        dialogue: &Dialogue,
        interactor: &JuryProgram,
        case: CaseFiles,
    ) -> Result<Finding, Error> {
        let solution_end = &dialogue.solution.end;
        let by_interactor =
            interactor.finding(&self.settings, &dialogue.interactor, b"", runner.scratch());
        // A solution that ran out of clock time may only have waited for an interactor that hung.
        let interactor_hung =
            *solution_end == End::WallLimit && dialogue.interactor.end.is_out_of_time();
        // If the solution failed first, the interactor's complaint is only a result of that.
        let solution_failed_first =
            *solution_end != End::SUCCESS && !dialogue.interactor_ended_first && !interactor_hung;

        if by_interactor.is_failure() && !solution_failed_first {
            return Ok(by_interactor);
        }
        if *solution_end != End::SUCCESS {
            return Ok(Finding::Ended(solution_end.clone()));
        }
        let Some(checker) = &self.checker else { return Ok(by_interactor) };
        match self.run_checker(checker, runner, case)? {
            // The interactor may have given a score, which must not be lost.
            Finding::Accepted => Ok(by_interactor),
            by_checker => Ok(by_checker),
        }
    }

    fn compare(&self, expected: &[u8], output: &[u8]) -> Finding {
        match Assurance::by_comparison(&self.settings, expected, output) {
            Ok(Assurance::Unchecked) => Finding::Unchecked(Doubt::ManyAnswers),
            Ok(_) => Finding::Accepted,
            Err(difference) => Finding::Differs(difference, self.settings.comparison),
        }
    }

    fn run_checker(
        &self,
        checker: &JuryProgram,
        runner: &mut Runner,
        case: CaseFiles,
    ) -> Result<Finding, Error> {
        // The checker that follows an interactor is an ordinary one.
        let is_scorer = self.settings.ignores_answers() && self.interactor.is_none();
        if case.answer.is_some() || self.uses_output_as_answer || is_scorer {
            let answer = case.answer.unwrap_or(case.output);
            return self.ask_checker(checker, runner, CaseFiles { answer: Some(answer), ..case });
        }
        let no_answer = Finding::Unchecked(Doubt::NoExpectedOutput);
        if !self.settings.needs_no_answers() {
            return Ok(no_answer);
        }

        // The checker may or may not read the answer. It is believed only if that makes no difference.
        let nonsense = runner.file("nonsense");
        files::write(&nonsense, b"?\n")?;
        let mut ask =
            |answer| self.ask_checker(checker, runner, CaseFiles { answer: Some(answer), ..case });
        let (finding, other) = (ask(case.output)?, ask(&nonsense)?);
        Ok(match finding {
            _ if finding.verdict() != other.verdict() || finding.points() != other.points() => {
                no_answer
            }
            // Even so, the true answer might be better than this output.
            Finding::Accepted => Finding::Scored {
                score: Score { points: 1.0, is_partial: false },
                message: Vec::new(),
            },
            finding => finding,
        })
    }

    fn ask_checker(
        &self,
        checker: &JuryProgram,
        runner: &mut Runner,
        case: CaseFiles,
    ) -> Result<Finding, Error> {
        let stdout = runner.file("checker-stdout");
        let job = match checker.job(&self.settings, case, runner.scratch())? {
            Ok(job) => Job { stdout: Some(stdout.clone().into()), ..job },
            Err(finding) => return Ok(finding),
        };
        let run = runner.run(&job)?;
        Ok(checker.finding(&self.settings, &run, &files::read(&stdout)?, runner.scratch()))
    }
}

fn jury_failure(how: String) -> Finding {
    Finding::JuryFailed { how, message: Vec::new() }
}

/// The name of any file in `folder` other than the `known` one.
fn other_file_in(folder: &Path, known: Option<&str>) -> Option<String> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.find(|name| Some(name.as_str()) != known)
}
