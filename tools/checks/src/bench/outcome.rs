//! What `bench` reports, while it runs and at its end.

use super::change::Change;
use super::growth::Growth;
use super::sources::Source;
use crate::input_rules::Illegal;
use crate::ruled_out::RuledOut;
use judge::{Report, Usage};
use problem::{Case, Settings};
use spec_protocol::NoAnswer;
use std::path::PathBuf;
use std::time::Duration;

pub enum Event<'a> {
    MakingCases,
    RuledOut(&'a [RuledOut]),
    /// The generator's inputs are left out, and the other sources are used alone.
    GeneratorIsBroken(&'a anyhow::Error),
    /// Criterion's arguments were given, but there is no spec for criterion to time.
    CriterionIsNotUsed,
    Bundling,
    /// The solution is timed with overflow checks on instead.
    CannotBundle(&'a anyhow::Error),
    Running(&'a Case),
    /// The usual worst cases have been timed. The search comes next.
    Table(&'a Table),
    Searching(&'a Tally),
    /// The slowest input is being timed alone, and at other sizes.
    Confirming,
}

pub struct Outcome {
    pub table: Table,
    /// `None` if there was no search.
    pub search: Option<Tally>,
    /// The input that the search has found, if it is worse than all of the table's.
    pub found: Option<Row>,
    /// `None` if nothing could be run.
    pub slowest: Option<Slowest>,
    /// The inputs were made from a draft of a shape, which may allow illegal ones.
    pub used_unedited_draft: bool,
}

/// The usual worst cases.
pub struct Table {
    pub settings: Settings,
    pub sources: Vec<Source>,
    pub rows: Vec<Row>,
    /// The names of the cases for which there was no time.
    pub not_run: Vec<String>,
    /// The names of the cases that were not legal, and why.
    pub rejected: Vec<(String, Illegal)>,
}

/// How one input went.
pub struct Row {
    /// The input of a case that failed is kept.
    pub case: Case,
    pub input_bytes: u64,
    pub report: Report,
    pub change: Change,
    /// There was no time to run it with overflow checks to its end.
    pub lacks_overflow_check: bool,
    /// Why a spec's reference has not given the expected output.
    pub no_answer: Option<NoAnswer>,
    /// The time of a spec's reference over that of its solution, both in memory.
    pub speed_up: Option<f64>,
}

/// How hard the search has looked.
#[derive(Clone, Default)]
pub struct Tally {
    /// The different inputs that were run.
    pub inputs: usize,
    /// How many of them were as large as their recipe or the generator makes them.
    pub at_full_size: usize,
    /// The inputs that were not run, because they were not legal.
    pub rejected: usize,
    pub largest_bytes: usize,
    /// The most that any input of full size has used, while other runs shared the machine.
    pub most_used: Usage,
    pub elapsed: Duration,
}

/// The slowest input that failed, or else the slowest of all.
pub struct Slowest {
    pub name: String,
    pub file: PathBuf,
    pub usage: Usage,
    pub growth: Growth,
}

impl Row {
    pub fn has_failed(&self) -> bool {
        self.report.finding.is_failure()
    }

    pub fn time(&self) -> Duration {
        self.report.run.usage.cpu
    }

    /// Orders rows from the best to the worst. A failure counts for more than any time.
    pub(super) fn harm(&self) -> (bool, Duration) {
        (self.has_failed(), self.time())
    }
}

impl Outcome {
    /// The rows of the table, and then what the search has found.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.table.rows.iter().chain(&self.found)
    }

    pub fn has_failed(&self) -> bool {
        self.rows().any(Row::has_failed)
    }

    /// Whether nothing has failed, but the search has found a weakness that more time may widen.
    pub fn invites_longer_search(&self) -> bool {
        let usual = self.table.rows.iter().map(Row::time).max().unwrap_or_default();
        let limit = self.table.settings.limits.cpu;
        !self.has_failed()
            && self.found.as_ref().is_some_and(|it| is_weakness(it.time(), usual, limit))
    }
}

/// Caches alone can make one input a few times slower, and a tiny time harms nobody.
fn is_weakness(found: Duration, usual: Duration, limit: Duration) -> bool {
    found >= 3 * usual && found >= limit / 20
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weakness_is_far_slower_than_the_usual_cases_and_not_tiny() {
        let is_weak = |found, usual| {
            let [found, usual, limit] = [found, usual, 2000].map(Duration::from_millis);
            is_weakness(found, usual, limit)
        };
        assert!(is_weak(200, 60));
        assert!(!is_weak(900, 600));
        assert!(!is_weak(20, 1));
    }
}
