//! How far from zero a value can be, even if its range depends on other values.
//!
//! A recipe has no use for 2⁶³ in `v in 1..=n`. It would only stand for `n`, under a false name.

use crate::ast::{MAX_VALUES, Shape, Step};
use crate::expression::{Expression, Operator};
use crate::range::Range;
use crate::variables::{INDEX, Slot};
use std::collections::BTreeMap;

const UNKNOWN: i128 = i128::MAX;

/// For each variable, a number that its absolute value cannot exceed.
pub struct Magnitudes(BTreeMap<Slot, i128>);

impl Magnitudes {
    pub fn of(shape: &Shape) -> Self {
        let mut magnitudes = Self(BTreeMap::from([(INDEX, MAX_VALUES as i128)]));
        for scalar in shape.all_steps().into_iter().filter_map(Step::scalar) {
            let magnitude = magnitudes.of_range(&scalar.domain.hull);
            // Two branches of an `either` may give one name different ranges.
            let known = magnitudes.0.entry(scalar.slot).or_default();
            *known = magnitude.max(*known);
        }
        magnitudes
    }

    pub fn of_range(&self, range: &Range) -> i128 {
        self.of_expression(&range.low).max(self.of_expression(&range.high))
    }

    fn of_expression(&self, expression: &Expression) -> i128 {
        match expression {
            Expression::Constant(value) => value.saturating_abs(),
            Expression::Variable(slot) => self.0.get(slot).copied().unwrap_or(UNKNOWN),
            Expression::Query(_) => UNKNOWN,
            Expression::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.of_expression(operand));
                match operator {
                    Operator::Add | Operator::Subtract => left.saturating_add(right),
                    Operator::Multiply => left.saturating_mul(right),
                    Operator::Divide | Operator::Remainder => left,
                    Operator::Min | Operator::Max | Operator::Gcd => left.max(right),
                    _ => UNKNOWN,
                }
            }
        }
    }
}
