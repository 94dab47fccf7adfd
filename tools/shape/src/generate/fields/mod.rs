//! Gives one number, list or word a valid value that is close to its proposal, and writes it.

mod lists;
mod numbers;
mod unused_word;
mod words;

use super::chooser::{Request, ValueKind};
use super::distinct::Taken;
use super::failure::Failure;
use super::output::Output;
use super::proposer::Proposer;
use super::solver::Solver;
use super::summary::InputSummary;
use crate::ast::{Block, Scalar, Shape};
use crate::domain::Domain;
use crate::error::Place;
use crate::expression::{Expression, hash};
use crate::position::Position;
use crate::range::Interval;
use crate::variables::{ListId, Slot};

pub struct FieldWriter<'a> {
    pub shape: &'a Shape,
    /// The smallest input of the shape. Without it, a value leaves no headroom for later values.
    pub smallest: Option<&'a InputSummary>,
    pub proposer: Proposer<'a>,
    pub solver: Solver<'a>,
    pub taken: Taken<'a>,
    pub output: Output,
    pub row: Row,
    /// The last size that a limit has cut to less than half of what it could be alone.
    pub reduced_size: Option<Slot>,
}

/// Where the current row is among its `repeat`s.
#[derive(Clone, Copy)]
pub struct Row {
    pub position: Position,
    /// An estimate of how many rows like this one are still to be built, including this one.
    pub rows_left: i128,
}

impl<'a> FieldWriter<'a> {
    pub fn new(
        shape: &'a Shape,
        proposer: Proposer<'a>,
        smallest: Option<&'a InputSummary>,
    ) -> Self {
        Self {
            shape,
            smallest,
            proposer,
            solver: Solver::new(shape),
            taken: Taken::new(shape),
            output: Output::default(),
            row: Row { position: Position::ALONE, rows_left: 1 },
            reduced_size: None,
        }
    }

    /// If an edit wants a first number that the `chosen` branch cannot have: a branch that can.
    pub fn branch_for_edit(&self, branches: &[Block], chosen: usize) -> Option<usize> {
        let variables = &self.solver.variables;
        let fits = |branch: &Block| {
            let first = branch.first()?.scalar()?;
            let wanted = self.proposer.edited(self.proposer.edit_for(first.column?, variables))?;
            Some(first.domain.contains(wanted, variables))
        };
        if fits(&branches[chosen])? {
            return None;
        }
        branches.iter().position(|branch| fits(branch) == Some(true))
    }

    /// Chooses one of the branches of the `either` at `place`.
    pub fn branch(&mut self, place: Place, count: usize) -> usize {
        let indices = Interval { low: 0, high: count as i128 - 1 };
        self.proposer
            .choice(count, self.request(place, ValueKind::Choice, indices, Position::ALONE))
    }

    fn assign(&mut self, place: Place, scalar: &Scalar, value: i128) -> Result<(), Failure> {
        self.solver.assign(scalar.slot, value);
        self.output.reserve(place, 1)
    }

    /// Fails if a `distinct` compares whole words or lists, and an earlier one had these items.
    fn take_whole(&mut self, place: Place, list: ListId, items: &[i128]) -> Result<(), Failure> {
        let groups = self.taken.groups_for_whole(list, self.shape, &self.solver.variables);
        if groups.is_empty() {
            return Ok(());
        }
        let value = hash(items).into();
        if !self.taken.is_free(&groups, value) {
            return Err(Failure::Duplicate(place));
        }
        self.taken.take(&groups, value);
        Ok(())
    }

    /// A lone value takes the position of its row, so that a pattern can run down the rows.
    fn request(
        &self,
        place: Place,
        kind: ValueKind,
        interval: Interval,
        position: Position,
    ) -> Request {
        let row = self.row.position;
        if position.count == 1 {
            Request { place, kind, interval, position: row, row: Position::ALONE }
        } else {
            Request { place, kind, interval, position, row }
        }
    }

    fn write_value(&mut self, value: i128, domain: &Domain) {
        match self.shape.label(value) {
            Some(label) => self.output.push_literal(label),
            None => self.output.push_number(value, domain.hull.decimals),
        }
    }

    pub fn count(&self, place: Place, count: &Expression) -> Result<i128, Failure> {
        match count.evaluate(&self.solver.variables) {
            Some(count) if count > u64::MAX.into() => Err(Failure::TooLarge(place)),
            Some(count) if count >= 0 => Ok(count),
            _ => Err(Failure::Stuck(place)),
        }
    }
}
