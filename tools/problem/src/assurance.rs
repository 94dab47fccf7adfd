//! How sure it is that an output which did not fail is right.

use crate::settings::Settings;
use judge_compare::{Difference, unequal_counts};
use serde::{Deserialize, Serialize};

/// How sure it is that an output which did not fail is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assurance {
    Full,
    /// A whole number differs from the expected one, and passes only by the float tolerance.
    Tolerated,
    /// The checker gave points, and we cannot know whether they are the most possible.
    Scored,
    /// Nothing could tell whether the output is right.
    Unchecked,
}

impl Assurance {
    /// Judges an output of a problem that has no checker. An `Err` says where it is wrong.
    pub fn by_comparison(
        settings: &Settings,
        expected: &[u8],
        output: &[u8],
    ) -> Result<Self, Difference> {
        match settings.comparison.difference(expected, output) {
            None => Ok(Self::of_accepted(settings, expected, output)),
            Some(_) if settings.has_many_answers => Ok(Self::Unchecked),
            Some(difference) => Err(difference),
        }
    }

    /// The assurance of an output that the comparison or the checker has accepted.
    pub fn of_accepted(settings: &Settings, expected: &[u8], output: &[u8]) -> Self {
        match tolerated_counts(settings, expected, output) {
            Some(_) => Self::Tolerated,
            None => Self::Full,
        }
    }
}

/// The first whole number of an accepted output that passes only by the float tolerance. Returns
/// the expected number, then the output's.
pub fn tolerated_counts<'a>(
    settings: &Settings,
    expected: &'a [u8],
    output: &'a [u8],
) -> Option<(&'a [u8], &'a [u8])> {
    if settings.comparison.tolerance.is_none() || settings.checker.is_some() {
        return None;
    }
    unequal_counts(expected, output)
}

/// How many cases have passed with each [`Assurance`] that is less than full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassCounts {
    pub tolerated: u64,
    pub scored: u64,
    pub unchecked: u64,
}

impl PassCounts {
    /// Counts one more case that has passed.
    pub fn add(&mut self, assurance: Assurance) {
        match assurance {
            Assurance::Full => {}
            Assurance::Tolerated => self.tolerated += 1,
            Assurance::Scored => self.scored += 1,
            Assurance::Unchecked => self.unchecked += 1,
        }
    }

    /// Whether every pass so far had full assurance.
    pub fn is_empty(&self) -> bool {
        self.tolerated == 0 && self.scored == 0 && self.unchecked == 0
    }
}
