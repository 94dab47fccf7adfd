//! What a case should be like. The maker then makes it legal.

use crate::error::Place;
use crate::expression::Slot;
use crate::grammar::{Span, Uses};
use crate::graph::Outline;

/// What a value is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Scalar(Uses),
    Element,
    Letter,
}

/// A value's place in the nearest list, word or repeat. Outside any, it is one of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// From 0.
    pub index: i128,
    pub count: i128,
}

impl Position {
    pub const ALONE: Self = Self { index: 0, count: 1 };
}

pub trait Chooser {
    /// `room` is how many of the smallest tests the sums allow.
    fn tests(&mut self, span: Span, room: i128) -> i128;
    /// A number that the input's length depends on.
    fn size(&mut self, slot: Slot, span: Span) -> i128;
    fn value(&mut self, span: Span, purpose: Purpose, position: Position) -> i128;
    fn branch(&mut self, either: Place, count: usize) -> usize;
    fn outline(&mut self) -> Outline;
    /// A test, a list or a word begins.
    fn begin(&mut self, _is_test: bool) {}
}

/// Everything as low as it can be, in one test.
pub struct Least;

impl Chooser for Least {
    fn tests(&mut self, _: Span, _: i128) -> i128 {
        1
    }

    fn size(&mut self, _: Slot, span: Span) -> i128 {
        span.low
    }

    fn value(&mut self, span: Span, _: Purpose, _: Position) -> i128 {
        span.clamp(0)
    }

    fn branch(&mut self, _: Place, _: usize) -> usize {
        0
    }

    fn outline(&mut self) -> Outline {
        Outline::Path
    }
}
