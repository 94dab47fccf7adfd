//! Random inputs. Mistakes hide in ties and at the bounds, so values are seldom uniform.

use super::chooser::{Chooser, Position, Purpose};
use crate::error::Place;
use crate::expression::Slot;
use crate::grammar::Span;
use crate::graph::Outline;
use fastrand::Rng;

/// Starting a program costs more than a tiny test, so an input holds tests of about this size in all.
const SIZE_OF_A_BATCH: i128 = 600;

/// How large a random input may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// How far a count may be above its least.
    pub size: u32,
    /// How far any other number may be from zero, or from its bound that is nearest to zero.
    pub reach: i128,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Many tests, if the shape has tests.
    Batch,
    Single,
    /// One test that uses its size and its reach to the full.
    Full,
}

#[derive(Clone, Copy)]
enum Mood {
    /// Within this much of zero.
    Small(i128),
    /// Mostly values that have been used before.
    Equal,
    NearBounds,
    NearTop,
    Anywhere,
    /// Of any number of digits.
    AnyMagnitude,
    Mixed,
}

pub struct Random {
    rng: Rng,
    scale: Scale,
    mood: Mood,
    used: Vec<i128>,
}

impl Random {
    pub fn new(seed: u64, scale: Scale) -> Self {
        let mut random =
            Self { rng: Rng::with_seed(seed), scale, mood: Mood::Mixed, used: Vec::new() };
        random.begin(true);
        random
    }

    fn any_mood(&mut self) -> Mood {
        match self.rng.u8(..12) {
            0 => Mood::Small(self.rng.i128(1..=2)),
            1 | 2 => Mood::Small(self.rng.i128(2..=2 * i128::from(self.scale.size) + 8)),
            3 => Mood::Equal,
            4 => Mood::NearBounds,
            5 => Mood::NearTop,
            6..=8 => Mood::Anywhere,
            9 => Mood::AnyMagnitude,
            _ => Mood::Mixed,
        }
    }

    fn in_mood(&mut self, mood: Mood, span: Span) -> i128 {
        let (rng, step) = (&mut self.rng, |rng: &mut Rng| rng.i128(-1..=2).max(0));
        match mood {
            Mood::Small(radius) => span.near_zero(radius).any(rng),
            Mood::Equal if !self.used.is_empty() && rng.u8(..4) > 0 => {
                self.used[rng.usize(..self.used.len())]
            }
            Mood::NearBounds if rng.bool() => span.low + step(rng),
            Mood::NearBounds | Mood::NearTop => span.high - step(rng),
            Mood::Equal | Mood::Anywhere => span.any(rng),
            Mood::AnyMagnitude => span
                .near_zero((span.high - span.low) >> rng.u32(..=(span.high - span.low + 1).ilog2()))
                .any(rng),
            Mood::Mixed => {
                let mood = self.any_mood();
                self.in_mood(mood, span)
            }
        }
    }
}

impl Chooser for Random {
    fn tests(&mut self, _: Span, room: i128) -> i128 {
        let batch = (SIZE_OF_A_BATCH.min(room) / (i128::from(self.scale.size) + 1)).max(1);
        if self.scale.extent == Extent::Batch { self.rng.i128(batch.min(2)..=batch) } else { 1 }
    }

    fn size(&mut self, _: Slot, span: Span) -> i128 {
        let span = span.near_zero(self.scale.size.into());
        if self.scale.extent == Extent::Full || self.rng.u8(..3) == 0 {
            span.high
        } else {
            span.any(&mut self.rng)
        }
    }

    fn value(&mut self, span: Span, purpose: Purpose, _: Position) -> i128 {
        let span = match purpose {
            Purpose::Letter => span,
            // A place in a list must reach its end, however small other numbers are kept.
            _ => span.near_zero(self.scale.reach.max(self.scale.size.into())),
        };
        let mood = if self.scale.extent == Extent::Full && self.rng.bool() {
            Mood::NearTop
        } else {
            self.mood
        };
        let value = self.in_mood(mood, span);
        let value = if span.contains(value) { value } else { span.any(&mut self.rng) };
        if self.used.len() < 3 {
            self.used.push(value);
        }
        value
    }

    fn branch(&mut self, _: Place, count: usize) -> usize {
        self.rng.usize(..count)
    }

    fn outline(&mut self) -> Outline {
        use Outline::{Caterpillar, Path, PathFromFirst, Star};
        let outlines = [Path, PathFromFirst, Star, Caterpillar];
        outlines.get(self.rng.usize(..2 * outlines.len())).copied().unwrap_or(Outline::Random)
    }

    fn begin(&mut self, is_test: bool) {
        if is_test || self.rng.u8(..8) == 0 {
            self.mood = self.any_mood();
            self.used.clear();
        }
    }
}
