//! Tries random cases, and shrinks one that fails.

use crate::panics::or_panic;
use crate::trial::{Witness, assert_passed};
use crate::{Rng, Spec};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use spec_protocol::{Outcome, Part, Progress};
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::time::{Duration, Instant};

/// Shrinking can end in a case that is small only among its neighbours. So after the first
/// failure we try this many more cases, shrink more failures, and keep the shortest.
const FURTHER_CASES: u64 = 20_000;
const FAILURES_SHRUNK: usize = 300;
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

type Tree<Case> = Box<dyn ValueTree<Value = Case>>;

impl<Case: Debug + Display + 'static> Spec<Case> {
    /// The shortest input on which a quick, seeded search finds the solution wrong.
    /// With [`Spec::with_solution`], this proves that a spec catches a mistake.
    ///
    /// # Panics
    /// If the spec itself breaks.
    pub fn counterexample(&self) -> Option<String> {
        let found = self.search(Plan::QUICK, &mut |_| {});
        if found.part != Part::Solution {
            assert_passed(&found);
        }
        failed(&found).then_some(found.input)
    }

    /// Returns the shortest failure, or else the last pass.
    pub(crate) fn search(&self, plan: Plan, witness: Witness) -> Progress {
        let mut seeds = Rng::new(plan.seed);
        let mut next = |passed, witness: Witness| {
            let mut tree = None;
            let make = || tree.insert(draw(&self.strategy, &mut seeds)).current().to_string();
            (self.trial(make, passed, witness), tree)
        };

        let (started, mut passed) = (Instant::now(), 0);
        let (mut shortest, tree) = loop {
            let (trial, tree) = next(passed, witness);
            if failed(&trial) {
                break (trial, tree);
            }
            passed += 1;
            if passed >= plan.cases || started.elapsed() >= plan.duration {
                return Progress { passed, ..trial };
            }
        };
        let Some(tree) = tree.filter(|_| shortest.outcome != Some(Outcome::Unfinished)) else {
            return shortest;
        };

        witness(&shortest);
        let deadline = Instant::now() + SHRINKING_TIME;
        self.shrink(tree, &mut shortest, deadline, witness);
        let mut shrunk = 1;
        for _ in 0..FURTHER_CASES {
            if shrunk == FAILURES_SHRUNK || Instant::now() > deadline {
                break;
            }
            if let (trial, Some(tree)) = next(passed, witness)
                && fails_like(&trial, &shortest)
            {
                keep_if_shorter(trial, &mut shortest, witness);
                self.shrink(tree, &mut shortest, deadline, witness);
                shrunk += 1;
            }
        }
        shortest
    }

    /// Tries many cases of fewer than `bytes`, shortest first, and returns the first failure.
    pub(crate) fn search_shorter(&self, seed: u64, bytes: usize, witness: Witness) -> Progress {
        let (mut seeds, started) = (Rng::new(seed), Instant::now());
        let in_time = |time| started.elapsed() < time;
        let inputs: BTreeSet<_> = (0..FURTHER_CASES)
            .take_while(|_| in_time(SHRINKING_TIME / 2))
            .map(|_| draw(&self.strategy, &mut seeds).current().to_string())
            .filter(|input| input.len() < bytes)
            .map(|input| (input.len(), input))
            .collect();
        let inputs = inputs.into_iter().take_while(|_| in_time(SHRINKING_TIME));
        let failure = inputs.map(|(_, input)| self.trial(|| input, 0, witness)).find(failed);
        failure.unwrap_or(Progress { outcome: Some(Outcome::Passed), ..Progress::default() })
    }

    /// Simplifies a failing case for as long as it fails.
    fn shrink(
        &self,
        mut tree: Tree<Case>,
        shortest: &mut Progress,
        deadline: Instant,
        witness: Witness,
    ) {
        let mut still_fails = true;
        while Instant::now() < deadline {
            let mut moved = false;
            let make = || {
                moved = if still_fails { tree.simplify() } else { tree.complicate() };
                tree.current().to_string()
            };
            let trial = self.trial(make, shortest.passed, witness);
            if !moved {
                break;
            }
            still_fails = fails_like(&trial, shortest);
            if still_fails {
                keep_if_shorter(trial, shortest, witness);
            }
        }
    }
}

/// Each case gets a runner of its own, since proptest counts a filter's rejections by the runner.
fn draw<S: Strategy>(strategy: &S, seeds: &mut Rng) -> S::Tree {
    let seed = [seeds.bits(), seeds.bits()].map(u64::to_le_bytes);
    let rng = TestRng::from_seed(RngAlgorithm::XorShift, seed.as_flattened());
    let tree = strategy.new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
    or_panic(tree.map_err(|why| format!("{why}: a filter lets almost no case through")))
}

/// `count` values of a strategy, the same ones every time.
pub fn examples<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut seeds = Rng::new(0);
    (0..count).map(move |_| draw(&strategy, &mut seeds).current())
}

fn failed(trial: &Progress) -> bool {
    trial.outcome != Some(Outcome::Passed)
}

/// A bug in the solution must not be shrunk into one in the reference.
fn fails_like(trial: &Progress, failure: &Progress) -> bool {
    failed(trial) && trial.part == failure.part
}

fn keep_if_shorter(failure: Progress, shortest: &mut Progress, witness: Witness) {
    if (failure.input.len(), &failure.input) < (shortest.input.len(), &shortest.input) {
        *shortest = failure;
        witness(shortest);
    }
}
