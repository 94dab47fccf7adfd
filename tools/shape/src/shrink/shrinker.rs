//! The search for a smaller failing input. It repeats a few passes until none makes progress.
//!
//! In this file, the magnitude of a value is its absolute value.

use super::candidate::Candidate;
use super::cut::{Cut, Reindex};
use super::sizes::{nth_size, size_value};
use crate::domain::is_label;
use crate::generate::Generator;
use crate::node::{Node, for_each_value};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Editing all pairs of values takes quadratic time, so it is done only up to this many values.
const MAX_VALUES_FOR_PAIRS: usize = 12;
/// Most failures need no magnitude above this one, so the magnitudes up to it are tried first.
const SMALL_MAGNITUDE: i128 = 3;
/// For a value up to this magnitude, every lower magnitude is tried.
const MAX_EXHAUSTIVE_MAGNITUDE: i128 = 16;

/// The search ends once this many runs in a row have not made the input shorter. Values that depend
/// on each other can creep down by one for ever, and that makes no input easier to read.
const MAX_RUNS_WITHOUT_SHORTENING: u32 = 1000;

/// The search has run out of patience, or the caller's `fails` function has asked it to stop.
struct Stopped;

pub struct Shrinker<'a> {
    generator: &'a Generator<'a>,
    /// The smallest failing input so far.
    best: Candidate,
    fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    hasher: RandomState,
    /// The hashes of the inputs that have been tried, so that none is run twice.
    tried: HashSet<u64>,
    runs_without_shortening: u32,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        generator: &'a Generator<'a>,
        start: Candidate,
        fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    ) -> Self {
        Self {
            generator,
            best: start,
            fails,
            hasher: RandomState::new(),
            tried: HashSet::new(),
            runs_without_shortening: 0,
        }
    }

    /// Returns the smallest failing input that was found before the search ended or was stopped.
    pub fn run(mut self) -> String {
        while let Ok(true) = self.round() {}
        self.best.text
    }

    /// Runs every pass once, and returns whether the input got smaller.
    fn round(&mut self) -> Result<bool, Stopped> {
        let before = self.best.text.clone();
        self.cut_sizes()?;
        self.lower_large_values()?;
        self.lower_equal_values()?;
        for index in 0..self.best.values.len() {
            self.lower_selected(&|other| other == index)?;
        }
        if self.best.text == before {
            self.edit_pairs()?;
        }
        Ok(self.best.text != before)
    }

    /// Keeps the edit if it gives a smaller valid input that still fails. Returns whether it did.
    fn try_edit(&mut self, edit: impl FnOnce(&mut [Node])) -> Result<bool, Stopped> {
        let mut nodes = self.best.nodes.clone();
        edit(&mut nodes);
        let Some(text) = self.generator.repair(&nodes) else { return Ok(false) };
        if !self.tried.insert(self.hasher.hash_one(&text)) {
            return Ok(false);
        }
        let Some(candidate) = Candidate::read(self.generator.shape, text) else { return Ok(false) };
        if !candidate.is_smaller_than(&self.best) {
            return Ok(false);
        }
        if self.runs_without_shortening == MAX_RUNS_WITHOUT_SHORTENING {
            return Err(Stopped);
        }
        self.runs_without_shortening += 1;
        let still_fails = (self.fails)(&candidate.text).ok_or(Stopped)?;
        if still_fails {
            if candidate.text.len() < self.best.text.len() {
                self.runs_without_shortening = 0;
            }
            self.best = candidate;
        }
        Ok(still_fails)
    }

    /// Tries the edit that replaces each value with `new_value(index, value)`.
    fn try_values(&mut self, new_value: &dyn Fn(usize, i128) -> i128) -> Result<bool, Stopped> {
        self.try_edit(|nodes| {
            let mut index = 0;
            for_each_value(nodes, &mut |value| {
                *value = new_value(index, *value);
                index += 1;
            });
        })
    }

    /// For each size, tries to remove halves, then quarters, and so on down to single items.
    fn cut_sizes(&mut self) -> Result<(), Stopped> {
        let mut size_index = 0;
        while let Some(size) = self.size(size_index) {
            let mut chunk_length = size.div_ceil(2);
            while chunk_length > 1 {
                self.cut_chunks(size_index, chunk_length)?;
                chunk_length = chunk_length.div_ceil(2);
            }
            if size > 0 {
                self.cut_chunks(size_index, 1)?;
            }
            size_index += 1;
        }
        Ok(())
    }

    /// Tries to remove each chunk of `chunk_length` items, from the last chunk to the first.
    fn cut_chunks(&mut self, size_index: usize, chunk_length: usize) -> Result<(), Stopped> {
        let mut end = self.size(size_index).unwrap_or(0);
        // A size can be far larger than the input, as with the 10^18 vertices of a sparse graph.
        // So the number of chunks that are tried is limited to the number of values.
        let lowest_start = end.saturating_sub(chunk_length.saturating_mul(self.best.values.len()));
        while end > lowest_start {
            let start = end.saturating_sub(chunk_length);
            for reindex in [Reindex::ToPrevious, Reindex::ToNext, Reindex::Never] {
                if self.try_cut(size_index, Cut { start, length: end - start, reindex })? {
                    break;
                }
            }
            end = start.min(self.size(size_index).unwrap_or(0));
        }
        Ok(())
    }

    fn try_cut(&mut self, size_index: usize, cut: Cut) -> Result<bool, Stopped> {
        let shape = self.generator.shape;
        self.try_edit(|nodes| {
            if let Some(mut block) = nth_size(&shape.body, nodes, size_index) {
                cut.apply(&mut block);
            }
        })
    }

    /// The value of a size in the best input, or `None` if the input has no size with that index.
    fn size(&mut self, size_index: usize) -> Option<usize> {
        let block = nth_size(&self.generator.shape.body, &mut self.best.nodes, size_index)?;
        block.nodes.first().map(size_value)
    }

    /// Lowers all large values at once: first by coordinate compression, and then by halving. A
    /// failure often depends on the order of the values, which lowering a single one would break.
    fn lower_large_values(&mut self) -> Result<(), Stopped> {
        // Sizes and indices are usually no larger than the number of values, so they stay the same.
        let threshold = self.best.values.len() as i128;
        let is_large = |value: i128| value.abs() > threshold && !is_label(value);
        let mut large = distinct_magnitudes(&self.best.values);
        large.retain(|&magnitude| is_large(magnitude));
        let compress = |_, value: i128| {
            if !is_large(value) {
                return value;
            }
            let rank = large.partition_point(|&magnitude| magnitude < value.abs());
            value.signum() * (threshold + 1 + rank as i128)
        };
        self.try_values(&compress)?;

        let halve = |_, value: i128| if is_large(value) { value / 2 } else { value };
        while self.try_values(&halve)? {}
        Ok(())
    }

    /// Lowers values of the same magnitude together, because a failure may need them to stay equal.
    fn lower_equal_values(&mut self) -> Result<(), Stopped> {
        for magnitude in distinct_magnitudes(&self.best.values) {
            let in_group: Vec<_> =
                self.best.values.iter().map(|value| value.abs() == magnitude).collect();
            let group_size = in_group.iter().filter(|&&is_member| is_member).count();
            if group_size > 1 {
                self.lower_selected(&|index| in_group.get(index) == Some(&true))?;
            }
        }
        Ok(())
    }

    /// Tries to make the selected values positive, and then searches for the lowest common
    /// magnitude at which the input still fails. `is_selected` gets the index of a value.
    fn lower_selected(&mut self, is_selected: &dyn Fn(usize) -> bool) -> Result<(), Stopped> {
        let values = &self.best.values;
        let selected = (0..values.len()).filter(|&index| is_selected(index));
        let Some(current) = selected.map(|index| values[index].abs()).max() else { return Ok(()) };

        self.try_values(&|index, value| if is_selected(index) { value.abs() } else { value })?;
        search_lowest_magnitude(current, |magnitude| {
            self.try_values(&|index, value| {
                if is_selected(index) { value.signum() * magnitude } else { value }
            })
        })
    }

    /// Edits two values at once. This helps when a failure depends on their sum or their
    /// difference.
    fn edit_pairs(&mut self) -> Result<(), Stopped> {
        let value_count = self.best.values.len();
        if value_count > MAX_VALUES_FOR_PAIRS {
            return Ok(());
        }
        for second in 0..value_count {
            for first in 0..second {
                // An edit that was kept may have made the input shorter.
                if second >= self.best.values.len() {
                    return Ok(());
                }
                self.edit_pair(first, second)?;
            }
        }
        Ok(())
    }

    fn edit_pair(&mut self, first: usize, second: usize) -> Result<(), Stopped> {
        let old = [self.best.values[first], self.best.values[second]];
        for new in simpler_pairs(old[0], old[1]) {
            // An edit that works is made again with twice the step, so that values do not creep.
            let mut steps = [new[0] - old[0], new[1] - old[1]];
            let mut has_worked = false;
            while self.try_values(&|index, value| match index {
                _ if index == first => value.saturating_add(steps[0]),
                _ if index == second => value.saturating_add(steps[1]),
                _ => value,
            })? {
                has_worked = true;
                steps = steps.map(|step| step.saturating_mul(2));
            }
            if has_worked {
                break;
            }
        }
        Ok(())
    }
}

/// Returns the magnitudes of `values` in ascending order, without duplicates.
fn distinct_magnitudes(values: &[i128]) -> Vec<i128> {
    let mut magnitudes: Vec<_> = values.iter().map(|value| value.abs()).collect();
    magnitudes.sort_unstable();
    magnitudes.dedup();
    magnitudes
}

/// Calls `try_magnitude` with magnitudes below `current`. That function keeps a magnitude, and
/// returns true, if the input still fails with it.
fn search_lowest_magnitude(
    current: i128,
    mut try_magnitude: impl FnMut(i128) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    let small_end = if current <= MAX_EXHAUSTIVE_MAGNITUDE { current } else { SMALL_MAGNITUDE + 1 };
    for magnitude in 0..small_end {
        if try_magnitude(magnitude)? {
            return Ok(());
        }
    }
    // A binary search takes many runs. If the input passes with all three of these probes, then it
    // most likely passes with every lower magnitude too, and the search is skipped.
    for probe in [current / 2, current - 1, current - 2] {
        if probe > SMALL_MAGNITUDE && try_magnitude(probe)? {
            return binary_search(SMALL_MAGNITUDE, probe, try_magnitude);
        }
    }
    Ok(())
}

fn binary_search(
    mut passing: i128,
    mut failing: i128,
    mut try_magnitude: impl FnMut(i128) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        if try_magnitude(middle)? {
            failing = middle;
        } else {
            passing = middle;
        }
    }
    Ok(())
}

/// Returns replacements for the pair `a, b`, with the largest changes first.
fn simpler_pairs(a: i128, b: i128) -> [[i128; 2]; 8] {
    let lower_both_by = |amount| [a - a.signum() * amount, b - b.signum() * amount];
    let smaller_magnitude = a.abs().min(b.abs());
    let halved = [a / 2, b / 2];
    let swapped = [b, a];
    let one_moved_to_second = [a - a.signum(), b + a.signum()];
    // This can take a digit off the second.
    let one_moved_to_first = [a + b.signum(), b - b.signum()];
    [
        lower_both_by(smaller_magnitude),
        lower_both_by(smaller_magnitude - 1),
        lower_both_by(smaller_magnitude / 2),
        lower_both_by(1),
        halved,
        swapped,
        one_moved_to_first,
        one_moved_to_second,
    ]
}
