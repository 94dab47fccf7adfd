//! Scores a layout by its steps alone. `evidence` adds what depends on the samples.
//!
//! Only the relative sizes of the numbers matter. For scale, a line with one field costs 13.

use super::count::Count;
use super::layout::{Length, Rows, Step, repeats_one_line};
use std::iter::Sum;
use std::ops::Add;

/// With this much doubt, no draft is better than a draft.
const MAX_DOUBT: u32 = 40;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Roughly the length of the shape. A long shape is less likely, but may well be right.
    length: u32,
    /// Penalties for what is unusual in a problem, or may match the samples by chance.
    doubt: u32,
}

impl Cost {
    pub const FREE: Self = Self::length(0);
    /// No layout with this cost is drafted.
    pub const INCREDIBLE: Self = Self::doubt(2 * MAX_DOUBT);

    pub const fn length(length: u32) -> Self {
        Self { length, doubt: 0 }
    }

    pub const fn doubt(doubt: u32) -> Self {
        Self { length: 0, doubt }
    }

    /// This cost if `condition` holds, and otherwise none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::FREE }
    }

    pub fn total(self) -> u32 {
        self.length + self.doubt
    }

    pub fn is_credible(self) -> bool {
        self.doubt < MAX_DOUBT
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { length: self.length + other.length, doubt: self.doubt + other.doubt }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::FREE, Add::add)
    }
}

/// The layout need not be finished.
pub fn layout_cost(steps: &[Step]) -> Cost {
    (0..steps.len()).map(|position| step_cost(steps, position)).sum()
}

fn step_cost(steps: &[Step], position: usize) -> Cost {
    match steps[position] {
        Step::Line { fields, list } => {
            let list_cost = match list {
                None => Cost::FREE,
                Some(Length::Stated(count)) => Cost::length(3) + formula_cost(count),
                Some(Length::UpToLineEnd) => Cost::length(3) + Cost::doubt(24),
            };
            let mixed_cost = Cost::doubt(6).when(fields > 0 && list.is_some());
            // Where a line is repeated, its rows confirm the number of its fields.
            let is_repeated = position > 0 && repeats_one_line(steps, position - 1);
            let fields_cost = match fields as u32 {
                fields @ 1.. if is_repeated => 2 + fields,
                fields => 3 * fields,
            };
            Cost::length(10 + fields_cost) + list_cost + mixed_cost
        }
        Step::Tagged => Cost::length(18),
        Step::Repeat(rows) => {
            let rows_cost = match rows {
                Rows::Stated(count) => formula_cost(count),
                Rows::UpToMarker(_) => Cost::length(4) + Cost::doubt(4),
                Rows::UpToInputEnd => Cost::length(6) + Cost::doubt(8),
            };
            let block_cost = Cost::length(4).when(!repeats_one_line(steps, position));
            Cost::length(2) + rows_cost + block_cost
        }
        Step::End => Cost::FREE,
    }
}

/// `n` is the most common count, followed by `n - 1`.
fn formula_cost(count: Count) -> Cost {
    Cost::doubt(match count {
        Count::Linear { factor: 1, offset: 0, .. } => 0,
        Count::Linear { factor: 1, offset: -1, .. } => 4,
        Count::Growing { factor: 1, offset: 0 } => 5,
        Count::Shrinking { .. } | Count::Element | Count::ElementLength => 6,
        Count::Growing { .. } | Count::Linear { factor: ..=2, .. } => 10,
        Count::Constant(_) => 12,
        Count::Linear { .. } | Count::Product(..) | Count::PowerOfTwo(_) => 14,
    })
}
