//! Finds values for variables that satisfy their constraints and the shape's sums.

use super::nearest::{Hints, find_nearest};
use crate::ast::{Scalar, Shape, Sum};
use crate::error::Place;
use crate::range::Interval;
use crate::variables::{Slot, Variables};
use fastrand::Rng;

/// How much is asked of a value. If no value meets one demand, a lesser one is tried.
#[derive(Clone, Copy)]
pub enum Demand<'a> {
    /// The value is valid, and leaves room for the rest of the input.
    Headroom(Share<'a>),
    /// The value is valid now.
    Valid,
    /// The value is valid once the lists that its constraints ask about have been edited.
    ValidAfterEdits,
}

/// How much of what is left of a limit one row may use.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    /// The rows that share the limit, including the current one.
    pub rows_left: i128,
    /// If not, each row gets an equal share. If so, the later rows get only the least they need.
    pub is_greedy: bool,
    /// The variables of the shape's smallest input.
    pub smallest: &'a Variables,
}

impl Share<'_> {
    /// `least` is what the smallest possible row uses.
    pub fn of(self, remaining: i128, least: i128) -> i128 {
        let equal_share = remaining / self.rows_left;
        if !self.is_greedy {
            return equal_share;
        }
        remaining.saturating_sub(least.saturating_mul(self.rows_left - 1)).max(equal_share)
    }
}

/// The variables and sums of the input that is being built.
pub struct Solver<'a> {
    sums: &'a [Sum],
    pub variables: Variables,
    /// The total so far for each of the sums.
    pub sum_totals: Vec<i128>,
    /// The number of values that have been checked, as a measure of the time spent.
    pub checks: usize,
}

impl<'a> Solver<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self {
            sums: &shape.sums,
            variables: shape.new_variables(),
            sum_totals: vec![0; shape.sums.len()],
            checks: 0,
        }
    }

    /// The part of `span` within the bounds that later steps set on `scalar`. If no part is, the
    /// result is all of it, and a constraint will say what is wrong.
    pub fn narrow(&self, scalar: &Scalar, span: Interval) -> Interval {
        let lower = scalar.lower_bounds.iter().filter_map(|it| it.evaluate(&self.variables));
        let upper = scalar.upper_bounds.iter().filter_map(|it| it.evaluate(&self.variables));
        let low = lower.fold(span.low, i128::max);
        let high = upper.fold(span.high, i128::min);
        if low <= high { Interval { low, high } } else { span }
    }

    /// Returns `target` if it meets the demand, and otherwise searches for a value near it that
    /// does. The search overwrites the variable, so call [`Self::assign`] with the result.
    pub fn solve(
        &mut self,
        scalar: &Scalar,
        target: i128,
        interval: Interval,
        demand: Demand,
        rng: &mut Rng,
        is_free: impl Fn(i128) -> bool,
    ) -> Option<i128> {
        if self.try_value(scalar, target, demand) && is_free(target) {
            return Some(target);
        }
        let mut hints = Hints::default();
        for constraint in &scalar.constraints {
            hints.add(&constraint.condition, &self.variables, |part| !part.mentions(scalar.slot));
        }
        // The search knows only intervals, so each number stands for the nearest in the domain.
        let found = find_nearest(target, interval, &hints, rng, |candidate| {
            let value = scalar.domain.nearest(candidate, &self.variables);
            value.is_some_and(|value| self.try_value(scalar, value, demand) && is_free(value))
        })?;
        scalar.domain.nearest(found, &self.variables)
    }

    /// Sets a variable, and adds to the sums whose term is now complete.
    pub fn assign(&mut self, slot: Slot, value: i128) {
        self.variables[slot] = value;
        for (sum, total) in self.sums.iter().zip(&mut self.sum_totals) {
            if sum.last_slot == slot {
                *total = total.saturating_add(sum.term.evaluate(&self.variables).unwrap_or(0));
            }
        }
    }

    /// Returns the place of the constraint, or else of the sum, that makes `value` invalid.
    pub fn blame(&mut self, scalar: &Scalar, value: i128) -> Option<Place> {
        self.variables[scalar.slot] = value;
        for constraint in &scalar.constraints {
            if !constraint.condition.holds(&self.variables) {
                return Some(constraint.place);
            }
        }
        self.sums.iter().find(|sum| sum.last_slot == scalar.slot).map(|sum| sum.place)
    }

    /// Sets the variable to `value`, and returns whether that meets the demand.
    pub fn try_value(&mut self, scalar: &Scalar, value: i128, demand: Demand) -> bool {
        self.checks += 1;
        self.variables[scalar.slot] = value;
        let variables = &self.variables;
        let may_edit_lists = matches!(demand, Demand::ValidAfterEdits);
        let mut constraints = scalar.constraints.iter();
        if !constraints.all(|it| may_edit_lists && it.is_on_list || it.condition.holds(variables)) {
            return false;
        }
        let mut sums = self.sums.iter().zip(&self.sum_totals);
        let has_room =
            |sum: &Sum, room| sum.term.evaluate(variables).is_some_and(|term| term <= room);
        let Demand::Headroom(share) = demand else {
            return sums.all(|(sum, &total)| {
                sum.last_slot != scalar.slot || has_room(sum, sum.limit.saturating_sub(total))
            });
        };
        scalar.shared_limits.iter().all(|limit| limit.holds(variables))
            && sums.filter(|(sum, _)| sum.term.mentions(scalar.slot)).all(|(sum, &total)| {
                let least = sum.term.evaluate(share.smallest).unwrap_or(0);
                has_room(sum, share.of(sum.limit.saturating_sub(total), least))
            })
    }
}
