//! Decides where the inputs of a stress test come from, and what checks the answers.

use anyhow::{Context, Result};
use problem::Settings;
use std::path::{Path, PathBuf};
use std::time::Duration;
use workspace::helpers::Role;
use workspace::{Problem, Solution, display, spec};

pub struct Options {
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    /// Make the inputs from the shape, even if there is a spec or a generator.
    pub prefers_shape: bool,
    pub seed: u64,
    /// How long to search.
    pub time: Duration,
}

#[derive(PartialEq, Eq)]
pub enum Inputs {
    Shape,
    Generator(PathBuf),
    /// The spec also has the reference, which takes the place of a brute force.
    Spec,
}

pub struct Setup {
    pub settings: Settings,
    pub inputs: Inputs,
    pub brute: Option<PathBuf>,
}

/// What a stress test lacks, so that a wrong answer may pass.
#[derive(Debug, PartialEq, Eq)]
pub enum Gap {
    /// Many answers are right, and there is no checker.
    NoChecker,
    /// There is neither a brute force nor a checker.
    NoBrute,
    /// The checker is given each output as its own answer, so it cannot tell if that is the best.
    NoBruteForChecker,
}

impl Setup {
    pub(super) fn new(solution: &Solution, options: &Options) -> Result<Self> {
        let problem = &solution.problem;
        let Options { generator, brute, prefers_shape, .. } = options;
        let wants_spec = generator.is_none() && brute.is_none() && !prefers_shape;
        if wants_spec && solution.file.is_none() && problem.spec().is_file() {
            let settings = spec::settings_of(solution)?;
            return Ok(Self { settings, inputs: Inputs::Spec, brute: None });
        }

        let settings = problem.settings()?;
        problem.ensure_can_be_judged(&settings)?;
        let generator = if *prefers_shape {
            None
        } else {
            locate(problem, Role::Generator, generator.as_deref())?
        };
        // To find a hack for someone else's solution, the user's own can serve as the truth.
        let own_solution = solution.file.as_ref().map(|_| problem.solution());
        let brute = locate(problem, Role::Brute, brute.as_deref())?.or(own_solution);
        Ok(Self {
            inputs: generator.map_or(Inputs::Shape, Inputs::Generator),
            // An interactor, a tester and a scorer know the truth by themselves.
            brute: brute.filter(|_| !settings.ignores_answers()),
            settings,
        })
    }

    /// Whether a brute force or a spec's reference gives the expected answers.
    pub fn has_answers(&self) -> bool {
        self.brute.is_some() || self.inputs == Inputs::Spec
    }

    pub fn gap(&self) -> Option<Gap> {
        let settings = &self.settings;
        match &settings.checker {
            _ if settings.ignores_answers() => None,
            None if settings.has_many_answers => Some(Gap::NoChecker),
            _ if self.has_answers() => None,
            None => Some(Gap::NoBrute),
            Some(_) => Some(Gap::NoBruteForChecker),
        }
    }
}

/// The file that is `named`, here or in the problem's folder, or else the problem's usual one.
fn locate(problem: &Problem, role: Role, named: Option<&Path>) -> Result<Option<PathBuf>> {
    let Some(named) = named else { return role.find(problem) };
    let found = [named.into(), problem.folder.join(named)].into_iter().find(|file| file.is_file());
    found.map(Some).with_context(|| format!("there is no file {}", display::path(named)))
}
