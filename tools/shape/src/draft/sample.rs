//! Prepares a sample for the search.

use super::layout::Line;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub input: &'a str,
    /// The expected output, or an empty string if it is not known.
    pub output: &'a str,
}

/// A sample with no byte order mark, and with LF at the ends of its lines.
pub struct CleanSample {
    pub input: String,
    output: String,
}

pub struct TokenizedSample<'a> {
    pub lines: Vec<Line<'a>>,
    /// The number of answers in the expected output, if that is known.
    pub answer_count: Option<usize>,
}

impl CleanSample {
    pub fn new(sample: &Sample) -> Self {
        // This turns CRLF into a line end and a blank line, and blank lines mean nothing.
        let clean = |text: &str| text.trim_start_matches('\u{feff}').replace('\r', "\n");
        Self { input: clean(sample.input), output: clean(sample.output) }
    }

    pub fn tokenize(&self) -> TokenizedSample<'_> {
        TokenizedSample { lines: tokenize(&self.input), answer_count: count_answers(&self.output) }
    }
}

/// An answer is one line, unless the output has headings such as `Case 1:`.
fn count_answers(output: &str) -> Option<usize> {
    let lines = tokenize(output);
    let first_word = lines.first()?[0];
    let has_headings = ["Case", "Scenario", "Test", "Data"].contains(&first_word);
    Some(lines.iter().filter(|line| !has_headings || line[0] == first_word).count())
}

/// Splits text into lines of tokens, and drops blank lines.
fn tokenize(text: &str) -> Vec<Line<'_>> {
    text.lines()
        .map(|line| line.split_ascii_whitespace().collect::<Line>())
        .filter(|line| !line.is_empty())
        .collect()
}
