//! An input that has been split into its tests.

use std::ops::Range;

/// The tests of an input that starts with their number. Tests are indexed from 0.
pub struct Tests<'a> {
    input: &'a [u8],
    /// The byte offset at which each test starts, followed by the length of the input.
    offsets: Vec<usize>,
}

impl<'a> Tests<'a> {
    pub(super) fn new(input: &'a [u8], test_starts: Vec<usize>) -> Self {
        let mut offsets = test_starts;
        offsets.push(input.len());
        Self { input, offsets }
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The lines of the given tests, without whitespace at either end.
    pub fn text(&self, tests: Range<usize>) -> &[u8] {
        self.input[self.offsets[tests.start]..self.offsets[tests.end]].trim_ascii()
    }

    /// A complete input that has only the given tests: their number, and then their lines.
    pub fn input(&self, tests: Range<usize>) -> Vec<u8> {
        [format!("{}\n", tests.len()).as_bytes(), self.text(tests), b"\n"].concat()
    }
}
