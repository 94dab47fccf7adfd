//! What the generator keeps from one input in order to plan others.

use super::solver::Solver;
use crate::ast::Shape;
use crate::variables::{Slot, Variables};

pub struct InputSummary {
    /// The last value of each variable. The lists are empty.
    pub variables: Variables,
    /// The number of tests, or 1 if the shape has no `tests` line.
    pub test_count: i128,
    /// How many tests of this input's average size the shape's sums allow.
    pub max_tests: i128,
    /// The number of numbers, letters and rows.
    pub value_count: usize,
    /// The last size that a constraint or a sum has cut to less than half of its proposal.
    pub reduced_size: Option<Slot>,
}

impl InputSummary {
    /// `solver` must be in its state at the end of the input.
    pub fn new(
        shape: &Shape,
        solver: &Solver,
        value_count: usize,
        reduced_size: Option<Slot>,
    ) -> Self {
        let mut variables = shape.new_variables();
        variables.numbers.clone_from(&solver.variables.numbers);
        let test_count = shape.test_count_slot.map_or(1, |slot| variables[slot]);
        let mut max_tests = i128::MAX;
        for (sum, &total) in shape.sums.iter().zip(&solver.sum_totals) {
            if total > 0 {
                max_tests = max_tests.min(sum.limit.saturating_mul(test_count) / total);
            }
        }
        Self { variables, test_count, max_tests, value_count, reduced_size }
    }
}
