//! The values of a list, a word or a column in one input.
//!
//! A column of words is a list of lists, and `repeat`s can nest further. All the innermost values
//! are stored in one vector, and each level of nesting only records where its entries start.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

#[derive(Clone, Default)]
pub struct Collection {
    /// Numbers, or the code points of letters.
    items: Vec<i128>,
    /// For each entry of each level, the index of its first entry on the next level. The level
    /// after the last is `items`, so a plain list has no levels.
    levels: Vec<Vec<usize>>,
    /// The sum of the items so far. It wraps around, so it serves only as an estimate.
    running_total: i128,
    /// Computed when it is first needed, so that a condition in each of many rows is quick.
    summary: OnceLock<Summary>,
}

#[derive(Clone)]
pub struct Summary {
    /// How often each value occurs.
    pub counts: BTreeMap<i128, usize>,
    /// `None` if it overflows.
    pub total: Option<i128>,
}

/// The part of a collection that some indices lead to.
pub struct Selection {
    /// The number of entries directly in it.
    pub length: usize,
    /// The positions of all the items in it.
    pub items: Range<usize>,
}

impl Collection {
    /// `depth` is the number of indices that lead to an item.
    pub fn new(depth: usize) -> Self {
        Self { levels: vec![Vec::new(); depth - 1], ..Self::default() }
    }

    pub fn items(&self) -> &[i128] {
        &self.items
    }

    /// The number of entries on the outermost level.
    pub fn len(&self) -> usize {
        self.level_length(0)
    }

    pub fn running_total(&self) -> i128 {
        self.running_total
    }

    pub fn push(&mut self, item: i128) {
        self.items.push(item);
        self.running_total = self.running_total.wrapping_add(item);
        self.summary.take();
    }

    /// Changes an item of a list that is about to be built again. The summary is left as it is,
    /// because to compute it after each of many changes would take quadratic time.
    pub fn overwrite(&mut self, position: usize, item: i128) {
        let old = std::mem::replace(&mut self.items[position], item);
        self.running_total = self.running_total.wrapping_sub(old).wrapping_add(item);
    }

    /// Starts a new entry on a level, counted from the outermost.
    pub fn open(&mut self, level: usize) {
        let start = self.level_length(level + 1);
        self.levels[level].push(start);
    }

    pub fn clear(&mut self) {
        self.roll_back(&mut std::iter::repeat(0));
    }

    /// Appends to `lengths` what [`Self::roll_back`] needs to return to the present state.
    pub fn save(&self, lengths: &mut Vec<usize>) {
        lengths.extend(self.levels.iter().map(Vec::len));
        lengths.push(self.items.len());
    }

    pub fn roll_back(&mut self, lengths: &mut impl Iterator<Item = usize>) {
        for level in &mut self.levels {
            level.truncate(lengths.next().unwrap_or(0));
        }
        let kept = lengths.next().unwrap_or(0).min(self.items.len());
        if kept < self.items.len() {
            for item in self.items.drain(kept..) {
                self.running_total = self.running_total.wrapping_sub(item);
            }
            self.summary.take();
        }
    }

    /// Follows `indices`, which count from 1. Returns `None` if one is missing or out of range.
    pub fn select(&self, indices: impl Iterator<Item = Option<i128>>) -> Option<Selection> {
        let mut entries = 0..self.len();
        let mut level = 0;
        for index in indices {
            let offset = usize::try_from(index?.checked_sub(1)?).ok()?;
            if offset >= entries.len() {
                return None;
            }
            let entry = entries.start + offset;
            entries = self.children(level, entry..entry + 1);
            level += 1;
        }
        let length = entries.len();
        let items = (level..self.levels.len()).fold(entries, |above, at| self.children(at, above));
        Some(Selection { length, items })
    }

    /// The items of the outermost entry at `position`, counted from 0.
    pub fn entry(&self, position: usize) -> Option<&[i128]> {
        let selection = self.select([Some(position as i128 + 1)].into_iter())?;
        Some(&self.items[selection.items])
    }

    /// The innermost lists, such as the words of a grid.
    pub fn innermost_lists(&self) -> impl Iterator<Item = &[i128]> {
        let level = self.levels.len().saturating_sub(1);
        let entries = 0..self.levels.last().map_or(0, Vec::len);
        entries.map(move |entry| &self.items[self.children(level, entry..entry + 1)])
    }

    pub fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let mut counts = BTreeMap::new();
            for run in self.items.chunk_by(|a, b| a == b) {
                *counts.entry(run[0]).or_default() += run.len();
            }
            Summary { counts, total: checked_sum(&self.items) }
        })
    }

    fn level_length(&self, level: usize) -> usize {
        self.levels.get(level).map_or(self.items.len(), Vec::len)
    }

    /// What some entries of a level hold on the next one. An item holds only itself.
    fn children(&self, level: usize, entries: Range<usize>) -> Range<usize> {
        let Some(starts) = self.levels.get(level) else { return entries };
        let start_of = |entry| starts.get(entry).copied().unwrap_or(self.level_length(level + 1));
        start_of(entries.start)..start_of(entries.end)
    }
}

pub fn checked_sum(items: &[i128]) -> Option<i128> {
    items.iter().try_fold(0_i128, |total, &item| total.checked_add(item))
}
