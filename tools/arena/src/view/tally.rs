//! Counts verdicts.

use super::count;
use judge::{Finding, Verdict};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Tally {
    verdicts: BTreeMap<Verdict, usize>,
    pub failures: usize,
}

impl Tally {
    pub fn add(&mut self, finding: &Finding) {
        *self.verdicts.entry(finding.verdict()).or_default() += 1;
        self.failures += usize::from(finding.is_failure());
    }

    pub fn add_compile_error(&mut self) {
        *self.verdicts.entry(Verdict::CompileError).or_default() += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.verdicts.is_empty()
    }

    pub fn all_passed(&self) -> bool {
        self.verdicts.keys().all(|&verdict| verdict == Verdict::Accepted)
    }
}

/// `5 of 7 cases passed: 1 WA, 1 TLE`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let times = |verdict| self.verdicts.get(&verdict).copied().unwrap_or(0);
        let cases = self.verdicts.values().sum::<usize>() - times(Verdict::CompileError);
        let others = self.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Accepted);
        let others: Vec<_> = others.map(|(verdict, times)| format!("{times} {verdict}")).collect();
        let passed = format!("{} of {} passed", times(Verdict::Accepted), count(cases, "case"));
        match (cases, others.join(", ")) {
            (_, others) if others.is_empty() => f.write_str(&passed),
            (0, others) => f.write_str(&others),
            (_, others) => write!(f, "{passed}: {others}"),
        }
    }
}
