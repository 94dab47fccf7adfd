//! Attaches the preconditions of each step to the earlier variables that they mention.
//!
//! A comparison also becomes a bound of its last variable. That variable then needs a value between
//! its bounds, which is a new condition on the variables before it. So for `a < b < c` with values
//! up to 9, `b` gets the bound 8 and `a` gets the bound 7.

use super::bounds::{Bound, Inequality};
use super::outline::Outlines;
use super::preconditions::{conditions_on_length, preconditions};
use crate::ast::{Constraint, Scalar, Step, StepKind};
use crate::error::Place;
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::variables::ListInfo;

/// Each bound can lead to several more, and they grow on the way. These limits keep both in check.
const MAX_BOUNDS_PER_VARIABLE: usize = 8;
const MAX_BOUND_NODES: usize = 60;

/// A precondition is only attached to variables of its own block. A variable of an outer block must
/// not be restricted, because an input may never enter the inner block.
pub fn attach_constraints(block: &mut [Step], lists: &[ListInfo]) {
    for end in (0..block.len()).rev() {
        let (earlier, [step, ..]) = block.split_at_mut(end) else { continue };
        for inner in step.blocks_mut() {
            attach_constraints(inner, lists);
        }
        let place = step.place;
        for condition in preconditions(step, Outlines { steps: earlier, lists }) {
            for part in condition.operands_of(Operator::And) {
                attach(part, place, earlier);
                limit_column(part, earlier);
            }
        }
        if let StepKind::Word(word) = &step.kind {
            for condition in conditions_on_length(word, &Expression::Variable(word.length.slot)) {
                attach(&condition, place, &mut block[..=end]);
            }
        }
    }
}

/// Makes `condition` a constraint of the last variable in `earlier` that it mentions, unless it asks
/// about a list that comes later still. The generator then edits that list instead.
fn attach(condition: &Expression, place: Place, earlier: &mut [Step]) {
    let Some(last) = last_step_needed(condition, earlier) else { return };
    let (before, [step, ..]) = earlier.split_at_mut(last) else { return };
    if asks_about(condition, step) {
        return;
    }
    let Some(scalar) = step.scalar_mut() else { return };
    let is_on_list = !condition.queries().is_empty();
    scalar.constraints.push(Constraint { condition: condition.clone(), place, is_on_list });
    if is_on_list {
        return;
    }
    add_shared_limits(condition, scalar, before);
    add_bounds(condition, scalar, before);
}

fn last_step_needed(expression: &Expression, steps: &[Step]) -> Option<usize> {
    steps.iter().rposition(|step| {
        step.scalar().is_some_and(|scalar| expression.mentions(scalar.slot))
            || asks_about(expression, step)
    })
}

fn asks_about(expression: &Expression, step: &Step) -> bool {
    expression.queries().iter().any(|query| step.lists().contains(&query.list))
}

/// Makes an upper limit a shared limit of each variable that it mentions `before` the `last` one.
fn add_shared_limits(condition: &Expression, last: &Scalar, before: &mut [Step]) {
    // A shared limit is checked with the later variables at their smallest. That is their best case
    // only if they are all on the left side of a `<` or a `<=`.
    let Expression::Binary(Operator::Less | Operator::LessOrEqual, operands) = condition else {
        return;
    };
    let mut later_slot = last.slot;
    for scalar in before.iter_mut().rev().filter_map(Step::scalar_mut) {
        if !condition.mentions(scalar.slot) {
            continue;
        }
        if operands[1].mentions(later_slot) {
            break;
        }
        scalar.shared_limits.push(condition.clone());
        later_slot = scalar.slot;
    }
}

/// Solves a comparison for `scalar`, and passes on to the steps `before` it what follows from that.
fn add_bounds(comparison: &Expression, scalar: &mut Scalar, before: &mut [Step]) {
    if scalar.domain.has_labels() {
        return;
    }
    for inequality in Inequality::all_in(comparison) {
        let Some(bound) = inequality.solve_for(scalar.slot) else { continue };
        let Scalar { lower_bounds, upper_bounds, domain, .. } = scalar;
        let (limit, same_side, other_side, own_opposite) = match &bound {
            Bound::Lower(limit) => (limit, lower_bounds, &*upper_bounds, &domain.hull.high),
            Bound::Upper(limit) => (limit, upper_bounds, &*lower_bounds, &domain.hull.low),
        };
        if same_side.len() >= MAX_BOUNDS_PER_VARIABLE
            || same_side.contains(limit)
            || limit.subexpressions().len() > MAX_BOUND_NODES
        {
            continue;
        }
        same_side.push(limit.clone());

        for opposite in other_side.iter().chain([own_opposite]).cloned() {
            let room = match &bound {
                Bound::Lower(_) => Inequality { small: limit.clone(), large: opposite },
                Bound::Upper(_) => Inequality { small: opposite, large: limit.clone() },
            };
            let room = room.into_condition();
            if room.queries().is_empty()
                && let Some(last) = last_step_needed(&room, before)
                && let (earlier, [step, ..]) = before.split_at_mut(last)
                && let Some(earlier_scalar) = step.scalar_mut()
            {
                add_bounds(&room, earlier_scalar, earlier);
            }
        }
    }
}

/// Tells a number inside a `repeat` of a later limit on its total, such as `total(k) <= 2e5`. If the
/// number is a size, the rows would be far too large before that limit could be checked.
fn limit_column(comparison: &Expression, earlier: &mut [Step]) {
    for Inequality { small, large } in Inequality::all_in(comparison) {
        let Some(Query { list, indices, kind: QueryKind::Total }) = small.as_query() else {
            continue;
        };
        let Some(position) = earlier.iter().position(|step| step.lists().contains(list)) else {
            continue;
        };
        if !indices.is_empty() || last_step_needed(&large, earlier) >= Some(position) {
            continue;
        }
        let row = earlier[position].blocks_mut().iter_mut().flatten();
        for scalar in row.filter_map(Step::scalar_mut).filter(|it| it.column == Some(*list)) {
            scalar.column_limit = Some(large.clone());
        }
    }
}
