//! Chooses upper bounds for the variables that count something, so that the largest input of a
//! draft has about a million values.

use super::count::Variable;
use std::collections::BTreeMap;

/// The usual bound of a size that is multiplied by no other, by one other, and by more.
const LIMITS_BY_DIMENSION: [i128; 3] = [200_000, 1000, 100];
const EXPONENT_LIMIT: i128 = 16;

#[derive(Clone, Default)]
pub struct Sizes {
    limits: BTreeMap<Variable, i128>,
    /// The positions of the steps whose values are the lengths of later rows.
    pub lists_of_lengths: Vec<usize>,
}

impl Sizes {
    /// Returns `None` if the variable counts nothing.
    pub fn limit(&self, variable: Variable) -> Option<i128> {
        self.limits.get(&variable).copied()
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.limits.keys().copied()
    }

    /// Records that the input has as many values as the product of these variables.
    pub fn record_product(&mut self, variables: &[Variable]) {
        let limit = LIMITS_BY_DIMENSION[variables.len().clamp(1, LIMITS_BY_DIMENSION.len()) - 1];
        for &variable in variables {
            self.lower(variable, limit);
        }
    }

    pub fn record_exponent(&mut self, variable: Variable) {
        self.lower(variable, EXPONENT_LIMIT);
    }

    fn lower(&mut self, variable: Variable, limit: i128) {
        let known = self.limits.entry(variable).or_insert(limit);
        *known = limit.min(*known);
    }
}
