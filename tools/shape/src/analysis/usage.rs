//! Records for each variable whether later steps use it as a size or as a bound.

use crate::ast::{Repeat, Shape, Step, StepKind, Usage, Word};
use crate::expression::Expression;
use crate::range::Range;
use std::mem;

pub fn record_usage(shape: &mut Shape) {
    let mut pending = PendingUsage { by_slot: vec![Usage::default(); shape.names.len()] };
    pending.visit_block(&mut shape.body);
}

/// The uses found so far of the variables whose definitions have not been visited yet.
struct PendingUsage {
    by_slot: Vec<Usage>,
}

impl PendingUsage {
    /// Visits the steps backwards, so that all uses of a variable are known at its definition.
    fn visit_block(&mut self, block: &mut [Step]) {
        for step in block.iter_mut().rev() {
            for inner in step.blocks_mut() {
                self.visit_block(inner);
            }
            self.visit_step(step);
        }
    }

    fn visit_step(&mut self, step: &mut Step) {
        if let Some(scalar) = step.scalar_mut() {
            // The entry is reset because another block may use the same name for something else.
            scalar.usage = mem::take(&mut self.by_slot[scalar.slot]);
        }
        match &mut step.kind {
            StepKind::Number(scalar) | StepKind::UnstatedCount(scalar) => {
                // A large lower bound forces a size to be large, so that bound is a size too.
                if scalar.usage.is_size {
                    self.mark_sizes(&scalar.domain.hull.low);
                }
                self.mark_bounds(&scalar.domain.hull);
                // `where l < r` makes `l` a lower bound, just as `r in l + 1..=n` would.
                for slot in scalar.lower_bounds.iter().flat_map(Expression::slots) {
                    self.by_slot[slot].is_lower_bound = true;
                }
            }
            StepKind::Word(Word { length, .. }) => {
                length.usage.is_size = true;
                self.mark_sizes(&length.domain.hull.low);
                self.mark_bounds(&length.domain.hull);
            }
            StepKind::List(list) => {
                self.mark_sizes(&list.length);
                self.mark_bounds(&list.domain.hull);
            }
            StepKind::Repeat(Repeat { count, .. }) => self.mark_sizes(count),
            StepKind::Graph(graph) => {
                self.mark_sizes(&graph.vertex_count);
                self.mark_sizes(&graph.edge_count);
            }
            StepKind::Literal(_)
            | StepKind::LineEnd
            | StepKind::Either(_)
            | StepKind::Where(_)
            | StepKind::Rule(_) => {}
        }
    }

    fn mark_sizes(&mut self, expression: &Expression) {
        for slot in expression.slots() {
            self.by_slot[slot].is_size = true;
        }
    }

    fn mark_bounds(&mut self, range: &Range) {
        for slot in range.low.slots() {
            self.by_slot[slot].is_lower_bound = true;
        }
        for slot in range.high.slots() {
            self.by_slot[slot].is_upper_bound = true;
        }
    }
}
