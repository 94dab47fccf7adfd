//! Ranges as a shape writes them, and the intervals that they evaluate to.

use crate::expression::Expression;
use crate::variables::{Slot, Variables};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// The largest absolute value of a bound. The difference of two bounds then fits in an `i128`.
pub const MAX_BOUND: u128 = 10_u128.pow(36);

/// An inclusive range whose bounds may depend on variables.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expression,
    pub high: Expression,
    /// The number of digits after the point. The bounds are already multiplied by `10^decimals`.
    pub decimals: u32,
}

impl Range {
    pub fn integers(low: impl Into<Expression>, high: impl Into<Expression>) -> Self {
        Self { low: low.into(), high: high.into(), decimals: 0 }
    }

    /// Returns `None` if the range is empty, or if a bound is too large or cannot be evaluated.
    pub fn evaluate(&self, variables: &Variables) -> Option<Interval> {
        let low = self.low.evaluate(variables)?;
        let high = self.high.evaluate(variables)?;
        if low > high || low.unsigned_abs().max(high.unsigned_abs()) > MAX_BOUND {
            return None;
        }
        Some(Interval { low, high })
    }

    /// Whether both bounds are the same expression, as for the length in `s[n]`.
    pub fn is_single_value(&self) -> bool {
        self.low == self.high
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }
}

/// An evaluated [`Range`]. It includes both bounds and is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub fn clamp(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (common.low <= common.high).then_some(common)
    }

    pub fn width(self) -> i128 {
        self.high - self.low
    }

    /// Narrows the interval to the values within `radius` of its value that is closest to zero.
    pub fn near_zero(self, radius: i128) -> Self {
        let center = self.clamp(0);
        Self {
            low: self.clamp(center.saturating_sub(radius)),
            high: self.clamp(center.saturating_add(radius)),
        }
    }

    /// Returns a uniformly random value.
    pub fn sample(self, rng: &mut Rng) -> i128 {
        rng.i128(self.low..=self.high)
    }
}
