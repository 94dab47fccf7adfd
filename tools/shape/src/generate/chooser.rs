//! The strategy that decides what an input should look like.

use crate::error::Place;
use crate::graph::{GraphStyle, Landmarks, TreeKind};
use crate::position::Position;
use crate::range::Interval;

/// Proposes the values of an input. A proposal may be invalid, because the builder corrects it.
pub trait Chooser {
    /// `max_tests` is the number of smallest possible tests that the shape allows.
    fn test_count(&mut self, max_tests: i128) -> i128;

    fn value(&mut self, request: Request) -> i128;

    fn graph_style(&mut self, place: Place) -> GraphStyle;

    /// Called when a graph has been built.
    fn note_landmarks(&mut self, _: Landmarks) {}

    /// Called before the fields of each edge. An edge that is not of the graph's tree has a
    /// position among the other extra edges.
    fn begin_edge(&mut self, _: Option<Position>) {}

    /// Whether the first rows may use up a `sum`, and leave only the least for the others.
    fn is_greedy(&self) -> bool {
        false
    }

    /// Called before each test of a shape that has a `tests` line.
    fn begin_test(&mut self) {}

    /// Called before the elements of each list and the letters of each word.
    fn begin_sequence(&mut self) {}
}

/// What a value is wanted for.
#[derive(Clone, Copy)]
pub struct Request {
    /// The step that the value belongs to.
    pub place: Place,
    pub kind: ValueKind,
    pub interval: Interval,
    pub position: Position,
    /// The position of the row that the value is in.
    pub row: Position,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// A variable that the length of the input depends on.
    Size,
    Number,
    /// The index of a letter in its alphabet.
    Letter,
    /// The index of a branch of an `either`, or of one of the alternatives of a domain.
    Choice,
}

/// Proposes one test, with the lowest sizes and with values as close to zero as possible.
pub struct SmallestChooser;

impl Chooser for SmallestChooser {
    fn test_count(&mut self, _: i128) -> i128 {
        1
    }

    fn value(&mut self, Request { kind, interval, .. }: Request) -> i128 {
        if kind == ValueKind::Size { interval.low } else { interval.clamp(0) }
    }

    fn graph_style(&mut self, _: Place) -> GraphStyle {
        GraphStyle { tree: TreeKind::Path, ..GraphStyle::RANDOM }
    }
}
