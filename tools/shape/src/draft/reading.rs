//! The samples as a layout reads them: which lines belong to which step.

use super::count::Context;
use super::cursor::{Cursor, Observer};
use super::layout::Step;
use super::sample::TokenizedSample;

pub struct Reading<'a> {
    pub steps: Vec<Step<'a>>,
    pub samples: &'a [TokenizedSample<'a>],
    /// For each step, the lines that it has read from all samples.
    pub lines: Vec<Vec<SampleLine<'a>>>,
    /// For each step that is a `Repeat`, every time that it was run.
    pub runs: Vec<Vec<Run>>,
}

pub struct SampleLine<'a> {
    pub tokens: &'a [&'a str],
    /// The context at the end of the line.
    pub context: Context<'a>,
}

#[derive(Clone, Copy)]
pub struct Run {
    sample: usize,
    pub rows: usize,
}

/// What the expected outputs say about the rows of a `Repeat`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// Each row has its answer, so the rows are probably tests or queries.
    OnePerRow,
    /// There are fewer lines of output than rows.
    TooFew,
    Unclear,
}

impl<'a> Reading<'a> {
    /// Returns `None` unless every sample starts as the steps say.
    pub fn new(steps: &[Step<'a>], samples: &'a [TokenizedSample<'a>]) -> Option<Self> {
        let mut reading = Self {
            steps: steps.to_vec(),
            samples,
            lines: steps.iter().map(|_| Vec::new()).collect(),
            runs: vec![Vec::new(); steps.len()],
        };
        for (sample, TokenizedSample { lines, .. }) in samples.iter().enumerate() {
            Cursor::new(lines).advance(steps, &mut Recorder { reading: &mut reading, sample })?;
        }
        Some(reading)
    }

    pub fn answers(&self, repeat: usize) -> Answers {
        let mut row_totals = vec![0; self.samples.len()];
        for run in &self.runs[repeat] {
            row_totals[run.sample] += run.rows;
        }
        let mut totals = self.samples.iter().map(|sample| sample.answer_count).zip(row_totals);
        if totals.clone().all(|(answers, rows)| answers == Some(rows)) {
            Answers::OnePerRow
        } else if totals.any(|(answers, rows)| answers.is_some_and(|answers| answers < rows)) {
            Answers::TooFew
        } else {
            Answers::Unclear
        }
    }

    /// For a `Repeat` of a single line, the lines of each of its runs that has any.
    pub fn lines_by_run(&self, repeat: usize) -> Vec<&[SampleLine<'a>]> {
        let mut lines = &self.lines[repeat + 1][..];
        let runs = self.runs[repeat].iter().filter(|run| run.rows > 0);
        runs.filter_map(|run| lines.split_off(..run.rows)).collect()
    }
}

struct Recorder<'r, 'a> {
    reading: &'r mut Reading<'a>,
    sample: usize,
}

impl<'a> Observer<'a> for Recorder<'_, 'a> {
    fn line(&mut self, position: usize, tokens: &'a [&'a str], context: &Context<'a>) {
        self.reading.lines[position].push(SampleLine { tokens, context: context.clone() });
    }

    fn repeat(&mut self, position: usize, rows: usize) {
        self.reading.runs[position].push(Run { sample: self.sample, rows });
    }
}
