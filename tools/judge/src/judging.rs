//! Takes a case from running the solution to a verdict.

use crate::dialogue::{Dialogue, Recording};
use crate::jury::{Evidence, Feedback, Juror, Role};
use crate::text::Text;
use crate::{Case, Doubt, End, Error, Finding, Job, Limits, NamedFiles, Report, Run, Runner};
use crate::{Settings, Workshop, cannot};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

/// An ICPC validator that asks for more than this is taken to be broken.
const MOST_PASSES: usize = 100;

/// Judges solutions of one problem.
pub struct Judge {
    settings: Settings,
    checker: Option<Juror>,
    interactor: Option<Juror>,
    is_unaided: bool,
}

/// A case's file as a judge would have it, and where programs can read that.
struct Exhibit {
    text: Vec<u8>,
    path: PathBuf,
}

impl Judge {
    /// Builds the problem's checker and interactor, if it has them.
    pub fn new(settings: &Settings, workshop: &Workshop) -> Result<Self, Error> {
        let prepare = |role, source: Option<&PathBuf>| {
            source.map(|source| Juror::prepare(role, source, settings, workshop)).transpose()
        };
        Ok(Self {
            checker: prepare(Role::Checker, settings.checker.as_ref())?,
            interactor: prepare(Role::Interactor, settings.interactor.as_ref())?,
            settings: settings.clone(),
            is_unaided: false,
        })
    }

    /// Where a case has no expected output, the checker is to get the solution's own in its place.
    /// It can then tell whether that is valid, but not whether it is the best.
    #[must_use]
    pub fn unaided(self) -> Self {
        Self { is_unaided: true, ..self }
    }

    /// Runs `solution` on a case.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Path,
        case: &Case,
    ) -> Result<Report, Error> {
        self.judge_within(self.settings.limits.cpu, runner, solution, case)
    }

    /// The same with at most `time`, where the problem's own limit would be too long to wait for.
    pub fn judge_within(
        &self,
        time: Duration,
        runner: &mut Runner,
        solution: &Path,
        case: &Case,
    ) -> Result<Report, Error> {
        let own = self.settings.limits;
        let Limits { cpu, wall, .. } = Limits::new(time.min(own.cpu), 0);
        let mut limits = Limits { cpu, wall, ..own };
        if self.settings.is_interactive && self.interactor.is_none() {
            return Ok(Report::new(Finding::Unchecked(Doubt::Transcript), Run::NONE, limits));
        }
        let is_answer =
            |file: &&PathBuf| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("ans"));
        let expected =
            case.rival.as_ref().filter(is_answer).filter(|_| self.settings.has_validator());
        let expected = expected.or(case.expected.as_ref());
        let expected =
            expected.map(|file| self.exhibit(file, runner.file("answer"))).transpose()?;
        let input = self.exhibit(&case.input, runner.file("input"))?.path;
        let room = 2 * expected.as_ref().map_or(0, |expected| expected.text.len() as u64);
        limits = Limits { output_bytes: limits.output_bytes.max(room), ..limits };
        // Programs run in another folder.
        let job = Job::new(absolute(solution)?, limits);

        let mut report = self.passes(runner, &job, input, expected.as_ref())?;
        report.expected = expected.map(|expected| expected.text).unwrap_or_default();
        Ok(report)
    }

    /// Judges an output that was made some other way, such as in this process.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<Finding, Error> {
        let Some(checker) = &self.checker else { return Ok(self.compare(expected, output)) };
        let paths = ["input", "output", "answer"].map(|name| runner.file(name));
        paths
            .iter()
            .zip([input, output, expected])
            .try_for_each(|(to, text)| crate::write(to, text))?;
        let ([input, output, answer], feedback) = (&paths, Feedback::of(runner));
        feedback.clear()?;
        let finding =
            self.consult(checker, runner, &Evidence { input, output, answer: Some(answer) })?;
        Ok(if finding.is_failure() || feedback.next_pass().is_none() {
            finding
        } else {
            broken_validator("asks for another pass, which is not supported for an output alone")
        })
    }

    /// `spare` is where it goes if the file itself is not clean.
    fn exhibit(&self, file: &Path, spare: PathBuf) -> Result<Exhibit, Error> {
        let Text { bytes, is_as_saved } = Text::read(file, self.settings.comparison.layout)?;
        if !is_as_saved {
            crate::write(&spare, &bytes)?;
        }
        Ok(Exhibit { text: bytes, path: if is_as_saved { absolute(file)? } else { spare } })
    }

    /// Runs the solution once, and again for as long as a validator asks. The figures are the worst.
    fn passes(
        &self,
        runner: &mut Runner,
        job: &Job,
        mut input: PathBuf,
        expected: Option<&Exhibit>,
    ) -> Result<Report, Error> {
        let (feedback, output) = (Feedback::of(runner), runner.file("output"));
        if self.settings.has_validator() {
            feedback.clear()?;
        }
        let (answer, mut usage) = (expected.map(|it| it.path.as_path()), Run::NONE.usage);
        for pass in 1..=MOST_PASSES {
            let evidence = Evidence { input: &input, output: &output, answer };
            let mut report = match &self.interactor {
                Some(interactor) => self.judge_dialogue(runner, job, interactor, &evidence)?,
                None => self.judge_output(runner, job, &evidence, expected)?,
            };
            usage = usage.max(report.run.usage);
            (report.run.usage, report.pass) = (usage, pass);
            let goes_on = self.settings.has_validator() && !report.finding.is_failure();
            let Some(next) = goes_on.then(|| feedback.next_pass()).flatten() else {
                return Ok(report);
            };
            input = runner.file("next-pass");
            crate::write(&input, &next)?;
        }
        let finding = broken_validator(&format!("asks for over {MOST_PASSES} passes"));
        Ok(Report::new(finding, Run::NONE, job.limits))
    }

    fn judge_output(
        &self,
        runner: &mut Runner,
        job: &Job,
        evidence: &Evidence,
        expected: Option<&Exhibit>,
    ) -> Result<Report, Error> {
        let NamedFiles { input, output: output_file } = &self.settings.files;
        let (folder, mut job) = (runner.clean_folder()?, job.clone());
        match input.as_ref().map(|name| folder.join(name)) {
            Some(file) => _ = fs::copy(evidence.input, &file).map_err(cannot("write", &file))?,
            None => job.stdin = Some(evidence.input.into()),
        }
        let written = output_file.as_ref().map(|name| folder.join(name));
        match &written {
            Some(file) => job.writes = Some(file.into()),
            None => job.stdout = Some(evidence.output.into()),
        }
        let run = runner.run(&job)?;
        if run.end != End::SUCCESS {
            return Ok(Report::new(Finding::Ended(run.end.clone()), run, job.limits));
        }
        if let Some((file, name)) = written.zip(output_file.clone())
            && !(file.is_file() && fs::rename(file, evidence.output).is_ok())
        {
            return Ok(Report::new(Finding::NoFile(name), run, job.limits));
        }
        let output = crate::read(evidence.output)?;
        let is_silent = output.is_empty() && output_file.is_none();
        let stray_file = is_silent.then(|| file_in(&folder, input.as_deref())).flatten();
        let finding = match (expected, &self.checker) {
            (_, Some(checker)) => self.consult(checker, runner, evidence)?,
            (None, None) => Finding::Unchecked(Doubt::NoExpectedOutput),
            (Some(expected), None) => self.compare(&expected.text, &output),
        };
        Ok(Report { output, stray_file, ..Report::new(finding, run, job.limits) })
    }

    fn judge_dialogue(
        &self,
        runner: &mut Runner,
        job: &Job,
        interactor: &Juror,
        evidence: &Evidence,
    ) -> Result<Report, Error> {
        let partner = match interactor.job(evidence, runner)? {
            Ok(partner) => partner,
            Err(finding) => return Ok(Report::new(finding, Run::NONE, job.limits)),
        };
        let mut converse = |recording| {
            crate::write(evidence.output, b"")?;
            runner.clean_folder()?;
            let dialogue = runner.converse(job, &partner, recording)?;
            self.weigh(runner, dialogue, interactor, evidence, job.limits)
        };
        let mut report = converse(Recording::IfShort)?;
        let is_unheard =
            report.dialogue.as_ref().is_some_and(|said| said.last_lines.is_empty() && said.is_long);
        if is_unheard && report.finding.is_failure() && report.run.end != End::CpuLimit {
            // This is only for the transcript, which is of use if the failure is the same.
            let again = converse(Recording::Always)?;
            if again.finding.verdict() == report.finding.verdict() {
                report.dialogue = again.dialogue;
            }
        }
        Ok(report)
    }

    /// Says whose fault a dialogue's end is.
    fn weigh(
        &self,
        runner: &mut Runner,
        dialogue: Dialogue,
        interactor: &Juror,
        evidence: &Evidence,
        limits: Limits,
    ) -> Result<Report, Error> {
        let run = dialogue.solution;
        // Once the solution has failed, a complaint about its silence is only a consequence.
        // But if it merely waited, and the interactor never ends, it waited for the interactor.
        let hung = run.end == End::WallLimit
            && matches!(dialogue.interactor.end, End::CpuLimit | End::WallLimit);
        let opinion_counts = run.end == End::SUCCESS || dialogue.interactor_ended_first || hung;
        let finding = match (interactor.finding(dialogue.interactor, runner), &self.checker) {
            (opinion, _) if opinion.is_failure() && opinion_counts => opinion,
            _ if run.end != End::SUCCESS => Finding::Ended(run.end.clone()),
            (opinion, Some(checker)) => match self.consult(checker, runner, evidence)? {
                Finding::Accepted => opinion,
                second => second,
            },
            (opinion, None) => opinion,
        };
        Ok(Report { dialogue: Some(dialogue.transcript), ..Report::new(finding, run, limits) })
    }

    fn compare(&self, expected: &[u8], output: &[u8]) -> Finding {
        let Settings { comparison, has_many_answers, .. } = self.settings;
        match comparison.difference(expected, output) {
            None => Finding::Accepted,
            Some(_) if has_many_answers => Finding::Unchecked(Doubt::ManyAnswers),
            Some(at) => Finding::Differs(at, comparison),
        }
    }

    fn consult(
        &self,
        checker: &Juror,
        runner: &mut Runner,
        evidence: &Evidence,
    ) -> Result<Finding, Error> {
        let answer = evidence.answer.or(self.is_unaided.then_some(evidence.output));
        if answer.is_none() {
            return Ok(Finding::Unchecked(Doubt::NoExpectedOutput));
        }
        let stdout = runner.file("remarks");
        let job = match checker.job(&Evidence { answer, ..*evidence }, runner)? {
            Ok(job) => Job { stdout: Some(stdout.clone().into()), ..job },
            Err(finding) => return Ok(finding),
        };
        let mut run = runner.run(&job)?;
        // Neither protocol gives it a meaning, but it is where a quick script explains itself.
        run.stderr.extend(crate::read(&stdout)?);
        Ok(checker.finding(run, runner))
    }
}

fn broken_validator(how: &str) -> Finding {
    Finding::JuryFailed { how: format!("the validator {how}"), message: Vec::new() }
}

/// The name of any file in `folder` but the `known` one.
fn file_in(folder: &Path, known: Option<&str>) -> Option<String> {
    let mut names =
        fs::read_dir(folder).ok()?.flatten().flat_map(|it| it.file_name().into_string());
    names.find(|name| Some(name.as_str()) != known)
}

fn absolute(path: &Path) -> Result<PathBuf, Error> {
    path::absolute(path).map_err(cannot("find", path))
}
