//! Tries random cases, and shrinks one that fails.

use crate::panics::or_panic;
use crate::rng::Rng;
use crate::spec::Spec;
use crate::trial::{OnProgress, Passes, has_failed};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use spec_protocol::{Outcome, Progress};
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::time::{Duration, Instant};

/// Shrinking can end in a case that is small only among its neighbours. So after the first
/// failure we try this many more cases, shrink more failures, and keep the shortest.
const FURTHER_CASES: u64 = 20_000;
const MAX_FAILURES_SHRUNK: usize = 300;
const SHRINKING_TIME: Duration = Duration::from_secs(5);

/// Which cases to try, and when to stop if all pass.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub seed: u64,
    pub cases: u64,
    pub duration: Duration,
}

impl Plan {
    /// For `cargo test`: the same cases every time.
    pub const QUICK: Self = Self { seed: 0, cases: 3000, duration: Duration::from_secs(30) };
}

/// A case together with the simpler cases that it can shrink to.
type Tree<Case> = Box<dyn ValueTree<Value = Case>>;

struct RandomTrial<Case> {
    progress: Progress,
    /// `None` if the strategy panicked.
    tree: Option<Tree<Case>>,
}

impl<Case: Debug + Display + 'static> Spec<Case> {
    /// Returns the shortest failure, or else the last pass.
    pub(crate) fn search(&self, plan: Plan, on_progress: OnProgress) -> Progress {
        let mut seeds = Rng::new(plan.seed);
        let mut passes = Passes::default();
        let started = Instant::now();
        loop {
            let trial = self.random_trial(&mut seeds, passes, on_progress);
            if has_failed(&trial.progress) {
                return self.shortest_failure(trial, &mut seeds, on_progress);
            }
            if trial.progress.passed >= plan.cases || started.elapsed() >= plan.duration {
                return trial.progress;
            }
            passes = Passes::of(&trial.progress);
        }
    }

    /// Tries many cases of fewer than `bytes`, shortest first, and returns the first failure.
    pub(crate) fn search_shorter(
        &self,
        seed: u64,
        bytes: usize,
        on_progress: OnProgress,
    ) -> Progress {
        let mut seeds = Rng::new(seed);
        let started = Instant::now();
        let mut by_length = BTreeSet::new();
        for _ in 0..FURTHER_CASES {
            if started.elapsed() >= SHRINKING_TIME / 2 {
                break;
            }
            let input = draw(&self.strategy, &mut seeds).current().to_string();
            if input.len() < bytes {
                by_length.insert((input.len(), input));
            }
        }
        for (_, input) in by_length {
            if started.elapsed() >= SHRINKING_TIME {
                break;
            }
            let trial = self.trial(|| input, Passes::default(), on_progress);
            if has_failed(&trial) {
                return trial;
            }
        }
        Progress { outcome: Some(Outcome::Passed), ..Progress::default() }
    }

    fn random_trial(
        &self,
        seeds: &mut Rng,
        earlier: Passes,
        on_progress: OnProgress,
    ) -> RandomTrial<Case> {
        let mut tree = None;
        // The case is drawn inside the trial, so that a panic is blamed on the generator.
        let make_input = || tree.insert(draw(&self.strategy, seeds)).current().to_string();
        let progress = self.trial(make_input, earlier, on_progress);
        RandomTrial { progress, tree }
    }

    /// Shrinks the first failure and further ones like it, and returns the shortest.
    fn shortest_failure(
        &self,
        first: RandomTrial<Case>,
        seeds: &mut Rng,
        on_progress: OnProgress,
    ) -> Progress {
        let mut shortest = first.progress;
        let Some(tree) = first.tree else { return shortest };
        if shortest.outcome == Some(Outcome::Unfinished) {
            return shortest;
        }
        on_progress(&shortest);

        let deadline = Instant::now() + SHRINKING_TIME;
        self.shrink(tree, &mut shortest, deadline, on_progress);
        let mut failures_shrunk = 1;
        for _ in 0..FURTHER_CASES {
            if failures_shrunk == MAX_FAILURES_SHRUNK || Instant::now() > deadline {
                break;
            }
            let trial = self.random_trial(seeds, Passes::of(&shortest), on_progress);
            if let Some(tree) = trial.tree
                && fails_like(&trial.progress, &shortest)
            {
                keep_if_shorter(trial.progress, &mut shortest, on_progress);
                self.shrink(tree, &mut shortest, deadline, on_progress);
                failures_shrunk += 1;
            }
        }
        shortest
    }

    /// Simplifies a failing case for as long as it fails.
    fn shrink(
        &self,
        mut tree: Tree<Case>,
        shortest: &mut Progress,
        deadline: Instant,
        on_progress: OnProgress,
    ) {
        let mut still_fails = true;
        while Instant::now() < deadline {
            let mut has_changed = false;
            let make_input = || {
                has_changed = if still_fails { tree.simplify() } else { tree.complicate() };
                tree.current().to_string()
            };
            let trial = self.trial(make_input, Passes::of(shortest), on_progress);
            if !has_changed {
                break;
            }
            still_fails = fails_like(&trial, shortest);
            if still_fails {
                keep_if_shorter(trial, shortest, on_progress);
            }
        }
    }
}

/// `count` values of a strategy, the same ones every time.
pub fn examples<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut seeds = Rng::new(0);
    (0..count).map(move |_| draw(&strategy, &mut seeds).current())
}

/// Each case gets a new runner, because proptest gives up after a runner has seen too many values
/// rejected by a filter.
fn draw<S: Strategy>(strategy: &S, seeds: &mut Rng) -> S::Tree {
    let seed = [seeds.bits(), seeds.bits()].map(u64::to_le_bytes);
    let rng = TestRng::from_seed(RngAlgorithm::XorShift, seed.as_flattened());
    let tree = strategy.new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
    or_panic(tree.map_err(|why| format!("{why}: a filter lets almost no case through")))
}

/// The stages must match, or a bug in the solution could be shrunk into one in the reference.
fn fails_like(trial: &Progress, failure: &Progress) -> bool {
    has_failed(trial) && trial.stage == failure.stage
}

fn keep_if_shorter(failure: Progress, shortest: &mut Progress, on_progress: OnProgress) {
    if (failure.input.len(), &failure.input) < (shortest.input.len(), &shortest.input) {
        *shortest = failure;
        on_progress(shortest);
    }
}
