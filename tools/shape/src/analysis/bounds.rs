//! Solves a comparison for one variable, so that `l + 1 <= r` becomes the bound `r - 1` for `l`.

use crate::expression::{Expression, Operator};
use crate::variables::Slot;

/// The condition `small <= large`.
pub struct Inequality {
    pub small: Expression,
    pub large: Expression,
}

pub enum Bound {
    Lower(Expression),
    Upper(Expression),
}

impl Inequality {
    /// The inequalities that together say what a comparison says. There are none for `!=`.
    pub fn all_in(comparison: &Expression) -> Vec<Self> {
        let Expression::Binary(operator, operands) = comparison else { return Vec::new() };
        let [left, right] = (**operands).clone();
        match operator {
            Operator::LessOrEqual => Self::split(&left, &right),
            Operator::Less => Self::split(&left, &right.combine(Operator::Subtract, 1)),
            Operator::Equal => {
                let mut both = Self::split(&left, &right);
                both.extend(Self::split(&right, &left));
                both
            }
            _ => Vec::new(),
        }
    }

    /// `max(a, b) <= min(c, d)` holds if each of `a` and `b` is at most each of `c` and `d`.
    fn split(small: &Expression, large: &Expression) -> Vec<Self> {
        let mut parts = Vec::new();
        for small in small.operands_of(Operator::Max) {
            for large in large.operands_of(Operator::Min) {
                parts.push(Self { small: small.clone(), large: large.clone() });
            }
        }
        parts
    }

    pub fn into_condition(self) -> Expression {
        self.small.combine(Operator::LessOrEqual, self.large)
    }

    /// `None` unless the variable occurs once, and only under additions and subtractions.
    pub fn solve_for(self, slot: Slot) -> Option<Bound> {
        match (self.small.mentions(slot), self.large.mentions(slot)) {
            (true, false) => isolate(self.small, Bound::Upper(self.large), slot),
            (false, true) => isolate(self.large, Bound::Lower(self.small), slot),
            _ => None,
        }
    }
}

/// Turns a bound on `expression` into one on the variable inside it.
fn isolate(expression: Expression, bound: Bound, slot: Slot) -> Option<Bound> {
    let Expression::Binary(operator, operands) = expression else {
        return (expression.as_variable() == Some(slot)).then_some(bound);
    };
    let [left, right] = *operands;
    match (operator, left.mentions(slot), right.mentions(slot)) {
        (Operator::Add, true, false) => {
            isolate(left, bound.shifted(Operator::Subtract, right), slot)
        }
        (Operator::Add, false, true) => {
            isolate(right, bound.shifted(Operator::Subtract, left), slot)
        }
        (Operator::Subtract, true, false) => {
            isolate(left, bound.shifted(Operator::Add, right), slot)
        }
        (Operator::Subtract, false, true) => {
            let flipped = match bound {
                Bound::Lower(limit) => Bound::Upper(left.combine(Operator::Subtract, limit)),
                Bound::Upper(limit) => Bound::Lower(left.combine(Operator::Subtract, limit)),
            };
            isolate(right, flipped, slot)
        }
        _ => None,
    }
}

impl Bound {
    fn shifted(self, operator: Operator, amount: Expression) -> Self {
        match self {
            Self::Lower(limit) => Self::Lower(limit.combine(operator, amount)),
            Self::Upper(limit) => Self::Upper(limit.combine(operator, amount)),
        }
    }
}
