//! Tries random inputs on every core.
//!
//! Inputs go in rounds. What a round holds depends only on the seed and on what the brute force has
//! kept up with, and of its failures the first is taken. So a seed replays a search.

use super::growth::{Growth, Level};
use super::lab::{Assurance, Failure, Lab, Patience, Suspect, Trial};
use crate::shapes::Described;
use crate::supervisor;
use anyhow::Result;
use fastrand::Rng;
use judge::Runner;
use shape::{Extent, Generator};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

const MOST_RUNNERS: usize = 8;
/// Rounds grow from the first of these to the second, as there is less to learn between two.
const INPUTS_IN_A_ROUND: (usize, usize) = (8, 128);
/// A brute force keeps up if it needs at most this much more than on the first input.
const KEEPING_UP: Duration = Duration::from_millis(100);
/// It is stopped at this many times that.
const GIVING_UP: u32 = 5;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub inputs: u64,
    pub tests: u64,
    /// Inputs whose answers nothing has checked.
    pub unchecked: u64,
    /// Inputs that got points, in place of a verdict.
    pub scored: u64,
    /// Inputs where a whole number passed only by the tolerance.
    pub tolerated: u64,
    pub longest: usize,
}

pub struct Search<'a> {
    pub(super) lab: &'a Lab<'a>,
    pub(super) shape: Option<(&'a Described, Generator<'a>)>,
    pub(super) runners: Vec<Runner>,
    pub(super) rng: Rng,
    pub(super) growth: Growth,
    /// What the brute force took on the first input.
    start_up: Option<Duration>,
    next_seed: u64,
    pub tally: Tally,
    /// The first input that passed, with its output.
    pub right: Option<(Vec<u8>, Vec<u8>)>,
}

/// An input that is yet to be made.
#[derive(Clone, Copy)]
struct Plan {
    seed: u64,
    level: Level,
    extent: Extent,
}

struct Tried {
    input: Vec<u8>,
    tests: u64,
    trial: Trial,
}

impl<'a> Search<'a> {
    /// The inputs come from the lab's generator if it has one, and else from the shape.
    pub fn new(lab: &'a Lab<'a>, shape: Option<&'a Described>, seed: u64) -> Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_RUNNERS);
        Ok(Self {
            lab,
            shape: shape.map(|it| it.generator().map(|generator| (it, generator))).transpose()?,
            runners: (0..cores).map(|_| supervisor::start()).collect::<Result<_>>()?,
            rng: Rng::with_seed(seed),
            growth: Growth::default(),
            start_up: None,
            next_seed: seed,
            tally: Tally::default(),
            right: None,
        })
    }

    pub fn runner(&mut self) -> &mut Runner {
        &mut self.runners[0]
    }

    /// The first failure, not yet shrunk. Inputs of `most_bytes` or more are passed over.
    pub fn find(
        &mut self,
        time: Duration,
        most_bytes: usize,
        on_progress: impl Fn(Tally),
    ) -> Result<Option<Failure>> {
        let deadline = Instant::now() + time;
        for count in (INPUTS_IN_A_ROUND.0..).step_by(4) {
            let probes = if self.lab.has_generator() { Vec::new() } else { self.growth.probes() };
            let mut plans = Vec::new();
            for at in 0..count.min(INPUTS_IN_A_ROUND.1) {
                // A failure in a small input is quicker to shrink, so the probes come last.
                let probe =
                    probes.get((at + probes.len()).wrapping_sub(count.min(INPUTS_IN_A_ROUND.1)));
                let usual = || (self.growth.pick(&mut self.rng, u32::MAX), Extent::Batch);
                let (level, extent) = probe.map_or_else(usual, |&level| (level, Extent::Full));
                plans.push(Plan { seed: self.next_seed, level, extent });
                self.next_seed = self.next_seed.wrapping_add(1);
            }
            for (plan, tried) in self.round(&plans, deadline, most_bytes)? {
                if let Some(failure) = self.take_in(plan, tried)? {
                    return Ok(Some(failure));
                }
            }
            on_progress(self.tally);
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(None)
    }

    /// For an input that the brute force need not keep up with.
    pub(super) fn short_patience(&self) -> Patience {
        let keeping_up = KEEPING_UP + self.start_up.unwrap_or_default();
        Patience { brute: Some(GIVING_UP * keeping_up), ..self.lab.full_patience() }
    }

    /// What became of each plan, in order, as far as the first failure.
    fn round(
        &mut self,
        plans: &[Plan],
        deadline: Instant,
        most_bytes: usize,
    ) -> Result<Vec<(Plan, Option<Tried>)>> {
        let (lab, shape, short) = (self.lab, self.shape.as_ref(), self.short_patience());
        let attempt = |runner: &mut Runner, Plan { seed, level, extent }: Plan| {
            let (input, tests) = match shape.filter(|_| !lab.has_generator()) {
                Some((_, generator)) => match generator.random(seed, level.scale(extent)) {
                    Ok(made) => (made.text.into(), made.tests),
                    // The smallest input could be made, so it is only this level that cannot.
                    Err(_) => return Ok(None),
                },
                None => match lab.generate(runner, seed)? {
                    Ok(input) => (input, 1),
                    Err(failure) => {
                        return Ok(Some(Tried {
                            input: Vec::new(),
                            tests: 0,
                            trial: Trial::Failed(failure),
                        }));
                    }
                },
            };
            let patience = if level.is_tiny() { lab.full_patience() } else { short };
            let trial = (input.len() < most_bytes)
                .then(|| lab.trial(runner, &input, patience))
                .transpose()?;
            anyhow::Ok(trial.map(|trial| Tried { input, tests, trial }))
        };
        let next = AtomicUsize::new(0);
        let work = |runner: &mut Runner| {
            let mut done = Vec::new();
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(&plan) = plans.get(index)
            {
                let tried = attempt(runner, plan);
                if Instant::now() > deadline
                    || !matches!(tried, Ok(None | Some(Tried { trial: Trial::Passed { .. }, .. })))
                {
                    next.store(plans.len(), Ordering::Relaxed);
                }
                done.push((index, tried.map(|tried| (plan, tried))));
            }
            done
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> =
                self.runners.iter_mut().map(|runner| scope.spawn(|| work(runner))).collect();
            workers
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
                .collect()
        });
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }

    fn take_in(&mut self, plan: Plan, tried: Option<Tried>) -> Result<Option<Failure>> {
        let Some(Tried { input, tests, mut trial }) = tried else {
            if plan.extent == Extent::Full {
                self.growth.note(plan.level, false);
            }
            return Ok(None);
        };
        // It shared the machine, so before it is called too slow it runs alone.
        if matches!(&trial, Trial::Failed(it) if it.suspect == Suspect::Solution && it.is_hang()) {
            let patience = self.short_patience();
            trial = self.lab.trial(self.runner(), &input, patience)?;
        }
        let (assurance, effort, output) = match trial {
            Trial::Failed(failure) => return Ok(Some(failure)),
            Trial::Passed { assurance, effort, output } => (assurance, effort, output),
        };
        self.start_up = self.start_up.or(effort);
        let allowed = KEEPING_UP + self.start_up.unwrap_or_default();
        self.growth.note(plan.level, effort.is_some_and(|effort| effort <= allowed));
        let tally = &mut self.tally;
        (tally.inputs, tally.tests) = (tally.inputs + 1, tally.tests + tests);
        tally.longest = input.len().max(tally.longest);
        match assurance {
            Assurance::Full => {}
            Assurance::Tolerated => tally.tolerated += 1,
            Assurance::Scored => tally.scored += 1,
            Assurance::Unchecked => tally.unchecked += 1,
        }
        self.right.get_or_insert((input, output));
        Ok(None)
    }
}
