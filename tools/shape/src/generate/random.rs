//! Proposes random inputs. Bugs tend to show on equal values and at the bounds, so most values do
//! not come from a uniform distribution.

use super::chooser::{Chooser, Request, ValueKind};
use crate::error::Place;
use crate::graph::GraphStyle;
use crate::pick::pick;
use crate::range::Interval;
use fastrand::Rng;

/// Starting a program takes longer than solving a tiny test. So a batch holds many tests, whose
/// sizes add up to about this number.
const BATCH_TOTAL_SIZE: i128 = 600;
/// The number of values that [`Distribution::Repeated`] chooses from.
const REMEMBERED_VALUES: usize = 3;

/// How large a random input may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// How far a size, such as the length of a list, may be above its lowest value.
    pub size: u32,
    /// How far any other number may be from zero. If a number's range does not contain zero, the
    /// distance is measured from the bound that is closest to zero.
    pub reach: i128,
    pub extent: Extent,
}

/// How many tests a random input has, and how much of its [`Scale`] they use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Many tests of random sizes, or one test if the shape has no `tests` line.
    Batch,
    /// One test of a random size.
    Single,
    /// One test of the largest size that the scale allows, with many values near the largest.
    Full,
}

#[derive(Clone, Copy)]
enum Distribution {
    NearZero {
        radius: i128,
    },
    /// Most values repeat an earlier one.
    Repeated,
    NearBounds,
    NearUpperBound,
    Uniform,
    /// Every number of digits is about equally likely.
    LogUniform,
    /// Each value comes from a newly chosen distribution.
    Mixed,
}

pub struct RandomChooser {
    rng: Rng,
    scale: Scale,
    distribution: Distribution,
    /// The first few values that were proposed since the distribution last changed.
    earlier_values: Vec<i128>,
    is_greedy: bool,
    /// Whether numbers stay within the reach even in a long list, so that they often meet.
    is_crowded: bool,
    /// The field whose numbers ignore the reach.
    large_field: Option<Place>,
}

impl RandomChooser {
    pub fn new(seed: u64, scale: Scale) -> Self {
        let mut rng = Rng::with_seed(seed);
        let distribution = random_distribution(scale, &mut rng);
        let is_greedy = seed % 4 == 3;
        let is_crowded = scale.extent != Extent::Full && rng.u8(..4) > 0;
        Self {
            rng,
            scale,
            distribution,
            earlier_values: Vec::new(),
            is_greedy,
            is_crowded,
            large_field: None,
        }
    }

    pub fn with_large_field(self, place: Place) -> Self {
        Self { large_field: Some(place), ..self }
    }

    fn change_distribution(&mut self) {
        self.distribution = random_distribution(self.scale, &mut self.rng);
        self.earlier_values.clear();
    }

    fn size(&mut self, interval: Interval) -> i128 {
        let interval = interval.near_zero(self.scale.size.into());
        if self.scale.extent == Extent::Full || self.rng.u8(..3) == 0 {
            interval.high
        } else {
            interval.sample(&mut self.rng)
        }
    }

    fn within_reach(&self, interval: Interval) -> Interval {
        let Scale { size, reach, .. } = self.scale;
        // An index must be able to reach the end of its list.
        let may_be_index = interval.width() <= 2 * i128::from(size);
        let is_crowded = self.is_crowded && !may_be_index;
        interval.near_zero(if is_crowded { reach } else { reach.max(size.into()) })
    }

    fn value_in(&mut self, interval: Interval) -> i128 {
        let distribution = if self.scale.extent == Extent::Full && self.rng.bool() {
            Distribution::NearUpperBound
        } else {
            self.distribution
        };
        let mut value = self.sample(distribution, interval);
        if !interval.contains(value) {
            value = interval.sample(&mut self.rng);
        }
        if self.earlier_values.len() < REMEMBERED_VALUES {
            self.earlier_values.push(value);
        }
        value
    }

    /// The result can be outside `interval`, for example when it repeats a value of another field.
    fn sample(&mut self, distribution: Distribution, interval: Interval) -> i128 {
        let rng = &mut self.rng;
        match distribution {
            Distribution::NearZero { radius } => interval.near_zero(radius).sample(rng),
            Distribution::Repeated if !self.earlier_values.is_empty() && rng.u8(..4) > 0 => {
                pick(&self.earlier_values, rng)
            }
            Distribution::Repeated | Distribution::Uniform => interval.sample(rng),
            Distribution::NearBounds if rng.bool() => interval.low + distance_from_bound(rng),
            Distribution::NearBounds | Distribution::NearUpperBound => {
                interval.high - distance_from_bound(rng)
            }
            Distribution::LogUniform => {
                let dropped_bits = rng.u32(..=(interval.width() + 1).ilog2());
                interval.near_zero(interval.width() >> dropped_bits).sample(rng)
            }
            Distribution::Mixed => {
                let distribution = random_distribution(self.scale, rng);
                self.sample(distribution, interval)
            }
        }
    }
}

fn random_distribution(scale: Scale, rng: &mut Rng) -> Distribution {
    match rng.u8(..12) {
        0 => Distribution::NearZero { radius: rng.i128(1..=2) },
        1 | 2 => Distribution::NearZero { radius: rng.i128(2..=2 * i128::from(scale.size) + 8) },
        3 => Distribution::Repeated,
        4 => Distribution::NearBounds,
        5 => Distribution::NearUpperBound,
        6..=8 => Distribution::Uniform,
        9 => Distribution::LogUniform,
        _ => Distribution::Mixed,
    }
}

/// Returns 0 half of the time, and otherwise 1 or 2.
fn distance_from_bound(rng: &mut Rng) -> i128 {
    rng.i128(-1..=2).max(0)
}

impl Chooser for RandomChooser {
    fn test_count(&mut self, max_tests: i128) -> i128 {
        if self.scale.extent != Extent::Batch {
            return 1;
        }
        let test_size = i128::from(self.scale.size) + 1;
        let largest_batch = (BATCH_TOTAL_SIZE.min(max_tests) / test_size).max(1);
        self.rng.i128(largest_batch.min(2)..=largest_batch)
    }

    fn value(&mut self, Request { place, kind, interval, .. }: Request) -> i128 {
        match kind {
            ValueKind::Size => self.size(interval),
            ValueKind::Number if self.large_field == Some(place) => {
                let choices = [Distribution::NearUpperBound, Distribution::Uniform];
                let distribution = pick(&choices, &mut self.rng);
                interval.clamp(self.sample(distribution, interval))
            }
            ValueKind::Number => self.value_in(self.within_reach(interval)),
            ValueKind::Letter => self.value_in(interval),
            ValueKind::Choice if self.rng.bool() => self.value_in(interval),
            ValueKind::Choice => interval.sample(&mut self.rng),
        }
    }

    fn graph_style(&mut self, _: Place) -> GraphStyle {
        if self.rng.bool() { GraphStyle::RANDOM } else { GraphStyle::draw(&mut self.rng) }
    }

    fn is_greedy(&self) -> bool {
        self.is_greedy
    }

    fn begin_test(&mut self) {
        self.change_distribution();
    }

    fn begin_sequence(&mut self) {
        if self.rng.u8(..8) == 0 {
            self.change_distribution();
        }
    }
}
