//! The entry point for generating inputs.

use super::builder::Builder;
use super::chooser::{Chooser, SmallestChooser};
use super::failure::Failure;
use super::random::{RandomChooser, Scale};
use super::summary::InputSummary;
use crate::ast::{MAX_VALUES, Shape};
use crate::error::{Error, Place};
use crate::node::Node;
use crate::recipe::{PartKind, Parts};

/// Generates and shrinks the inputs of one shape.
pub struct Generator<'a> {
    pub(crate) shape: &'a Shape,
    pub(super) parts: Parts,
    pub(super) smallest: InputSummary,
}

/// A number or a list of numbers in a shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NumberField(Place);

/// A generated input.
pub struct Made {
    pub text: String,
    /// The number of tests in the input, or 1 if the shape has no `tests` line.
    pub tests: u64,
    /// Whether a count was kept low in order to meet a given size.
    pub is_scaled_down: bool,
    pub(super) summary: InputSummary,
}

impl Made {
    /// The number of numbers, letters and rows.
    pub fn value_count(&self) -> usize {
        self.summary.value_count
    }
}

impl<'a> Generator<'a> {
    /// Fails if no valid input can be found for the shape.
    pub fn new(shape: &'a Shape) -> Result<Self, Error> {
        let smallest = build(shape, &mut SmallestChooser, None, 0)?.summary;
        Ok(Self { shape, parts: Parts::of(shape), smallest })
    }

    /// Generates a random input. The same seed and scale always give the same input.
    pub fn random(&self, seed: u64, scale: Scale) -> Result<Made, Error> {
        // The builder has its own random numbers. Its seed differs so that they are independent.
        Ok(self.generate(&mut RandomChooser::new(seed, scale), !seed)?)
    }

    /// The fields that hold numbers, but not counts.
    pub fn number_fields(&self) -> Vec<NumberField> {
        let numbers =
            self.parts.all.iter().filter(|it| matches!(it.kind, PartKind::Numbers { .. }));
        numbers.map(|part| NumberField(part.place)).collect()
    }

    /// A random input in which one field has large numbers, whatever the reach of the `scale`.
    pub fn random_with_large(&self, field: NumberField, seed: u64, scale: Scale) -> Option<Made> {
        self.generate(&mut RandomChooser::new(seed, scale).with_large_field(field.0), !seed).ok()
    }

    pub(super) fn generate(&self, chooser: &mut dyn Chooser, seed: u64) -> Result<Made, Failure> {
        build(self.shape, chooser, Some(&self.smallest), seed)
    }

    /// Writes the input that is closest to `nodes`, which need not be valid. The caller must check
    /// the result, because the edges of a graph are not checked against its rules.
    pub(crate) fn repair(&self, nodes: &[Node]) -> Option<String> {
        self.repair_within(nodes, MAX_VALUES)
    }

    /// The same, but it gives up at once if the input would have more than `max_values`.
    pub(crate) fn repair_within(&self, nodes: &[Node], max_values: usize) -> Option<String> {
        let mut chooser = SmallestChooser;
        let mut builder = Builder::new(self.shape, &mut chooser, None, 0);
        builder.limit_values(max_values);
        builder.build_from(nodes).ok()?;
        Some(builder.into_text())
    }
}

fn build(
    shape: &Shape,
    chooser: &mut dyn Chooser,
    smallest: Option<&InputSummary>,
    seed: u64,
) -> Result<Made, Failure> {
    let mut builder = Builder::new(shape, chooser, smallest, seed);
    builder.build()?;
    let summary = builder.summary();
    Ok(Made {
        text: builder.into_text(),
        tests: summary.test_count as u64,
        is_scaled_down: false,
        summary,
    })
}
