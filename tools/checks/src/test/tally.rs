//! Counts verdicts.

use judge::{Finding, Verdict};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    /// How often each verdict was given. A compile error counts once for its problem.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The cases that are known to have failed.
    pub failures: usize,
    /// The cases that were left unjudged because they are not legal. They have no verdict.
    pub ruled_out: usize,
    /// The cases that have a score and have not failed.
    pub scored: usize,
    /// The cases that were not run, to save time.
    pub left_out: usize,
}

impl Tally {
    pub(crate) fn add(&mut self, finding: &Finding) {
        *self.verdicts.entry(finding.verdict()).or_default() += 1;
        self.failures += usize::from(finding.is_failure());
        self.scored += usize::from(finding.points().is_some());
    }

    pub(crate) fn add_compile_error(&mut self) {
        *self.verdicts.entry(Verdict::CompileError).or_default() += 1;
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.get(&verdict).copied().unwrap_or(0)
    }

    pub fn cases(&self) -> usize {
        self.verdicts.values().sum::<usize>() - self.count(Verdict::CompileError)
    }
}
