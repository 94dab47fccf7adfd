//! Takes a case from running the solution to a verdict.

use crate::jury::{Evidence, Juror, Role};
use crate::{
    Case, Comparison, End, Error, Finding, Job, Limits, Report, Run, Runner, Settings, cannot,
};
use std::fs;
use std::path::{self, Path, PathBuf};

/// Judges solutions of one problem.
pub struct Judge {
    limits: Limits,
    comparison: Comparison,
    checker: Option<Juror>,
    interactor: Option<Juror>,
}

impl Judge {
    /// Builds the problem's checker and interactor, if it has them, into the folder `cache`.
    pub fn new(settings: &Settings, cache: &Path) -> Result<Self, Error> {
        let Settings { limits, comparison, protocol, .. } = *settings;
        let cache = absolute(cache)?;
        let prepare = |role, source: Option<&PathBuf>| {
            source.map(|source| Juror::prepare(role, source, protocol, limits, &cache)).transpose()
        };
        Ok(Self {
            limits,
            comparison,
            checker: prepare(Role::Checker, settings.checker.as_ref())?,
            interactor: prepare(Role::Interactor, settings.interactor.as_ref())?,
        })
    }

    /// The limits for a case: the problem's, with room for twice the expected output.
    fn limits(&self, case: &Case) -> Limits {
        let expected = case.expected.as_ref().and_then(|path| fs::metadata(path).ok());
        let output_bytes = self.limits.output_bytes.max(2 * expected.map_or(0, |file| file.len()));
        Limits { output_bytes, ..self.limits }
    }

    /// Runs `solution` on a case.
    pub fn judge(
        &self,
        runner: &mut Runner,
        solution: &Path,
        case: &Case,
    ) -> Result<Report, Error> {
        // Programs run in another folder.
        let (input, output) = (absolute(&case.input)?, runner.file("output"));
        let answer = case.expected.as_deref().map(absolute).transpose()?;
        let evidence = Evidence { input: &input, output: &output, answer: answer.as_deref() };
        fs::File::open(&input).map_err(cannot("read", &input))?;
        let job = Job::new(absolute(solution)?, self.limits(case));
        match &self.interactor {
            Some(interactor) => self.judge_dialogue(runner, job, interactor, &evidence),
            None => self.judge_output(runner, job, &evidence),
        }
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
        let [input, output, answer] = &paths;
        consult(checker, runner, &Evidence { input, output, answer: Some(answer) })
    }

    fn judge_output(
        &self,
        runner: &mut Runner,
        job: Job,
        evidence: &Evidence,
    ) -> Result<Report, Error> {
        let (stdin, stdout) = (Some(evidence.input.into()), Some(evidence.output.into()));
        let limits = job.limits;
        let run = runner.run(&Job { stdin, stdout, ..job })?;
        let succeeded = run.end == End::SUCCESS;
        let output = if succeeded { crate::read(evidence.output)? } else { Vec::new() };
        let finding = match (evidence.answer, &self.checker) {
            _ if !succeeded => Finding::Ended(run.end.clone()),
            (None, _) => Finding::Unchecked,
            (Some(_), Some(checker)) => consult(checker, runner, evidence)?,
            (Some(answer), None) => self.compare(&crate::read(answer)?, &output),
        };
        Ok(Report { finding, run, limits, output, dialogue: None })
    }

    fn judge_dialogue(
        &self,
        runner: &mut Runner,
        job: Job,
        interactor: &Juror,
        evidence: &Evidence,
    ) -> Result<Report, Error> {
        let limits = job.limits;
        if let Some(finding) = interactor.unusable() {
            return Ok(Report {
                finding,
                run: Run::NONE,
                limits,
                output: Vec::new(),
                dialogue: None,
            });
        }
        crate::write(evidence.output, b"")?;
        let dialogue = runner.converse(job, interactor.job(evidence, runner)?)?;
        let run = dialogue.solution;
        // Once the solution has failed, a complaint about its silence is only a consequence.
        // But if it merely waited, and the interactor never ends, it waited for the interactor.
        let hung = run.end == End::WallLimit
            && matches!(dialogue.interactor.end, End::CpuLimit | End::WallLimit);
        let opinion_counts = run.end == End::SUCCESS || dialogue.interactor_ended_first || hung;
        let finding = match (interactor.finding(dialogue.interactor, runner), &self.checker) {
            (opinion, _) if opinion != Finding::Accepted && opinion_counts => opinion,
            _ if run.end != End::SUCCESS => Finding::Ended(run.end.clone()),
            (_, Some(_)) if evidence.answer.is_none() => Finding::Unchecked,
            (_, Some(checker)) => consult(checker, runner, evidence)?,
            (_, None) => Finding::Accepted,
        };
        Ok(Report { finding, run, limits, output: Vec::new(), dialogue: Some(dialogue.last_lines) })
    }

    fn compare(&self, expected: &[u8], output: &[u8]) -> Finding {
        self.comparison
            .difference(expected, output)
            .map_or(Finding::Accepted, |at| Finding::Differs(at, self.comparison))
    }
}

fn consult(checker: &Juror, runner: &mut Runner, evidence: &Evidence) -> Result<Finding, Error> {
    if let Some(failure) = checker.unusable() {
        return Ok(failure);
    }
    let stdout = runner.file("remarks");
    let job = Job { stdout: Some(stdout.clone().into()), ..checker.job(evidence, runner)? };
    let mut run = runner.run(&job)?;
    // Neither protocol gives it a meaning, but it is where a quick script explains itself.
    run.stderr.extend(crate::read(&stdout)?);
    Ok(checker.finding(run, runner))
}

fn absolute(path: &Path) -> Result<PathBuf, Error> {
    path::absolute(path).map_err(cannot("find", path))
}
