//! Tells each number what later steps need of it, so that an input can be made from the top down.

use crate::error::Place;
use crate::expression::{Expression, INDEX, Operator};
use crate::grammar::{Block, Kind, Range, Step, Uses};
use std::mem;

/// `uses` holds, by slot, what has been seen of each name whose definition is yet to be reached.
pub fn look_ahead(block: &mut Block, uses: &mut [Uses]) {
    // From the end, since the bounds of a size are sizes too.
    for at in (0..block.len()).rev() {
        let (earlier, [step, ..]) = block.split_at_mut(at) else { continue };
        match &mut step.kind {
            Kind::Repeat { body, .. } => look_ahead(body, uses),
            Kind::Graph(graph) => look_ahead(&mut graph.rest, uses),
            Kind::Either(branches) => {
                for branch in branches {
                    look_ahead(branch, uses);
                }
            }
            _ => {}
        }
        note_uses(step, uses);
        for need in needs(step) {
            hand_back(&need, step.place, earlier);
        }
    }
}

fn note_uses(step: &mut Step, uses: &mut [Uses]) {
    if let Kind::Number(it) | Kind::Word { length: it, .. } = &mut step.kind {
        // Another branch may define the same name, for other ends.
        it.uses = mem::take(&mut uses[it.slot]);
    }
    let (sizes, range): (Vec<_>, Option<&Range>) = match &mut step.kind {
        Kind::Number(it) if it.uses.is_size => (vec![&it.range.low], Some(&it.range)),
        Kind::Number(it) => (Vec::new(), Some(&it.range)),
        Kind::List(list) => (vec![&list.count], Some(&list.range)),
        Kind::Word { length, .. } => {
            length.uses.is_size = true;
            (vec![&length.range.low], Some(&length.range))
        }
        Kind::Repeat { count, .. } => (vec![&*count], None),
        Kind::Graph(graph) => (vec![&graph.vertices, &graph.edges], None),
        _ => return,
    };
    for slot in sizes.iter().flat_map(|size| size.slots()) {
        uses[slot].is_size = true;
    }
    if let Some(Range { low, high, .. }) = range {
        low.slots().into_iter().for_each(|slot| uses[slot].is_lower_bound = true);
        high.slots().into_iter().for_each(|slot| uses[slot].is_upper_bound = true);
    }
}

/// What must hold for a step to be possible.
fn needs(step: &Step) -> Vec<Expression> {
    use Operator::{Add, AtMost, Subtract};
    let not_negative = |count: &Expression| Expression::Constant(0).with(AtMost, count.clone());
    let not_empty = |range: &Range| range.low.clone().with(AtMost, range.high.clone());
    match &step.kind {
        Kind::Number(it) => vec![not_empty(&it.range)],
        Kind::Word { length, .. } => {
            vec![not_empty(&length.range), not_negative(&length.range.high)]
        }
        Kind::List(list) if list.is_distinct && !list.range.mentions(INDEX) => {
            let room = list.range.high.clone().with(Subtract, list.range.low.clone()).with(Add, 1);
            vec![
                not_negative(&list.count),
                list.count.clone().with(AtMost, room.with(Operator::Max, 0)),
            ]
        }
        Kind::List(list) => vec![not_negative(&list.count)],
        Kind::Repeat { count, .. } => vec![not_negative(count)],
        Kind::Graph(graph) => graph.conditions(),
        Kind::Where(condition) => vec![condition.clone()],
        _ => Vec::new(),
    }
}

/// Gives a need to the last of the `earlier` numbers that it names. It goes to no outer block,
/// since that cannot know whether this one will be reached.
fn hand_back(need: &Expression, origin: Place, earlier: &mut [Step]) {
    let Expression::Binary(operator, sides) = need else { return };
    if *operator == Operator::And {
        return sides.iter().for_each(|side| hand_back(side, origin, earlier));
    }
    let scalars = earlier.iter_mut().rev().filter_map(|step| match &mut step.kind {
        Kind::Number(scalar) | Kind::Word { length: scalar, .. } => Some(scalar),
        _ => None,
    });
    let mut later = None;
    for scalar in scalars.filter(|scalar| need.mentions(scalar.slot)) {
        match later {
            None => {
                scalar.conditions.push(need.clone());
                scalar.origins.push(origin);
            }
            // Only an upper limit is surely easiest to meet with the later numbers at their least.
            Some(slot)
                if matches!(operator, Operator::Less | Operator::AtMost)
                    && !sides[1].mentions(slot) =>
            {
                scalar.forecasts.push(need.clone());
            }
            Some(_) => break,
        }
        later = Some(scalar.slot);
    }
}
