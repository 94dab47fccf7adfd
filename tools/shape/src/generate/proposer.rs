//! Decides what each value should be, before any condition is looked at.
//!
//! A proposal comes from an edit, or else from the template, or else from the chooser. The template
//! is an earlier version of the input: one that the shrinker has changed, or one that is being
//! built again after an edit.

use super::chooser::{Chooser, Request, ValueKind};
use super::mend::Edit;
use crate::ast::Scalar;
use crate::domain::Domain;
use crate::range::Interval;
use crate::variables::{ListId, Slot, Variables};
use fastrand::Rng;
use std::collections::BTreeMap;

pub struct Proposer<'a> {
    pub chooser: &'a mut dyn Chooser,
    pub rng: Rng,
    /// How often the current row, the rows around it and the whole input have been retried. With
    /// more retries the proposals get more random, so that the same dead end is not reached again.
    pub retries: u32,
    /// The edits of the blocks that are being built again, from the outermost.
    pub edits: Vec<Edit>,
    /// For the count of a `repeat`: how many distinct rows the last attempt could make.
    pub row_limits: BTreeMap<Slot, i128>,
}

impl<'a> Proposer<'a> {
    pub fn new(chooser: &'a mut dyn Chooser, seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        Self { chooser, rng, retries: 0, edits: Vec::new(), row_limits: BTreeMap::new() }
    }

    /// `max_tests` is the number of smallest possible tests that the shape's sums allow.
    pub fn test_count(&mut self, max_tests: i128) -> i128 {
        // Every second retry halves the number of tests, which leaves more of each sum to each.
        self.chooser.test_count(max_tests) >> (self.retries / 2).min(64)
    }

    pub fn size(&mut self, scalar: &Scalar, request: Request) -> i128 {
        let size = request.interval.clamp(self.chooser.value(request)).max(0);
        // Each retry lets the size be one higher, or another sixteenth lower.
        let retries = i128::from(self.retries);
        let size = self.rng.i128(size - size / 16 * retries.min(16)..=size + retries);
        self.row_limits.remove(&scalar.slot).map_or(size, |limit| size.min(limit))
    }

    /// Picks one of the domain's alternatives, and then a value of it within the request's interval.
    pub fn value(&mut self, domain: &Domain, request: Request, variables: &Variables) -> i128 {
        if let [_] = &domain.alternatives[..] {
            return self.value_in(request);
        }
        let alternative = &domain.alternatives[self.choice(domain.alternatives.len(), request)];
        let span = alternative.span(variables).and_then(|span| span.intersection(request.interval));
        match span {
            Some(span) if span.width() == 0 => span.low,
            _ => self.value_in(Request { interval: span.unwrap_or(request.interval), ..request }),
        }
    }

    /// An index below `count`. After a retry it is random, since the chooser's may be a dead end.
    pub fn choice(&mut self, count: usize, request: Request) -> usize {
        if self.retries > 0 {
            return self.rng.usize(..count);
        }
        let interval = Interval { low: 0, high: count as i128 - 1 };
        interval.clamp(self.chooser.value(Request { kind: ValueKind::Choice, interval, ..request }))
            as usize
    }

    /// From the second retry on, half of the proposals are random and ignore the chooser.
    pub fn value_in(&mut self, request: Request) -> i128 {
        if self.retries > 1 && self.rng.bool() {
            let radius = 1 << self.rng.u32(..(3 * self.retries).min(100));
            return request.interval.near_zero(radius).sample(&mut self.rng);
        }
        self.chooser.value(request)
    }

    /// The edit that covers the items of `list`, if there is one.
    pub fn edit_for(&self, list: ListId, variables: &Variables) -> Option<EditCursor> {
        let receives =
            |edit: &Edit| variables.receivers(list).iter().any(|it| it.list == edit.list);
        let edit = self.edits.iter().rposition(receives)?;
        Some(EditCursor { edit, next: variables.list(self.edits[edit].list).items().len() })
    }

    /// The proposal for the item at the cursor.
    pub fn edited(&self, cursor: Option<EditCursor>) -> Option<i128> {
        let EditCursor { edit, next } = cursor?;
        let Edit { items, carry, .. } = &self.edits[edit];
        Some(items.get(next)?.saturating_add(carry.unwrap_or(0)))
    }

    /// Moves the cursor past an item that has been given `value`.
    pub fn advance(&mut self, cursor: &mut Option<EditCursor>, value: i128) {
        let proposal = self.edited(*cursor);
        let Some(cursor) = cursor else { return };
        if let (Some(carry), Some(proposal)) = (&mut self.edits[cursor.edit].carry, proposal) {
            *carry = proposal.saturating_sub(value);
        }
        cursor.next += 1;
    }
}

/// A position in the items of an edit.
#[derive(Clone, Copy)]
pub struct EditCursor {
    edit: usize,
    next: usize,
}
