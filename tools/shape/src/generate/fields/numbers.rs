//! Chooses a single number or count, so that the conditions on it hold.

use super::FieldWriter;
use crate::ast::Scalar;
use crate::error::Place;
use crate::generate::chooser::{Request, ValueKind};
use crate::generate::distinct::Group;
use crate::generate::failure::Failure;
use crate::generate::solver::{Demand, Share};
use crate::position::Position;
use crate::range::Interval;

/// After this many retries, the free values of a `distinct` are taken to be running out.
const CROWDED_RETRIES: u32 = 4;

impl<'a> FieldWriter<'a> {
    pub fn number(
        &mut self,
        place: Place,
        scalar: &Scalar,
        template: Option<i128>,
    ) -> Result<i128, Failure> {
        let variables = &self.solver.variables;
        let mut cursor = scalar.column.and_then(|column| self.proposer.edit_for(column, variables));
        let groups =
            scalar.column.map(|column| self.taken.groups_for_number(column, self.shape, variables));
        let groups = groups.unwrap_or_default();
        let value =
            self.choose(place, scalar, self.proposer.edited(cursor).or(template), &groups)?;
        self.assign(place, scalar, value)?;
        self.proposer.advance(&mut cursor, value);
        self.taken.take(&groups, value);
        if let Some(column) = scalar.column {
            self.solver.variables.push(column, value);
        }
        self.write_value(value, &scalar.domain);
        Ok(value)
    }

    /// Chooses a count that is not written.
    pub fn unstated_count(
        &mut self,
        place: Place,
        count: &Scalar,
        template: Option<i128>,
    ) -> Result<i128, Failure> {
        let value = self.choose(place, count, template, &[])?;
        self.assign(place, count, value)?;
        Ok(value)
    }

    /// A valid value for a variable, which is free in all the `groups`.
    pub(super) fn choose(
        &mut self,
        place: Place,
        scalar: &Scalar,
        template: Option<i128>,
        groups: &[Group],
    ) -> Result<i128, Failure> {
        let span = scalar.domain.span(&self.solver.variables).ok_or(Failure::Stuck(place))?;
        let interval = self.solver.narrow(scalar, span);
        let proposal = template.unwrap_or_else(|| self.propose(place, scalar, interval));
        // In `l in 1..=n, r in l..=n`, the last free `l` leaves no free `r`. The first leaves most.
        let is_crowded = self.proposer.retries >= CROWDED_RETRIES
            && scalar.column.is_some()
            && self.taken.has_rules();
        let proposal = match scalar.usage {
            usage if is_crowded && usage.is_lower_bound => interval.low,
            usage if is_crowded && usage.is_upper_bound => interval.high,
            _ => proposal,
        };
        let target = scalar.domain.nearest(interval.clamp(proposal), &self.solver.variables);
        let mut target = target.ok_or(Failure::Stuck(place))?;
        if !self.taken.is_free(groups, target) {
            target = self
                .nearest_free(scalar, target, interval, groups)
                .ok_or(Failure::Duplicate(place))?;
        }

        let headroom = self.share(self.row.rows_left).map(Demand::Headroom);
        let after_edits =
            scalar.constraints.iter().any(|it| it.is_on_list).then_some(Demand::ValidAfterEdits);
        let is_free = |value| self.taken.is_free(groups, value);
        let mut demands = [headroom, Some(Demand::Valid), after_edits].into_iter().flatten();
        let solved = demands.find_map(|demand| {
            self.solver.solve(scalar, target, interval, demand, &mut self.proposer.rng, is_free)
        });
        let value = match solved {
            Some(value) => value,
            None if groups.is_empty() => {
                return Err(Failure::Stuck(self.solver.blame(scalar, target).unwrap_or(place)));
            }
            None => self
                .nearest_free(scalar, target, interval, groups)
                .ok_or(Failure::Duplicate(place))?,
        };
        if scalar.usage.is_size
            && self.is_reduced(scalar, value, target.max(span.high.min(proposal)))
        {
            self.reduced_size = Some(scalar.slot);
        }
        Ok(value)
    }

    /// Whether a size is far below what was `wanted`, or below what smaller earlier sizes allow.
    fn is_reduced(&self, scalar: &Scalar, value: i128, wanted: i128) -> bool {
        let alone = self.smallest.and_then(|it| scalar.domain.hull.high.evaluate(&it.variables));
        value < wanted.max(alone.unwrap_or(0)) / 2
    }

    fn nearest_free(
        &mut self,
        scalar: &Scalar,
        target: i128,
        interval: Interval,
        groups: &[Group],
    ) -> Option<i128> {
        let found = self.taken.nearest_free(
            groups,
            target,
            interval,
            &scalar.domain,
            &mut self.solver,
            |solver, value| solver.try_value(scalar, value, Demand::ValidAfterEdits),
        );
        if found.is_none() {
            self.taken.exhaust(groups);
        }
        found
    }

    fn propose(&mut self, place: Place, scalar: &Scalar, interval: Interval) -> i128 {
        if self.shape.test_count_slot == Some(scalar.slot) {
            let max_tests = self.smallest.map_or(1, |smallest| smallest.max_tests);
            return self.proposer.test_count(max_tests.min(interval.high));
        }
        let request = self.request(place, ValueKind::Number, interval, Position::ALONE);
        if scalar.usage.is_size {
            let size = self.proposer.size(scalar, Request { kind: ValueKind::Size, ..request });
            return self.share_of_column(scalar, interval).map_or(size, |share| size.min(share));
        }
        self.proposer.value(&scalar.domain, request, &self.solver.variables)
    }

    /// How much this row may add to a column whose total is limited.
    fn share_of_column(&self, scalar: &Scalar, interval: Interval) -> Option<i128> {
        let variables = &self.solver.variables;
        let limit = scalar.column_limit.as_ref()?.evaluate(variables)?;
        let remaining = limit.saturating_sub(variables.list(scalar.column?).running_total());
        let Position { index, count } = self.row.position;
        Some(self.share(count - index)?.of(remaining, interval.low))
    }

    fn share(&self, rows_left: i128) -> Option<Share<'a>> {
        let is_greedy = self.proposer.chooser.is_greedy() && self.proposer.retries == 0;
        Some(Share { rows_left, is_greedy, smallest: &self.smallest?.variables })
    }
}
