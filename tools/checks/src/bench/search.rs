//! Searches for an input that is worse than all of the table's.

use super::ladder::Ladder;
use super::outcome::{Event, Row, Tally};
use super::trials::{Maker, Trials};
use super::winner::{Candidate, Referee};
use super::workers::Workers;
use super::worst_cases::WorstCase;
use crate::pool::Pool;
use anyhow::Result;
use judge::Runner;
use shape::{Recipe, Size};
use std::time::{Duration, Instant};
use workspace::{Error, Solution};

/// Inputs on the lowest rung have at most this many values. More take too long to make.
const MAX_SMALL_VALUES: usize = 30_000;
/// They are made smaller still until the slowest known one adds no more than this to a run.
const QUICK_RUN: Duration = Duration::from_millis(8);
/// There is a rung between the lowest and the full size if those are this far apart.
const RATIO_FOR_MIDDLE_RUNG: usize = 6;
/// This many of the slowest inputs are timed alone, unless that takes longer than this.
const FINALISTS: usize = 3;
const TIME_FOR_FINALISTS: Duration = Duration::from_secs(1);
/// An input of the search is the slowest only if it beats the table by this ratio.
const CLEARLY_SLOWER: f64 = 1.1;

pub struct Search<'a> {
    pub solution: &'a Solution,
    pub trials: Trials<'a>,
    pub time: Duration,
    pub seed: u64,
}

impl Search<'_> {
    /// Returns how hard it has looked, and an input that is worse than all the `rows`, if it has one.
    /// Each row is that of one of the `cases`.
    pub fn run(
        &self,
        pool: &mut Pool,
        cases: &[WorstCase],
        rows: &[Row],
        on_event: &mut dyn FnMut(Event),
    ) -> Result<(Tally, Option<Candidate>), Error> {
        let Self { solution, trials, time, seed } = *self;
        let started = Instant::now();
        let with_recipes =
            rows.iter().zip(cases).filter_map(|(row, worst)| Some((row, worst.recipe.as_ref()?)));
        let sizes = match trials.maker {
            Some(maker) => {
                let slowest = with_recipes.clone().max_by_key(|(row, _)| row.time());
                let slowest = slowest.map_or(maker.cookbook.plain(), |(_, recipe)| recipe);
                choose_sizes(trials, pool.runner(), maker, slowest)?
            }
            None => vec![Size::Full],
        };
        let usual = with_recipes.map(|(_, recipe)| recipe.clone()).collect();
        let workers = Workers::new(trials, Ladder::new(&sizes, usual, seed), seed, started);
        let mut referee = Referee::new(solution, trials, &sizes);

        // A run that shared the machine may have failed only for that reason. Then the search goes on.
        while !referee.has_failure()
            && let Some(suspect) =
                workers.run(pool, time, |tally| on_event(Event::Searching(tally)))?
        {
            on_event(Event::Confirming);
            referee.consider(pool.runner(), suspect.origin, &suspect.input)?;
        }
        let tally = workers.tally();

        on_event(Event::Confirming);
        let ended = Instant::now();
        for origin in workers.slowest(FINALISTS) {
            if !referee.has_failure() && ended.elapsed() < TIME_FOR_FINALISTS {
                referee.make_and_consider(pool.runner(), origin)?;
            }
        }
        let to_beat = rows.iter().map(Row::time).max().unwrap_or_default().mul_f64(CLEARLY_SLOWER);
        Ok((tally, referee.winner(pool.runner(), to_beat)?))
    }
}

/// The sizes to search at, from the smallest to the full one. `slowest` is the slowest recipe so far.
fn choose_sizes(
    trials: Trials,
    runner: &mut Runner,
    maker: &Maker,
    slowest: &Recipe,
) -> Result<Vec<Size>> {
    let Some(full) = maker.try_make(slowest, Size::Full) else { return Ok(vec![Size::Full]) };
    let plain = maker.try_make(maker.cookbook.plain(), Size::Full);
    let full_values = full.value_count().max(plain.map_or(0, |made| made.value_count()));
    let Some(fixed_time) = trials.fixed_time(runner, maker, slowest)? else {
        return Ok(vec![Size::Full]);
    };
    let quick = QUICK_RUN + 2 * fixed_time;

    let mut values = full_values.min(MAX_SMALL_VALUES);
    while values > 1 {
        let run = trials.measure(runner, maker, slowest, Size::Values(values), 2 * quick)?;
        if run.is_none_or(|run| run.time() <= quick) {
            break;
        }
        values = values * 2 / 3;
    }
    Ok(match full_values / values.max(1) {
        _ if values >= full_values => vec![Size::Full],
        RATIO_FOR_MIDDLE_RUNG.. => {
            vec![Size::Values(values), Size::Values((values * full_values).isqrt()), Size::Full]
        }
        _ => vec![Size::Values(values), Size::Full],
    })
}
