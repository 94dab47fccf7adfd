//! Tries the recipes of a shape and the seeds of a generator on every core, until one breaks a limit.

use super::ladder::{Ladder, Task};
use super::outcome::Tally;
use super::sources::UserGenerator;
use super::trials::{Maker, Origin, Trials};
use crate::pool::Pool;
use anyhow::Result;
use judge::{Report, Runner, Verdict};
use shape::Size;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Beside a shape, a generator gets one part in this many of the time.
const GENERATORS_SHARE: u32 = 5;
/// After this many inputs in a row that were all tried before, there are taken to be no more.
const MAX_REPEATS: usize = 300;

/// An input on which the solution failed while other runs shared the machine.
pub struct Suspect {
    pub origin: Origin,
    pub input: Vec<u8>,
}

pub struct Workers<'a> {
    trials: Trials<'a>,
    hasher: RandomState,
    started: Instant,
    state: Mutex<State>,
}

/// What the threads share.
struct State {
    ladder: Ladder,
    tally: Tally,
    tried: HashSet<u64>,
    repeats: usize,
    next_seed: u64,
    /// The generator's seeds, with the time of each.
    seeds: Vec<(u64, Duration)>,
    time_for_seeds: Duration,
    time_in_all: Duration,
    suspects: Vec<Suspect>,
}

impl<'a> Workers<'a> {
    pub fn new(trials: Trials<'a>, ladder: Ladder, seed: u64, started: Instant) -> Self {
        let state = State {
            ladder,
            tally: Tally::default(),
            tried: HashSet::new(),
            repeats: 0,
            next_seed: seed,
            seeds: Vec::new(),
            time_for_seeds: Duration::ZERO,
            time_in_all: Duration::ZERO,
            suspects: Vec::new(),
        };
        Self { trials, hasher: RandomState::new(), started, state: state.into() }
    }

    /// Searches until `time` has passed since the start, or until an input fails. It can be resumed.
    pub fn run(
        &self,
        pool: &mut Pool,
        time: Duration,
        mut on_progress: impl FnMut(&Tally),
    ) -> Result<Option<Suspect>> {
        let step = |runner: &mut Runner| {
            let state = self.state();
            if self.started.elapsed() > time
                || !state.suspects.is_empty()
                || state.repeats > MAX_REPEATS
            {
                return Ok(ControlFlow::Break(()));
            }
            self.try_next(state, runner).map(ControlFlow::Continue)
        };
        pool.repeat(step, || on_progress(&self.tally()))?;
        Ok(self.state().suspects.pop())
    }

    pub fn tally(&self) -> Tally {
        Tally { elapsed: self.started.elapsed(), ..self.state().tally.clone() }
    }

    /// The origins of the slowest inputs of full size, the slowest first.
    pub fn slowest(&self, count: usize) -> Vec<Origin> {
        let state = self.state();
        let recipes = state.ladder.slowest(count).into_iter();
        let mut all: Vec<_> =
            recipes.map(|(recipe, time)| (Origin::Recipe(recipe, Size::Full), time)).collect();
        all.extend(state.seeds.iter().map(|&(seed, time)| (Origin::Seed(seed), time)));
        all.sort_by_key(|&(_, time)| time);
        all.into_iter().rev().take(count).map(|(origin, _)| origin).collect()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The lock is given up before the input is made.
    fn try_next(&self, mut state: MutexGuard<State>, runner: &mut Runner) -> Result<()> {
        let begun = Instant::now();
        let is_generators_turn = state.time_for_seeds * GENERATORS_SHARE < state.time_in_all;
        match (self.trials.maker, self.trials.generator) {
            (maker, Some(generator)) if maker.is_none() || is_generators_turn => {
                let seed = state.next_seed;
                state.next_seed = seed.wrapping_add(1);
                drop(state);
                self.try_seed(runner, generator, seed)?;
                self.state().time_for_seeds += begun.elapsed();
            }
            (Some(maker), _) => {
                let task = state.ladder.next_task(&maker.cookbook);
                drop(state);
                let rung = task.rung;
                self.try_recipe(runner, maker, task)?;
                self.state().ladder.charge(rung, begun.elapsed());
            }
            (None, _) => drop(state),
        }
        self.state().time_in_all += begun.elapsed();
        Ok(())
    }

    fn try_recipe(&self, runner: &mut Runner, maker: &Maker, task: Task) -> Result<()> {
        let Some(made) = maker.try_make(&task.recipe, task.size) else { return Ok(()) };
        let input = made.text.as_bytes();
        // An input of full size is run again if it was stopped on a lower rung.
        let is_run_to_its_end = task.timeout >= self.trials.time_limit;
        if !self.is_new(input, is_run_to_its_end) {
            return Ok(());
        }
        if !self.trials.is_legal(runner, &made)? {
            self.state().tally.rejected += 1;
            return Ok(());
        }
        let report = self.trials.run(runner, input, task.timeout)?;
        let was_stopped = !is_run_to_its_end && report.finding.verdict() == Verdict::TimeLimit;
        let is_full_size = !made.is_scaled_down && !was_stopped;
        let mut state = self.state();
        state.count(input, &report, is_full_size);
        if report.finding.is_failure() && !was_stopped {
            let origin = Origin::Recipe(task.recipe.clone(), task.size);
            state.suspects.push(Suspect { origin, input: input.into() });
        }
        let mut usage = report.run.usage;
        if was_stopped {
            // A program that sleeps has used less CPU time than that.
            usage.cpu = task.timeout;
        }
        state.ladder.record(task, usage, is_full_size);
        Ok(())
    }

    fn try_seed(&self, runner: &mut Runner, generator: &UserGenerator, seed: u64) -> Result<()> {
        // A generator that has given the table its inputs may still fail on a rare seed.
        let Ok(input) = generator.generate(runner, seed) else { return Ok(()) };
        if !self.is_new(&input, true) {
            return Ok(());
        }
        if generator.check(runner, &input)?.is_some() {
            self.state().tally.rejected += 1;
            return Ok(());
        }
        let report = self.trials.run(runner, &input, self.trials.time_limit)?;
        let mut state = self.state();
        state.count(&input, &report, true);
        state.seeds.push((seed, report.run.usage.cpu));
        if report.finding.is_failure() {
            state.suspects.push(Suspect { origin: Origin::Seed(seed), input });
        }
        Ok(())
    }

    fn is_new(&self, input: &[u8], is_run_to_its_end: bool) -> bool {
        let hash = self.hasher.hash_one((input, is_run_to_its_end));
        let mut state = self.state();
        let is_new = state.tried.insert(hash);
        state.repeats = if is_new { 0 } else { state.repeats + 1 };
        is_new
    }
}

impl State {
    fn count(&mut self, input: &[u8], report: &Report, is_full_size: bool) {
        let tally = &mut self.tally;
        tally.inputs += 1;
        tally.largest_bytes = tally.largest_bytes.max(input.len());
        if is_full_size {
            tally.at_full_size += 1;
            tally.most_used = tally.most_used.max(report.run.usage);
        }
    }
}
