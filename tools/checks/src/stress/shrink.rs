//! Makes a failure as small as it can be.
//!
//! Each step is limited by a count of inputs, so a seed gives the same result on any machine. It is
//! also limited by a share of the search's time, so that slow programs do not keep the user waiting.

use super::blame::{Failure, Suspect};
use super::conclude::Found;
use super::programs::{Programs, Timeouts, Trial};
use super::search::Search;
use anyhow::{Error, Result};
use judge::Runner;
use shape::Extent;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Shrinking may take as long as the search might have, and at least this long.
const MIN_SHRINKING_TIME: Duration = Duration::from_secs(15);
/// While a hang is shrunk, a run that needs this long, or a tenth of the limit, counts as one.
const SHORT_HANG: Duration = Duration::from_millis(100);
/// The time of this many runs is kept back, to confirm a hang under the full limit.
const RUNS_TO_CONFIRM: u32 = 4;
/// Shrinking can end in an input that is small only among its neighbours. So this many fresh inputs
/// are made, of up to this size, and this many of the smaller ones are run.
const FRESH_INPUTS: usize = 5000;
const FRESH_INPUT_SIZE: u32 = 8;
const FRESH_INPUTS_RUN: usize = 400;
const SHARE_FOR_FRESH_INPUTS: f64 = 0.15;
/// Without a shape, an input cannot be shrunk. This many more are tried, and the shortest that
/// fails is kept.
const INPUTS_WITHOUT_SHAPE: usize = 1000;
const SHARE_WITHOUT_SHAPE: f64 = 0.4;
/// If an input has more tests than this, they are not tried one by one.
const MAX_TESTS_TRIED_ALONE: usize = 4;

/// The search was begun at `started`, and was given `search_time`.
pub fn shrink(
    mut search: Search,
    first: Failure,
    started: Instant,
    search_time: Duration,
) -> Result<Found> {
    // A search that ended on a hang may have run over its time, and that comes out of this.
    let end = Instant::now().min(started + search_time) + search_time.max(MIN_SHRINKING_TIME);
    // A broken generator has left no input to shrink, and a helper's hangs would take too long.
    let is_hopeless = first.suspect == Suspect::Generator
        || first.suspect != Suspect::Solution && first.is_hang();
    let mut was_shrunk_by_shape = false;
    let failure = if is_hopeless {
        first
    } else if search.shape.is_some_and(|file| file.shape.check(&first.input).is_ok()) {
        let original = first.input.clone();
        let shrunk = shrink_by_shape(&mut search, first, search_time, end)?;
        was_shrunk_by_shape = shrunk.input != original;
        shrunk
    } else {
        find_shortest(&mut search, first, search_time)?
    };
    let tests_pass_alone = failure.suspect == Suspect::Solution
        && Instant::now() < end
        && tests_pass_alone(&mut search, &failure)?;
    let passing_example = search.passing_example;
    Ok(Found { failure, was_shrunk_by_shape, tests_pass_alone, passing_example })
}

/// Whether the input has a few tests, and each is legal and passes when it is the only one.
fn tests_pass_alone(search: &mut Search, failure: &Failure) -> Result<bool> {
    let tests = search.shape.and_then(|file| file.shape.tests(&failure.input));
    let Some(tests) = tests.filter(|tests| (2..=MAX_TESTS_TRIED_ALONE).contains(&tests.count()))
    else {
        return Ok(false);
    };
    let timeouts = search.lenient_timeouts();
    for index in 0..tests.count() {
        let input = tests.input(index..index + 1);
        // The statement may ask for more than one test.
        if search.shape.is_some_and(|file| file.shape.check(&input).is_err()) {
            return Ok(false);
        }
        let trial = search.programs.trial(search.pool.runner(), &input, timeouts)?;
        if !matches!(trial, Trial::Passed(_)) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn find_shortest(search: &mut Search, mut best: Failure, search_time: Duration) -> Result<Failure> {
    const ROUND: usize = 20;
    let deadline = Instant::now() + search_time.mul_f64(SHARE_WITHOUT_SHAPE);
    for _ in 0..INPUTS_WITHOUT_SHAPE / ROUND {
        if Instant::now() > deadline {
            break;
        }
        if let Some(shorter) = search.find_shorter(best.input.len(), ROUND, deadline)?
            && shorter.suspect == best.suspect
        {
            best = shorter;
        }
    }
    Ok(best)
}

fn shrink_by_shape(
    search: &mut Search,
    first: Failure,
    search_time: Duration,
    end: Instant,
) -> Result<Failure> {
    let full = search.lenient_timeouts();
    let Search { programs, shape_generator: Some(generator), pool, rng, planner, .. } = search
    else {
        return Ok(first);
    };
    let quick = Timeouts { solution: SHORT_HANG.max(full.solution / 10), ..full };
    let time_left = end.saturating_duration_since(Instant::now());
    let time_to_confirm = if first.is_hang() {
        (RUNS_TO_CONFIRM * full.solution).min(time_left / 2)
    } else {
        Duration::ZERO
    };
    let mut shrinker = Shrinker {
        programs,
        runner: pool.runner(),
        timeouts: if first.is_hang() { quick } else { full },
        deadline: end.checked_sub(time_to_confirm).unwrap_or(end),
        failures: vec![first],
        error: None,
    };
    generator.shrink(&shrinker.smallest(), |input| shrinker.fails(input));
    // Fresh inputs from the shape might break rules that the user's generator keeps.
    let Some(planner) = planner else { return shrinker.finish(full, end) };

    let mut tried = HashSet::new();
    let mut spent = Duration::ZERO;
    for _ in 0..FRESH_INPUTS {
        if tried.len() >= FRESH_INPUTS_RUN
            || Instant::now() > shrinker.deadline
            || spent > search_time.mul_f64(SHARE_FOR_FRESH_INPUTS)
        {
            break;
        }
        let started = Instant::now();
        let scale = planner.growth.pick(rng, FRESH_INPUT_SIZE, &mut 0).scale(Extent::Single);
        let Ok(fresh) = generator.random(rng.u64(..), scale) else { continue };
        let is_worth_a_run = generator.is_smaller(&fresh.text, &shrinker.smallest())
            && tried.insert(fresh.text.clone());
        let fails = is_worth_a_run && shrinker.fails(&fresh.text) == Some(true);
        spent += started.elapsed();
        if fails {
            generator.shrink(&fresh.text, |input| shrinker.fails(input));
        }
    }
    shrinker.finish(full, end)
}

/// Runs the inputs that the shape proposes, and keeps those that fail as the first one did.
struct Shrinker<'a> {
    programs: &'a Programs<'a>,
    runner: &'a mut Runner,
    timeouts: Timeouts,
    deadline: Instant,
    /// Each is smaller than the one before.
    failures: Vec<Failure>,
    /// An error of the set-up, which ends the shrinking.
    error: Option<Error>,
}

impl Shrinker<'_> {
    fn smallest(&self) -> String {
        let input = self.failures.last().map_or(&[][..], |failure| &failure.input);
        String::from_utf8_lossy(input).into()
    }

    /// `None` once shrinking must stop.
    fn fails(&mut self, input: &str) -> Option<bool> {
        if Instant::now() > self.deadline || self.error.is_some() {
            return None;
        }
        match self.failure_on(input.as_bytes(), self.timeouts) {
            Ok(Some(failure)) => {
                self.failures.push(failure);
                Some(true)
            }
            Ok(None) => Some(false),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }

    fn failure_on(&mut self, input: &[u8], timeouts: Timeouts) -> Result<Option<Failure>> {
        let Trial::Failed(failure) = self.programs.trial(self.runner, input, timeouts)? else {
            return Ok(None);
        };
        let first = self.failures[0].symptom();
        let is_alike = first.may_shrink_to(failure.symptom(), self.programs.has_generator());
        Ok(is_alike.then_some(failure))
    }

    /// The smallest input that still fails when the programs get the `full` time. A hang was
    /// shrunk with less, so that input is found by binary search, as far as that gets by the `end`.
    fn finish(mut self, full: Timeouts, end: Instant) -> Result<Failure> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut confirmed = 0;
        let mut refuted = self.failures.len();
        let mut next = refuted - 1;
        while next > confirmed {
            if self.failures[next].is_hang() && Instant::now() + full.solution > end {
                break;
            }
            let input = self.failures[next].input.clone();
            if !self.failures[next].is_hang() {
                confirmed = next;
            } else if let Some(failure) = self.failure_on(&input, full)? {
                self.failures[next] = failure;
                confirmed = next;
            } else {
                refuted = next;
            }
            next = confirmed.midpoint(refuted);
        }
        Ok(self.failures.swap_remove(confirmed))
    }
}
