//! How far the counts and values of some inputs have got, compared with their bounds.

use crate::ast::{Shape, Step, StepKind};
use crate::domain::{Domain, is_label};
use crate::error::Place;
use crate::expression::Expression;
use crate::node::{ENDPOINTS, Node};
use crate::number::write_number;
use crate::range::Interval;

/// The lowest and the highest value that each field has had.
#[derive(Clone, Default)]
pub struct Extremes {
    fields: Vec<(Place, Interval)>,
}

/// How far one count or value has got. The numbers are written as in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It has been at its upper bound, and at its lower one too unless it is a count.
    Bounds,
    /// `bound` is `None` if that depends on other values.
    UpTo {
        value: String,
        bound: Option<String>,
    },
    DownTo {
        value: String,
        bound: String,
    },
    Never,
}

impl Extremes {
    pub fn merge(&mut self, other: &Self) {
        for &(place, Interval { low, high }) in &other.fields {
            self.add(place, low);
            self.add(place, high);
        }
    }

    fn add(&mut self, place: Place, value: i128) {
        match self.fields.iter_mut().find(|(field, _)| *field == place) {
            _ if is_label(value) => {}
            Some((_, seen)) => {
                *seen = Interval { low: seen.low.min(value), high: seen.high.max(value) }
            }
            None => self.fields.push((place, Interval { low: value, high: value })),
        }
    }

    fn add_block(&mut self, block: &[Step], nodes: &[Node]) {
        for (step, node) in block.iter().filter(|step| step.has_value()).zip(nodes) {
            match (&step.kind, node) {
                (StepKind::Number(_), Node::Number(value)) => self.add(step.place, *value),
                (StepKind::Word(_), Node::List(letters)) => {
                    self.add(step.place, letters.len() as i128);
                }
                (StepKind::List(_), Node::List(values)) => {
                    for &value in values {
                        self.add(step.place, value);
                    }
                }
                (StepKind::Repeat(_) | StepKind::Graph(_), Node::Rows(rows)) => {
                    let skipped =
                        if matches!(step.kind, StepKind::Graph(_)) { ENDPOINTS } else { 0 };
                    for row in rows {
                        self.add_block(&step.blocks()[0], &row[skipped..]);
                    }
                }
                (StepKind::Either(branches), Node::Branch { index, nodes }) => {
                    self.add_block(&branches[*index], nodes);
                }
                _ => {}
            }
        }
    }
}

impl Shape {
    /// `None` if the input does not fit the shape.
    pub fn extremes_of(&self, input: &[u8]) -> Option<Extremes> {
        let mut extremes = Extremes::default();
        extremes.add_block(&self.body, &self.read_nodes(input).ok()?);
        Some(extremes)
    }

    /// The name and the reach of each count, and of each value that has a fixed upper bound.
    pub fn reaches(&self, extremes: &Extremes) -> Vec<(String, Reach)> {
        let mut reaches = Vec::new();
        for step in self.all_steps() {
            let (name, domain, is_count) = match &step.kind {
                StepKind::Number(scalar) => {
                    (self.names[scalar.slot].clone(), &scalar.domain, scalar.usage.is_size)
                }
                StepKind::List(list) => (self.lists[list.id].name.clone(), &list.domain, false),
                StepKind::Word(word) => {
                    (format!("len({})", self.lists[word.id].name), &word.length.domain, true)
                }
                _ => continue,
            };
            let seen = extremes.fields.iter().find(|(place, _)| *place == step.place);
            if !domain.hull.is_single_value() && (is_count || domain.hull.high.is_constant()) {
                reaches.push((
                    name,
                    seen.map_or(Reach::Never, |&(_, seen)| self.reach(seen, domain, is_count)),
                ));
            }
        }
        reaches
    }

    fn reach(&self, seen: Interval, domain: &Domain, is_count: bool) -> Reach {
        let variables = self.new_variables();
        let fixed = |bound: &Expression| {
            let value = bound.evaluate(&variables).filter(|_| bound.is_constant())?;
            // The bound itself need not be a prime.
            if domain.is_prime && domain.hull.low.is_constant() {
                domain.nearest(value, &variables)
            } else {
                Some(value)
            }
        };
        let written = |value| {
            let mut text = String::new();
            write_number(&mut text, value, domain.hull.decimals);
            text
        };
        match (fixed(&domain.hull.low), fixed(&domain.hull.high)) {
            (_, high) if high.is_none_or(|high| seen.high < high) => {
                Reach::UpTo { value: written(seen.high), bound: high.map(written) }
            }
            (Some(low), _) if seen.low > low && !is_count => {
                Reach::DownTo { value: written(seen.low), bound: written(low) }
            }
            _ => Reach::Bounds,
        }
    }
}
