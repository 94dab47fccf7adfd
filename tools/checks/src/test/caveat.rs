//! Why a judge might refuse a case that does not fail here.

use judge::{Finding, Report};
use problem::Settings;
use std::time::Duration;

pub enum Caveat {
    /// A whole number differs from the expected one, and passes only by the float tolerance.
    ToleratedCount { expected: Vec<u8>, actual: Vec<u8> },
    /// The CPU time is within the limit, but this time on the clock is not.
    SlowOnTheClock(Duration),
    /// The solution went on writing after the interactor's last read.
    UnreadOutput,
    /// The tester killed the solution, so its time and memory are not known.
    NotMeasured,
}

impl Caveat {
    pub fn of(report: &Report, settings: &Settings) -> Option<Self> {
        if report.finding.is_failure() {
            return None;
        }
        if report.dialogue.as_ref().is_some_and(|dialogue| dialogue.has_unread_output) {
            return Some(Self::UnreadOutput);
        }
        if settings.tester.is_some() && !report.is_measured {
            return Some(Self::NotMeasured);
        }
        if report.finding == Finding::Accepted
            && let Some((expected, actual)) = report.tolerated_counts(settings)
        {
            return Some(Self::ToleratedCount { expected: expected.into(), actual: actual.into() });
        }
        let clock = report.run.wall.saturating_sub(report.run.starved);
        // In a dialogue, the clock also runs while the interactor works.
        let is_slow = clock > settings.limits.cpu && !settings.is_interactive;
        is_slow.then_some(Self::SlowOnTheClock(clock))
    }
}
