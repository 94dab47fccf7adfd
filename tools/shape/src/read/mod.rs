//! Checks an input against a shape, and splits it into its tests or its values.

mod misfit;
mod reader;
mod rules;
mod scanner;
mod split;
mod values;

pub use misfit::Misfit;
pub(crate) use rules::violation;
pub use split::Tests;

use self::reader::Reader;
use crate::ast::Shape;
use crate::node::Node;

impl Shape {
    /// Checks that `input` fits the shape. Blank lines and extra whitespace are ignored.
    pub fn check(&self, input: &[u8]) -> Result<(), Misfit> {
        Reader::new(self, input).read_all()?;
        Ok(())
    }

    /// Splits `input` into its tests. Returns `None` if the shape has no `tests` line, or if the
    /// input does not fit the shape.
    pub fn tests<'a>(&self, input: &'a [u8]) -> Option<Tests<'a>> {
        if !self.has_tests() {
            return None;
        }
        let mut reader = Reader::new(self, input);
        reader.read_all().ok()?;
        Some(Tests::new(input, reader.into_test_starts()))
    }

    pub(crate) fn read_nodes(&self, input: &[u8]) -> Result<Vec<Node>, Misfit> {
        Reader::new(self, input).keep_nodes().read_all()
    }
}
