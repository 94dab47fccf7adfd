//! A spec, and how one is put together.

use crate::checker_build::CheckerBuild;
use crate::current_problem;
use crate::scratch::Scratch;
use fastio::Io;
use problem::Settings;
use problem::helper::CommandLine;
use proptest::strategy::{BoxedStrategy, Strategy};
use std::cell::OnceCell;
use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::sync::Arc;

/// A solution, and all that it is tested with. `Case` prints as an input to the problem.
pub struct Spec<Case> {
    pub(crate) solution: fn(&mut Io),
    pub(crate) reference: fn(&mut Io),
    pub(crate) strategy: BoxedStrategy<Case>,
    pub(crate) worst_cases: Vec<NamedCase<Case>>,
    pub(crate) settings: Settings,
    /// The program that `arena stress --bin` runs in place of `solution`.
    pub(crate) program: Option<PathBuf>,
    /// The problem's checker, if arena has built it.
    pub(crate) given_checker: Option<CommandLine>,
    /// Otherwise the checker is built when it is first needed.
    pub(crate) checker_build: OnceCell<Arc<CheckerBuild>>,
    pub(crate) scratch: Scratch,
}

pub(crate) struct NamedCase<Case> {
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
        Self {
            solution,
            reference,
            strategy: strategy.boxed(),
            worst_cases: Vec::new(),
            settings: current_problem::settings(),
            program: None,
            given_checker: None,
            checker_build: OnceCell::new(),
            scratch: Scratch::default(),
        }
    }

    /// Adds a case of the statement's full size. `make` must give the same one every time.
    #[must_use]
    pub fn worst_case(
        mut self,
        name: impl Into<String>,
        make: impl Fn() -> Case + 'static,
    ) -> Self {
        self.worst_cases.push(NamedCase { name: name.into(), make: Box::new(make) });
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
}
