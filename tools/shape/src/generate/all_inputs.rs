//! Lists all the inputs of a shape that has only a few.
//!
//! The builder keeps every proposal that is valid. So if every sequence of proposals is tried, as an
//! odometer goes through its numbers, every valid input turns up.

use super::builder::Builder;
use super::chooser::{Chooser, Request};
use super::generator::Generator;
use crate::ast::StepKind;
use crate::error::Place;
use crate::graph::GraphStyle;
use std::collections::BTreeSet;

/// A shape has too many inputs if more sequences of proposals than this would have to be tried.
const MAX_SEQUENCES: i128 = 20_000;

impl Generator<'_> {
    /// `None` if there are too many, or if the shape has tests or a graph.
    pub fn all_inputs(&self) -> Option<Vec<String>> {
        let has_graph =
            self.shape.all_steps().iter().any(|step| matches!(step.kind, StepKind::Graph(_)));
        if has_graph || self.shape.has_tests() {
            return None;
        }
        let mut inputs = BTreeSet::new();
        let mut odometer = Odometer::default();
        for _ in 0..MAX_SEQUENCES {
            let mut builder = Builder::new(self.shape, &mut odometer, None, 0);
            let text = builder.build_from(&[]).ok().map(|()| builder.into_text());
            inputs.extend(text.filter(|text| self.shape.check(text.as_bytes()).is_ok()));
            if odometer.combinations() > MAX_SEQUENCES {
                return None;
            }
            if !odometer.advance() {
                return Some(inputs.into_iter().collect());
            }
        }
        None
    }
}

#[derive(Default)]
struct Odometer {
    /// One for each proposal of the current input.
    wheels: Vec<Wheel>,
    next: usize,
}

struct Wheel {
    /// The distance from the lowest value.
    offset: i128,
    last_offset: i128,
}

impl Odometer {
    fn combinations(&self) -> i128 {
        self.wheels.iter().fold(1, |product, wheel| product.saturating_mul(wheel.last_offset + 1))
    }

    /// Moves on to the next sequence of proposals. Returns whether there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        while self.wheels.pop_if(|wheel| wheel.offset == wheel.last_offset).is_some() {}
        self.wheels.last_mut().map(|wheel| wheel.offset += 1).is_some()
    }
}

impl Chooser for Odometer {
    fn test_count(&mut self, _: i128) -> i128 {
        1
    }

    fn value(&mut self, Request { interval, .. }: Request) -> i128 {
        if self.next == self.wheels.len() {
            self.wheels.push(Wheel { offset: 0, last_offset: interval.width() });
        }
        self.next += 1;
        interval.low + self.wheels[self.next - 1].offset
    }

    fn graph_style(&mut self, _: Place) -> GraphStyle {
        GraphStyle::RANDOM
    }
}
