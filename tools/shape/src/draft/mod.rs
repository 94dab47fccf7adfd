//! Drafts a shape from samples.

mod column;
mod structure;
mod writer;

use self::structure::Line;
use self::writer::Writer;
use crate::grammar::Shape;
use crate::make::Generator;

/// Longer inputs would only slow the search. A draft is still checked against them.
const MOST_BYTES_STUDIED: usize = 20_000;
const MOST_SAMPLES_STUDIED: usize = 12;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub input: &'a str,
    /// Empty if there is none.
    pub output: &'a str,
}

/// The text of a shape that accepts every sample, if a structure is found.
pub fn draft(samples: &[Sample]) -> Option<String> {
    let mut studied = samples.to_vec();
    studied.sort_by_key(|sample| sample.input.len());
    let short = studied.iter().filter(|sample| sample.input.len() <= MOST_BYTES_STUDIED).count();
    let all: Vec<_> = studied.iter().map(|sample| lines(sample.input)).collect();
    let has_a_line_for_each_test = studied.iter().zip(&all).all(|(sample, input)| {
        input.first().is_some_and(|first| first[0].parse() == Ok(lines(sample.output).len()))
    });
    let structure =
        structure::simplest(&all[..short.min(MOST_SAMPLES_STUDIED)], has_a_line_for_each_test)?;
    let tests = structure.tests(&all)?;
    let text = Writer::new(&structure, &tests).write();

    let shape: Shape = text.parse().ok()?;
    let accepts_all = samples.iter().all(|sample| shape.check(sample.input.as_bytes()).is_ok());
    (accepts_all && Generator::new(&shape).is_ok()).then_some(text)
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let words = text.lines().map(|line| line.split_ascii_whitespace().collect::<Line>());
    words.filter(|line| !line.is_empty()).collect()
}
