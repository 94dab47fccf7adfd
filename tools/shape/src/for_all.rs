//! A condition on every element, as in `where all i in 1..n: a[i] != a[i + 1]`.

use crate::ast::MAX_VALUES;
use crate::expression::Expression;
use crate::range::Range;
use crate::variables::{Slot, Variables};

#[derive(Debug)]
pub struct ForAll {
    /// From the outermost loop to the innermost.
    pub counters: Vec<Counter>,
    pub condition: Expression,
}

/// A variable that takes each value of a range in turn. The input does not contain it.
#[derive(Debug)]
pub struct Counter {
    pub slot: Slot,
    pub range: Range,
}

/// Why not all the values of the counters were visited.
pub enum Interruption {
    /// The visitor has returned `false`. The counters still have the values that it saw.
    Refused,
    /// A bound cannot be evaluated, or the ranges hold more than [`MAX_VALUES`] values.
    BadRange,
}

impl ForAll {
    /// Sets the counters to each combination of their values, and calls `visitor` each time.
    pub fn visit(
        &self,
        variables: &mut Variables,
        mut visitor: impl FnMut(&mut Variables) -> bool,
    ) -> Result<(), Interruption> {
        visit(&self.counters, variables, &mut (MAX_VALUES as i128), &mut visitor)
    }
}

fn visit(
    counters: &[Counter],
    variables: &mut Variables,
    steps_left: &mut i128,
    visitor: &mut impl FnMut(&mut Variables) -> bool,
) -> Result<(), Interruption> {
    let [Counter { slot, range }, inner @ ..] = counters else {
        return if visitor(variables) { Ok(()) } else { Err(Interruption::Refused) };
    };
    let low = range.low.evaluate(variables).ok_or(Interruption::BadRange)?;
    let high = range.high.evaluate(variables).ok_or(Interruption::BadRange)?;
    *steps_left -= high.saturating_sub(low).saturating_add(1).max(0);
    if *steps_left < 0 {
        return Err(Interruption::BadRange);
    }
    for value in low..=high {
        variables[*slot] = value;
        visit(inner, variables, steps_left, visitor)?;
    }
    Ok(())
}
