//! A spec, and the trial of one case.

use crate::panics;
use fastio::Io;
use judge::spec::{Absence, Journal, Order, Outcome, Part, Progress, Question, Timing};
use judge::{Finding, Judge, Runner, Settings};
use proptest::strategy::{BoxedStrategy, Strategy};
use std::cell::{OnceCell, RefCell};
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

/// A solution, and all that it is tested with. `Case` prints as an input to the problem.
pub struct Spec<Case> {
    pub(crate) solution: fn(&mut Io),
    pub(crate) reference: fn(&mut Io),
    pub(crate) strategy: BoxedStrategy<Case>,
    pub(crate) worst_cases: Vec<WorstCase<Case>>,
    pub(crate) settings: Settings,
    /// Made when first needed, since that may compile a checker.
    judge: OnceCell<(Judge, RefCell<Runner>)>,
}

pub(crate) struct WorstCase<Case> {
    pub name: String,
    pub make: Box<dyn Fn() -> Case>,
}

/// Told of each step of a trial before it is taken, and of each failure that is the shortest yet.
pub(crate) type Witness<'a> = &'a mut dyn FnMut(&Progress);

impl<Case: Debug + Display + 'static> Spec<Case> {
    /// `strategy` should make small cases, and only legal ones.
    ///
    /// # Panics
    /// If the problem's settings cannot be read.
    pub fn new(
        solution: fn(&mut Io),
        reference: fn(&mut Io),
        strategy: impl Strategy<Value = Case> + 'static,
    ) -> Self {
        let (strategy, worst_cases) = (strategy.boxed(), Vec::new());
        Self {
            solution,
            reference,
            strategy,
            worst_cases,
            settings: settings(),
            judge: OnceCell::new(),
        }
    }

    /// Adds a case of the statement's full size. `make` must give the same one every time.
    #[must_use]
    pub fn worst_case(
        mut self,
        name: impl Into<String>,
        make: impl Fn() -> Case + 'static,
    ) -> Self {
        self.worst_cases.push(WorstCase { name: name.into(), make: Box::new(make) });
        self
    }

    /// The same spec for another solution, such as one with a planted mistake.
    #[must_use]
    pub fn with_solution(self, solution: fn(&mut Io)) -> Self {
        Self { solution, ..self }
    }

    /// The same spec with another reference, such as a second opinion.
    #[must_use]
    pub fn with_reference(self, reference: fn(&mut Io)) -> Self {
        Self { reference, ..self }
    }

    /// Asserts that the solution and the reference agree on a case.
    #[track_caller]
    pub fn check(&self, case: &Case) {
        assert_passed(&self.trial(|| case.to_string(), 0, &mut |_| {}));
    }

    /// Asserts that they agree on every worst case.
    #[track_caller]
    pub fn check_worst_cases(&self) {
        for worst in &self.worst_cases {
            self.check(&(worst.make)());
        }
    }

    /// Asserts that the solution passes every case in a folder, given from the problem's own.
    ///
    /// # Panics
    /// If it does not.
    pub fn check_saved_cases(&self, folder: impl AsRef<Path>) {
        for case in or_panic(judge::find_cases(&problem_folder().join(folder))).cases {
            let Some(expected) = case.expected else { continue };
            let (input, expected) = (or_panic(fs::read(case.input)), or_panic(fs::read(expected)));
            let outcome = output_of(self.solution, &input)
                .map_or_else(Outcome::Broke, |output| self.compare(&input, &expected, output));
            assert!(outcome == Outcome::Passed, "{}: {}", case.name, describe(&outcome));
        }
    }

    /// This process's side of [`Question::ask`].
    pub(crate) fn answer(&self, question: &Question, journal: &Path) {
        let program = if question.part == Part::Reference { self.reference } else { self.solution };
        let input = or_panic(fs::read(&question.input));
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

    /// Makes an input, and runs both programs on it.
    pub(crate) fn trial(
        &self,
        make: impl FnOnce() -> String,
        passed: u64,
        witness: Witness,
    ) -> Progress {
        let mut progress = Progress { passed, ..Progress::default() };
        let steps = || {
            let mut begin = |progress: &mut Progress, part| {
                progress.part = part;
                witness(progress);
            };
            begin(&mut progress, Part::Generator);
            progress.input = panics::catch(make).map_err(panics::in_spec)?;
            if !progress.input.ends_with('\n') {
                progress.input.push('\n');
            }
            begin(&mut progress, Part::Reference);
            let expected =
                output_of(self.reference, progress.input.as_bytes()).map_err(panics::in_spec)?;
            progress.expected = String::from_utf8_lossy(&expected).into();
            begin(&mut progress, Part::Solution);
            let output =
                output_of(self.solution, progress.input.as_bytes()).map_err(Outcome::Broke)?;
            if self.settings.checker.is_some() {
                begin(&mut progress, Part::Checker);
            }
            let outcome = self.compare(progress.input.as_bytes(), &expected, output);
            if !matches!(outcome, Outcome::Broke(_)) {
                progress.part = Part::Solution;
            }
            Ok(outcome)
        };
        let outcome = { steps }().unwrap_or_else(|early| early);
        Progress { outcome: Some(outcome), ..progress }
    }

    fn compare(&self, input: &[u8], expected: &[u8], output: Vec<u8>) -> Outcome {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let (judge, runner) = self.judge.get_or_init(|| {
            let runner = or_panic(Runner::direct());
            let cache = match Order::received() {
                Some(Order::Stress { cache, .. }) => cache,
                _ => runner.file("programs"),
            };
            (or_panic(Judge::new(&self.settings, &cache)), runner.into())
        });
        match judge.check(&mut runner.borrow_mut(), input, expected, &output) {
            Ok(Finding::Accepted) => Outcome::Passed,
            Ok(Finding::Rejected { message }) => Outcome::Wrong { output, message: text(message) },
            Ok(Finding::JuryFailed { how, message }) => {
                Outcome::Broke(format!("{how}\n{}", text(message)))
            }
            Ok(_) => Outcome::Wrong { output, message: String::new() },
            Err(error) => Outcome::Broke(error.to_string()),
        }
    }
}

/// A program's output, or its panic or its objection to the input.
fn output_of(program: fn(&mut Io), input: &[u8]) -> Result<Vec<u8>, String> {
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

fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Passed => "passed".into(),
        Outcome::Wrong { output, message } => {
            format!("wrong answer {message}\n{:.1000}", String::from_utf8_lossy(output))
        }
        Outcome::Broke(message) => message.clone(),
        Outcome::Hung(time) => format!("no answer after {time:?}"),
        Outcome::Unfinished => "the spec is unfinished: replace each todo!()".into(),
    }
}

/// Runs `code` with the stack that `arena test` gives: as large as the memory limit.
pub fn with_judges_stack<T: Send>(code: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| or_panic(solving_thread().spawn_scoped(scope, code)).join())
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

pub(crate) fn solving_thread() -> thread::Builder {
    let bytes = settings().limits.memory_kib.min(1 << 20) << 10;
    thread::Builder::new().name("spec".into()).stack_size(bytes as usize)
}

/// The settings of the problem whose test or benchmark is running.
pub(crate) fn settings() -> Settings {
    or_panic(Settings::load(&problem_folder().join("Cargo.toml")))
}

fn problem_folder() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// In a test, a panic is how a broken set-up is reported.
#[track_caller]
pub(crate) fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
