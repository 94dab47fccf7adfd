//! Runs a spec's programs on one input, in memory.

use crate::panics::{self, or_panic};
use crate::{Spec, problem};
use fastio::Io;
use judge::{Case as SavedCase, Finding, Judge, Library, Runner, Workshop};
use spec_protocol::{Absence, Journal, Order, Outcome, Part, Progress, Question, Timing};
use std::cell::RefMut;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// Told of each step of a trial before it is taken, and of each failure that is the shortest yet.
pub(crate) type Witness<'a> = &'a mut dyn FnMut(&Progress);

impl<Case> Spec<Case> {
    /// Makes an input, and runs both programs on it.
    pub(crate) fn trial(
        &self,
        make: impl FnOnce() -> String,
        passed: u64,
        witness: Witness,
    ) -> Progress {
        let mut progress = Progress { passed, ..Progress::default() };
        let (Ok(outcome) | Err(outcome)) = self.take_steps(make, &mut progress, witness);
        Progress { outcome: Some(outcome), ..progress }
    }

    /// An `Err` is the outcome of a trial that ended before there was anything to compare.
    fn take_steps(
        &self,
        make: impl FnOnce() -> String,
        progress: &mut Progress,
        witness: Witness,
    ) -> Result<Outcome, Outcome> {
        let mut begin = |progress: &mut Progress, part| {
            progress.part = part;
            witness(progress);
        };
        begin(progress, Part::Generator);
        progress.input = panics::catch(make).map_err(panics::in_spec)?;
        if !progress.input.ends_with('\n') {
            progress.input.push('\n');
        }
        begin(progress, Part::Reference);
        let expected =
            output_of(self.reference, progress.input.as_bytes()).map_err(panics::in_spec)?;
        progress.expected = String::from_utf8_lossy(&expected).into();
        begin(progress, Part::Solution);
        if let Some(program) = &self.program {
            return Ok(self.run(program, progress));
        }
        let output = output_of(self.solution, progress.input.as_bytes()).map_err(Outcome::Broke)?;
        if self.settings.checker.is_some() {
            begin(progress, Part::Checker);
        }
        let outcome = self.compare(progress.input.as_bytes(), &expected, output);
        if !matches!(outcome, Outcome::Broke(_)) {
            progress.part = Part::Solution;
        }
        Ok(outcome)
    }

    /// This process's side of [`Question::ask`].
    pub(crate) fn answer(&self, question: &Question, journal: &Path) {
        let program = if question.part == Part::Reference { self.reference } else { self.solution };
        let input = or_panic(judge::read_text(&question.input));
        let (started, mut best) = (Instant::now(), Duration::MAX);
        let output = loop {
            let began = Instant::now();
            let output = output_of(program, &input);
            best = best.min(began.elapsed());
            if output.is_err() || started.elapsed() >= question.repeat_for {
                break output;
            }
        };
        let written = output.map(|output| or_panic(fs::write(&question.output, output)));
        let timing: Timing = written.map(|()| best).map_err(Absence::Broke);
        or_panic(or_panic(Journal::create(journal)).write(&timing));
    }

    pub(crate) fn compare(&self, input: &[u8], expected: &[u8], output: Vec<u8>) -> Outcome {
        let (judge, mut runner) = self.judge();
        match judge.check(&mut runner, input, expected, &output) {
            Ok(finding) => outcome(finding, output),
            Err(error) => Outcome::Broke(error.to_string()),
        }
    }

    /// Judges a program of its own on the case in hand.
    fn run(&self, program: &Path, progress: &mut Progress) -> Outcome {
        let (judge, mut runner) = self.judge();
        let [input, expected] = ["case.in", "case.out"].map(|name| runner.file(name));
        or_panic(fs::write(&input, &progress.input).and(fs::write(&expected, &progress.expected)));
        let case = SavedCase { input, expected: Some(expected), ..SavedCase::default() };
        let report = or_panic(judge.judge(&mut runner, program, &case));
        match report.finding {
            Finding::Ended(end) => Outcome::Broke(format!("{end}\n{}", text(&report.run.stderr))),
            finding => {
                if matches!(finding, Finding::JuryFailed { .. }) {
                    progress.part = Part::Checker;
                }
                outcome(finding, report.output)
            }
        }
    }

    fn judge(&self) -> (&Judge, RefMut<'_, Runner>) {
        let (judge, runner) = self.judge.get_or_init(|| {
            let runner = or_panic(Runner::direct());
            let cache = match Order::received() {
                Some(Order::Stress { cache, .. }) => cache,
                _ => runner.file("programs"),
            };
            let libraries = vec![("fastio".into(), Library::Source(problem::fastio()))];
            let workshop = Workshop::new(cache, libraries);
            (or_panic(Judge::new(&self.settings, &workshop)), runner.into())
        });
        (judge, runner.borrow_mut())
    }
}

fn outcome(finding: Finding, output: Vec<u8>) -> Outcome {
    match finding {
        _ if !finding.is_failure() => Outcome::Passed,
        Finding::Rejected { message } | Finding::Scored { message, .. } => {
            Outcome::Wrong { output, message: text(&message) }
        }
        Finding::JuryFailed { how, message } => {
            Outcome::Broke(format!("{how}\n{}", text(&message)))
        }
        _ => Outcome::Wrong { output, message: String::new() },
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// A program's output, or its panic or its objection to the input.
pub(crate) fn output_of(program: fn(&mut Io), input: &[u8]) -> Result<Vec<u8>, String> {
    panics::catch(|| fastio::run_in_memory(input, program))?
        .map_err(|error| format!("refused the input: {error}"))
}

#[track_caller]
pub(crate) fn assert_passed(progress: &Progress) {
    let Progress { part, input, expected, outcome, .. } = progress;
    assert!(
        *outcome == Some(Outcome::Passed),
        "{part:?}: {}\ninput:\n{input:.1000}\nexpected:\n{expected:.1000}",
        outcome.as_ref().map(describe).unwrap_or_default(),
    );
}

pub(crate) fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Passed => "passed".into(),
        Outcome::Wrong { output, message } => {
            format!("wrong answer {message}\n{:.1000}", String::from_utf8_lossy(output))
        }
        Outcome::Broke(message) => message.clone(),
        Outcome::Hung(time) => format!("no answer after {time:?}"),
        Outcome::Printed(line) => format!("printed {line:?}"),
        Outcome::Unfinished => "the spec is unfinished: replace each todo!()".into(),
    }
}
