//! Makes the input of a recipe or a seed, and runs the solution on it once.

use super::sources::UserGenerator;
use super::timer::Timer;
use crate::helper_program;
use crate::input_rules::InputRules;
use crate::shape_file::ShapeFile;
use anyhow::Result;
use judge::{Report, Runner};
use problem::Case;
use shape::{Cookbook, Generator, Made, Recipe, Size};
use std::time::Duration;

/// Makes the inputs of a problem's shape.
pub struct Maker<'a> {
    file: &'a ShapeFile,
    generator: &'a Generator<'a>,
    pub cookbook: Cookbook<'a>,
}

impl<'a> Maker<'a> {
    pub fn new(
        file: &'a ShapeFile,
        generator: &'a Generator,
        constants: Vec<i128>,
    ) -> Result<Self> {
        let cookbook = generator.cookbook_for_worst_cases().map_err(|error| file.quote(&error))?;
        Ok(Self { file, generator, cookbook: cookbook.with_constants(constants) })
    }

    pub fn usual_recipes(&self) -> Result<Vec<(String, Recipe)>> {
        self.generator.usual_recipes(&self.cookbook).map_err(|error| self.file.quote(&error))
    }

    /// `None` if the shape's conditions rule the recipe out. Fails if the input would be too large.
    pub fn make(&self, recipe: &Recipe, size: Size) -> Result<Option<Made>> {
        self.generator.make(recipe, size).map_err(|error| self.file.quote(&error))
    }

    /// For a search, which has other recipes to try if one gives no input.
    pub fn try_make(&self, recipe: &Recipe, size: Size) -> Option<Made> {
        self.generator.make(recipe, size).ok().flatten()
    }
}

/// What single runs need. Threads may share this, each with its own runner.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub timer: &'a Timer,
    pub rules: &'a InputRules,
    pub maker: Option<&'a Maker<'a>>,
    pub generator: Option<&'a UserGenerator<'a>>,
    pub time_limit: Duration,
}

/// Where an input comes from.
#[derive(Clone)]
pub enum Origin {
    Recipe(Recipe, Size),
    Seed(u64),
}

impl Origin {
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Recipe(recipe, _) => Some(recipe),
            Self::Seed(_) => None,
        }
    }
}

/// A recipe at one size, run alone.
pub struct Measurement {
    pub made: Made,
    /// Of the quickest run, since noise only ever adds time.
    pub report: Report,
}

impl Measurement {
    pub fn time(&self) -> Duration {
        self.report.run.usage.cpu
    }
}

impl Trials<'_> {
    /// A run is repeated this often, unless that takes longer than this.
    const RUNS: usize = 3;
    const TIME_FOR_RUNS: Duration = Duration::from_millis(40);
    const MAX_FIXED_TIME: Duration = Duration::from_millis(500);

    /// The solution is stopped after `timeout`, or at the time limit if that is less.
    pub fn run(&self, runner: &mut Runner, input: &[u8], timeout: Duration) -> Result<Report> {
        let case =
            Case { input: helper_program::write(runner, "trial.in", input)?, ..Case::default() };
        Ok(self.timer.judge.judge_within(timeout, runner, &self.timer.program, &case)?)
    }

    pub fn is_legal(&self, runner: &mut Runner, made: &Made) -> Result<bool> {
        Ok(self.rules.check_with_validator(runner, made.text.as_bytes(), "an input")?.is_none())
    }

    pub fn name_of(&self, origin: &Origin) -> String {
        let name = match origin {
            Origin::Recipe(recipe, _) => self.maker.map(|maker| maker.cookbook.describe(recipe)),
            Origin::Seed(seed) => self.generator.map(|generator| generator.name(*seed)),
        };
        name.unwrap_or_default()
    }

    /// `None` if the input is not legal, as may happen with a generator that ignores its seed.
    pub fn input_of(&self, runner: &mut Runner, origin: &Origin) -> Result<Option<Vec<u8>>> {
        match (origin, self.maker, self.generator) {
            (Origin::Recipe(recipe, size), Some(maker), _) => {
                let Some(made) = maker.try_make(recipe, *size) else { return Ok(None) };
                Ok(self.is_legal(runner, &made)?.then(|| made.text.into()))
            }
            (Origin::Seed(seed), _, Some(generator)) => {
                let Ok(input) = generator.generate(runner, *seed) else { return Ok(None) };
                Ok(generator.check(runner, &input)?.is_none().then_some(input))
            }
            _ => Ok(None),
        }
    }

    /// `None` if the recipe gives no legal input of this size.
    pub fn measure(
        &self,
        runner: &mut Runner,
        maker: &Maker,
        recipe: &Recipe,
        size: Size,
        timeout: Duration,
    ) -> Result<Option<Measurement>> {
        let Some(made) = maker.try_make(recipe, size) else { return Ok(None) };
        if !self.is_legal(runner, &made)? {
            return Ok(None);
        }
        let mut report = self.run(runner, made.text.as_bytes(), timeout)?;
        let mut spent = report.run.wall;
        for _ in 1..Self::RUNS {
            if spent > Self::TIME_FOR_RUNS || report.finding.is_failure() {
                break;
            }
            let again = self.run(runner, made.text.as_bytes(), timeout)?;
            spent += again.run.wall;
            if again.run.usage.cpu < report.run.usage.cpu {
                report = again;
            }
        }
        Ok(Some(Measurement { made, report }))
    }

    /// The time that does not depend on the input's size, such as that of a sieve. `None` if it is
    /// so long that smaller inputs are not worth running.
    pub fn fixed_time(
        &self,
        runner: &mut Runner,
        maker: &Maker,
        recipe: &Recipe,
    ) -> Result<Option<Duration>> {
        // Small counts do not make every input quick, so both recipes get their chance.
        let mut times = Vec::new();
        for recipe in [maker.cookbook.plain(), recipe] {
            let smallest =
                self.measure(runner, maker, recipe, Size::Values(1), Self::MAX_FIXED_TIME)?;
            times.extend(smallest.as_ref().map(Measurement::time));
        }
        let time = times.into_iter().min().unwrap_or_default();
        Ok((time < Self::MAX_FIXED_TIME).then_some(time))
    }
}
