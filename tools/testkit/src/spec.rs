//! A spec, and the checks that a test can ask of it.

use crate::panics::or_panic;
use crate::problem;
use crate::trial::{assert_passed, describe, output_of};
use fastio::Io;
use judge::{Judge, Runner, Settings};
use proptest::strategy::{BoxedStrategy, Strategy};
use spec_protocol::Outcome;
use std::cell::{OnceCell, RefCell};
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

/// A solution, and all that it is tested with. `Case` prints as an input to the problem.
pub struct Spec<Case> {
    pub(crate) solution: fn(&mut Io),
    pub(crate) reference: fn(&mut Io),
    pub(crate) strategy: BoxedStrategy<Case>,
    pub(crate) worst_cases: Vec<WorstCase<Case>>,
    pub(crate) settings: Settings,
    /// Made when first needed, since that may compile a checker.
    pub(crate) judge: OnceCell<(Judge, RefCell<Runner>)>,
    /// What `arena stress --bin` runs in place of `solution`.
    pub(crate) program: Option<PathBuf>,
}

pub(crate) struct WorstCase<Case> {
    #[cfg_attr(not(feature = "bench"), expect(dead_code))]
    pub name: String,
    pub make: Box<dyn Fn() -> Case>,
}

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
            settings: problem::settings(),
            judge: OnceCell::new(),
            program: None,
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
    /// If it does not, or if no case there has an expected output.
    pub fn check_saved_cases(&self, folder: impl AsRef<Path>) {
        let folder = problem::folder().join(folder);
        let cases = or_panic(judge::find_cases(&folder)).cases;
        let has_any = cases.iter().any(|case| case.expected.is_some());
        assert!(has_any, "{} has no case with an expected output", folder.display());
        for case in cases {
            let Some(expected) = case.expected else { continue };
            let (input, expected) =
                [case.input, expected].map(|file| or_panic(judge::read_text(&file))).into();
            let outcome = output_of(self.solution, &input)
                .map_or_else(Outcome::Broke, |output| self.compare(&input, &expected, output));
            assert!(outcome == Outcome::Passed, "{}: {}", case.name, describe(&outcome));
        }
    }
}
