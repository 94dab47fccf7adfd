//! Makes a failure that has been found as small as it can be.

use super::lab::{Failure, Lab, Patience, Suspect, Trial};
use super::search::Search;
use anyhow::{Error, Result};
use judge::Runner;
use shape::Extent;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// A hang is first taken to be whatever needs this long, or a tenth of the limit.
const SHORT_HANG: Duration = Duration::from_millis(100);
/// Shrinking can end in an input that is small only among its neighbours. So this many others are
/// made, of up to this size, and those that are smaller are tried for this long.
const RIVALS: usize = 5000;
const SIZE_OF_A_RIVAL: u32 = 8;
const TIME_FOR_RIVALS: Duration = Duration::from_millis(700);
/// Where there is no shape to shrink by, the search goes on this long for a shorter input.
const TIME_FOR_SHORTER: Duration = Duration::from_secs(2);

impl Search<'_> {
    /// Also returns why the shape does not fit a generator's input, if it does not.
    pub fn shrink(&mut self, first: Failure) -> Result<(Failure, Option<Error>)> {
        if first.suspect == Suspect::Generator
            || first.suspect != Suspect::Solution && first.is_hang()
        {
            return Ok((first, None));
        }
        let fit = self.shape.as_ref().map(|(described, _)| {
            described
                .shape
                .check(&first.input)
                .map_err(|misfit| described.misfit("the generator's input", &first.input, &misfit))
        });
        match fit {
            Some(Ok(())) => Ok((self.shrink_by_shape(first)?, None)),
            fit => Ok((self.shortest(first)?, fit.and_then(Result::err))),
        }
    }

    /// Whether the input has several tests, and each passes by itself.
    pub fn passes_test_by_test(&mut self, failure: &Failure) -> Result<bool> {
        let tests =
            self.shape.as_ref().and_then(|(described, _)| described.shape.tests(&failure.input));
        let Some(tests) = tests.filter(|tests| (2..=4).contains(&tests.count())) else {
            return Ok(false);
        };
        for at in 0..tests.count() {
            let patience = self.short_patience();
            if let Trial::Failed(_) =
                self.lab.trial(self.runner(), &tests.input(at..at + 1), patience)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn shortest(&mut self, mut best: Failure) -> Result<Failure> {
        let (deadline, tally, mut bytes) =
            (Instant::now() + TIME_FOR_SHORTER, self.tally, best.input.len());
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Some(shorter) = self.find(left, bytes, |_| {})?
        {
            if shorter.suspect == best.suspect {
                (bytes, best) = (shorter.input.len(), shorter);
            }
        }
        self.tally = tally;
        Ok(best)
    }

    fn shrink_by_shape(&mut self, first: Failure) -> Result<Failure> {
        let full = self.short_patience();
        let quick = Patience { solution: SHORT_HANG.max(full.solution / 10), ..full };
        let Self { lab, shape: Some((_, generator)), runners, rng, growth, .. } = self else {
            return Ok(first);
        };
        let patience = if first.is_hang() { quick } else { full };
        let deadline = Instant::now() + SHRINKING_TIME;
        let mut trail = Trail {
            lab,
            runner: &mut runners[0],
            patience,
            deadline,
            failures: vec![first],
            error: None,
        };
        generator.shrink(&trail.smallest(), |input| trail.fails(input));
        // Rivals would not be of the generator's making.
        if lab.has_generator() {
            return trail.finish(full);
        }

        let (mut tried, mut spent) = (HashSet::new(), Duration::ZERO);
        for _ in 0..RIVALS {
            let scale = growth.pick(rng, SIZE_OF_A_RIVAL).scale(Extent::Single);
            let (started, Ok(rival)) = (Instant::now(), generator.random(rng.u64(..), scale))
            else {
                continue;
            };
            let is_new = generator.is_smaller(&rival.text, &trail.smallest())
                && tried.insert(rival.text.clone());
            let fails = is_new && trail.fails(&rival.text) == Some(true);
            spent += started.elapsed();
            if fails {
                generator.shrink(&rival.text, |input| trail.fails(input));
            }
            if spent > TIME_FOR_RIVALS {
                break;
            }
        }
        trail.finish(full)
    }
}

/// Failures of one kind, each smaller than the last.
struct Trail<'a> {
    lab: &'a Lab<'a>,
    runner: &'a mut Runner,
    patience: Patience,
    deadline: Instant,
    failures: Vec<Failure>,
    error: Option<Error>,
}

impl Trail<'_> {
    fn smallest(&self) -> String {
        self.failures
            .last()
            .map(|last| String::from_utf8_lossy(&last.input).into())
            .unwrap_or_default()
    }

    /// `None` once there is no point in going on.
    fn fails(&mut self, input: &str) -> Option<bool> {
        if Instant::now() > self.deadline || self.error.is_some() {
            return None;
        }
        let failure = self
            .failure(input.as_bytes(), self.patience)
            .map_err(|error| self.error = Some(error))
            .ok()?;
        Some(failure.map(|failure| self.failures.push(failure)).is_some())
    }

    /// A fault of the solution's must not be shrunk into one of the brute force's.
    fn failure(&mut self, input: &[u8], patience: Patience) -> Result<Option<Failure>> {
        let Trial::Failed(failure) = self.lab.trial(self.runner, input, patience)? else {
            return Ok(None);
        };
        let first = &self.failures[0];
        // A generator may keep rules that the shape lacks. A new verdict is a sign of breaking one.
        let is_alike = if self.lab.has_generator() {
            failure.verdict() == first.verdict()
        } else {
            first.is_hang() || !failure.is_hang()
        };
        Ok((failure.suspect == first.suspect && is_alike).then_some(failure))
    }

    /// The smallest that is a failure with `full` patience too.
    fn finish(mut self, full: Patience) -> Result<Failure> {
        self.error.take().map_or(Ok(()), Err)?;
        let (mut confirmed, mut refuted) = (0, self.failures.len());
        let mut next = refuted - 1;
        while next > confirmed {
            let input = self.failures[next].input.clone();
            if !self.failures[next].is_hang() {
                confirmed = next;
            } else if let Some(failure) = self.failure(&input, full)? {
                (self.failures[next], confirmed) = (failure, next);
            } else {
                refuted = next;
            }
            next = confirmed.midpoint(refuted);
        }
        Ok(self.failures.swap_remove(confirmed))
    }
}
