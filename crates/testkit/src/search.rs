//! Tries random cases, and shrinks one that fails.

use crate::spec::{Witness, or_panic};
use crate::{Rng, Spec};
use judge::spec::{Outcome, Part, Progress};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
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
    pub fn counterexample(&self) -> Option<String> {
        let found = self.search(Plan::QUICK, &mut |_| {});
        (found.part == Part::Solution && failed(&found)).then_some(found.input)
    }

    pub(crate) fn search(&self, plan: Plan, witness: Witness) -> Progress {
        let mut runner = seeded_runner(plan.seed);
        let mut next = |passed, witness: Witness| {
            let mut tree = None;
            let make = || {
                let fresh = or_panic(self.strategy.new_tree(&mut runner));
                tree.insert(fresh).current().to_string()
            };
            (self.trial(make, passed, witness), tree)
        };

        let (started, mut passed) = (Instant::now(), 0);
        let (first, tree) = loop {
            let (trial, tree) = next(passed, witness);
            if failed(&trial) {
                break (trial, tree);
            }
            passed += 1;
            if passed >= plan.cases || started.elapsed() >= plan.duration {
                return Progress { passed, ..trial };
            }
        };
        let Some(tree) = tree.filter(|_| first.outcome != Some(Outcome::Unfinished)) else {
            return first;
        };

        let deadline = Instant::now() + SHRINKING_TIME;
        let mut shrunk = vec![self.shrink(first, tree, deadline, witness)];
        for _ in 0..FURTHER_CASES {
            if shrunk.len() == FAILURES_SHRUNK || Instant::now() > deadline {
                break;
            }
            if let (trial, Some(tree)) = next(passed, witness)
                && fails_like(&trial, &shrunk[0])
            {
                shrunk.push(self.shrink(trial, tree, deadline, witness));
            }
        }
        let size = |failure: &Progress| (failure.input.len(), failure.input.clone());
        shrunk.into_iter().min_by_key(size).unwrap_or_default()
    }

    fn shrink(
        &self,
        mut failure: Progress,
        mut tree: Tree<Case>,
        deadline: Instant,
        witness: Witness,
    ) -> Progress {
        let mut still_fails = true;
        while Instant::now() < deadline {
            let mut moved = false;
            let make = || {
                moved = if still_fails { tree.simplify() } else { tree.complicate() };
                tree.current().to_string()
            };
            let trial = self.trial(make, failure.passed, witness);
            if !moved {
                break;
            }
            still_fails = fails_like(&trial, &failure);
            if still_fails {
                failure = trial;
            }
        }
        failure
    }
}

fn seeded_runner(seed: u64) -> TestRunner {
    let mut seeds = Rng::new(seed);
    let seed = [seeds.bits(), seeds.bits()].map(u64::to_le_bytes);
    let rng = TestRng::from_seed(RngAlgorithm::XorShift, seed.as_flattened());
    // The limit on rejections is for a runner's whole life, which here is millions of cases.
    let config = Config { max_local_rejects: u32::MAX, ..Config::default() };
    TestRunner::new_with_rng(config, rng)
}

/// `count` values of a strategy, the same ones every time.
pub fn examples<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut runner = seeded_runner(0);
    (0..count).map(move |_| or_panic(strategy.new_tree(&mut runner)).current())
}

fn failed(trial: &Progress) -> bool {
    trial.outcome != Some(Outcome::Passed)
}

/// A bug in the solution must not be shrunk into one in the reference.
fn fails_like(trial: &Progress, failure: &Progress) -> bool {
    failed(trial) && trial.part == failure.part
}
