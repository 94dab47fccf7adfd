//! Confirms what the search has found, alone on the machine, and strips it to what matters.

use super::outcome::Row;
use super::table::TableMaker;
use super::trials::{Maker, Origin, Trials};
use super::worst_cases::WorstCase;
use crate::helper_program;
use anyhow::Result;
use judge::{Runner, Verdict};
use problem::Case;
use shape::{Recipe, Size};
use std::time::{Duration, Instant};
use workspace::{Error, Solution};

/// No further recipe is tried after this long, in order to simplify one.
const TIME_TO_SIMPLIFY: Duration = Duration::from_millis(1500);
/// The same, for trying the slowest recipe with each of its counts at the bound.
const TIME_FOR_LARGER_COUNTS: Duration = Duration::from_millis(1500);
/// While a recipe is simplified, a run that takes this long counts as slow enough.
const SLOW_ENOUGH: Duration = Duration::from_millis(100);
/// A simpler recipe must keep this share of what the original adds to the time of a plain input.
const SHARE_TO_KEEP: f64 = 0.7;
/// At full size, it must keep this share of the whole time.
const SHARE_TO_KEEP_AT_FULL_SIZE: f64 = 0.9;

/// An input of the search, timed as the cases of the table are.
pub struct Candidate {
    pub origin: Origin,
    pub row: Row,
}

pub struct Referee<'a> {
    solution: &'a Solution,
    trials: Trials<'a>,
    /// The sizes of the search, from the smallest.
    sizes: &'a [Size],
    best: Option<Candidate>,
    files_written: usize,
}

impl<'a> Referee<'a> {
    pub fn new(solution: &'a Solution, trials: Trials<'a>, sizes: &'a [Size]) -> Self {
        Self { solution, trials, sizes, best: None, files_written: 0 }
    }

    pub fn has_failure(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.row.has_failed())
    }

    /// Times an input, and keeps it if it is the worst so far.
    pub fn consider(
        &mut self,
        runner: &mut Runner,
        origin: Origin,
        input: &[u8],
    ) -> Result<(), Error> {
        let candidate = self.time(runner, origin, input)?;
        self.best = self.best.take().into_iter().chain([candidate]).max_by_key(|it| it.row.harm());
        Ok(())
    }

    /// The same for an input that is still to be made. It is passed over if it is not legal.
    pub fn make_and_consider(&mut self, runner: &mut Runner, origin: Origin) -> Result<(), Error> {
        match self.trials.input_of(runner, &origin)? {
            Some(input) => self.consider(runner, origin, &input),
            None => Ok(()),
        }
    }

    /// The worst input, if it has failed or has taken longer than `to_beat`.
    pub fn winner(
        mut self,
        runner: &mut Runner,
        to_beat: Duration,
    ) -> Result<Option<Candidate>, Error> {
        self.best = self.best.filter(|best| best.row.has_failed() || best.row.time() > to_beat);
        self.consider_larger_counts(runner)?;
        self.best.take().map(|best| self.simplified(runner, best)).transpose()
    }

    /// The search compares recipes at one size, where it cannot see that a low count is a loss.
    fn consider_larger_counts(&mut self, runner: &mut Runner) -> Result<(), Error> {
        let recipe = self.best.as_ref().and_then(|best| best.origin.recipe());
        let Some((recipe, maker)) = recipe.zip(self.trials.maker) else { return Ok(()) };
        let started = Instant::now();
        for larger in maker.cookbook.with_each_count_restored(recipe) {
            if self.has_failure() || started.elapsed() > TIME_FOR_LARGER_COUNTS {
                break;
            }
            self.make_and_consider(runner, Origin::Recipe(larger, Size::Full))?;
        }
        Ok(())
    }

    /// The input is written to the runner's scratch folder.
    fn time(
        &mut self,
        runner: &mut Runner,
        origin: Origin,
        input: &[u8],
    ) -> Result<Candidate, Error> {
        self.files_written += 1;
        let file =
            helper_program::write(runner, &format!("found-{}.in", self.files_written), input)?;
        let case = Case { name: self.trials.name_of(&origin), input: file, ..Case::default() };
        let worst = WorstCase { case, ..WorstCase::default() };
        let row = TableMaker::new(self.solution, self.trials.timer, runner, None).row(&worst, 1)?;
        Ok(Candidate { origin, row })
    }

    /// A candidate that does the same harm with a simpler recipe, or else the given one.
    fn simplified(
        &mut self,
        runner: &mut Runner,
        candidate: Candidate,
    ) -> Result<Candidate, Error> {
        let (Origin::Recipe(recipe, size), Some(maker)) = (&candidate.origin, self.trials.maker)
        else {
            return Ok(candidate);
        };
        let verdict = candidate.row.report.finding.verdict();
        let simpler = if candidate.row.has_failed() && verdict != Verdict::TimeLimit {
            simplify(maker, recipe, |recipe| {
                let run =
                    self.trials.measure(runner, maker, recipe, *size, self.trials.time_limit)?;
                Ok(run.is_some_and(|run| run.report.finding.verdict() == verdict))
            })?
        } else {
            self.simplify_by_time(runner, maker, recipe)?
        };
        if simpler == *recipe {
            return Ok(candidate);
        }

        let origin = Origin::Recipe(simpler, *size);
        let Some(input) = self.trials.input_of(runner, &origin)? else { return Ok(candidate) };
        let other = self.time(runner, origin, &input)?;
        let enough = candidate.row.time().mul_f64(SHARE_TO_KEEP_AT_FULL_SIZE);
        let is_as_slow = !candidate.row.has_failed() && other.row.time() >= enough;
        Ok(if is_as_slow || other.row.has_failed() { other } else { candidate })
    }

    /// Works at the smallest size where the recipe is plainly slower than a plain input.
    fn simplify_by_time(
        &self,
        runner: &mut Runner,
        maker: &Maker,
        recipe: &Recipe,
    ) -> Result<Recipe> {
        for &size in self.sizes {
            let mut time_of = |recipe: &Recipe, timeout| -> Result<Duration> {
                let run = self.trials.measure(runner, maker, recipe, size, timeout)?;
                Ok(run.map_or(Duration::ZERO, |run| run.time().min(timeout)))
            };
            let plain = time_of(maker.cookbook.plain(), self.trials.time_limit)?;
            let timeout = SLOW_ENOUGH.max(3 * plain);
            let own = time_of(recipe, timeout)?;
            if own >= 2 * plain || size == Size::Full {
                let enough = plain + own.saturating_sub(plain).mul_f64(SHARE_TO_KEEP);
                return simplify(maker, recipe, |recipe| Ok(time_of(recipe, timeout)? >= enough));
            }
        }
        Ok(recipe.clone())
    }
}

fn simplify(
    maker: &Maker,
    recipe: &Recipe,
    mut is_as_harmful: impl FnMut(&Recipe) -> Result<bool>,
) -> Result<Recipe> {
    let started = Instant::now();
    maker.cookbook.simplify(recipe, |simpler| {
        Ok(started.elapsed() < TIME_TO_SIMPLIFY && is_as_harmful(simpler)?)
    })
}
