//! Finds which test of a case with many tests is the one that fails.
//!
//! Nothing says which lines of an output belong to which test. The solution itself does: it is run
//! on the first few tests, more or fewer, until the failure is reached.

use crate::files;
use anyhow::Result;
use judge::{Case, Comparison, Finding, Judge, Report, Runner, Verdict};
use shape::{Shape, Tests};
use std::path::Path;
use std::time::Duration;

/// The search takes about fifteen runs, so it is left out if one takes longer than this.
const LONGEST_RUN: Duration = Duration::from_millis(300);

pub struct Culprit {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub input: Vec<u8>,
    /// The expected and the actual output, if it did not crash.
    pub outputs: Option<(Vec<u8>, Vec<u8>)>,
    pub alone: Alone,
}

/// How the test fares as the only one.
#[derive(PartialEq, Eq)]
pub enum Alone {
    Fails,
    Passes,
    /// It does not crash, and its answer is not known.
    Survives,
}

struct Prefixes<'a> {
    judge: &'a Judge,
    runner: Runner,
    program: &'a Path,
    tests: Tests<'a>,
}

/// `None` if the failure is not of a kind that can be placed.
pub fn find(
    shape: &Shape,
    judge: &Judge,
    program: &Path,
    case: &Case,
    report: &Report,
) -> Result<Option<Culprit>> {
    let input = judge::read_text(&case.input)?;
    let tests =
        shape.tests(&input).filter(|tests| tests.count() > 1 && report.run.wall < LONGEST_RUN);
    let Some(tests) = tests else { return Ok(None) };
    let mut prefixes = Prefixes { judge, runner: crate::supervisor::start()?, program, tests };
    match report.finding {
        Finding::Differs(at, comparison) => prefixes.wrong_answer(report, at.actual, comparison),
        Finding::Ended(_)
            if report.dialogue.is_none() && report.finding.verdict() == Verdict::RuntimeError =>
        {
            prefixes.crash()
        }
        _ => Ok(None),
    }
}

impl Prefixes<'_> {
    fn crash(&mut self) -> Result<Option<Culprit>> {
        let number = self.first(|output| output.is_none())?;
        let alone =
            if self.output(number - 1..number)?.is_some() { Alone::Survives } else { Alone::Fails };
        Ok(Some(self.culprit(number, None, alone)))
    }

    fn wrong_answer(
        &mut self,
        report: &Report,
        wrong_at: usize,
        comparison: Comparison,
    ) -> Result<Option<Culprit>> {
        let (output, expected) = (&report.output[..], &report.expected[..]);
        // A difference at the end of a test's last line is still that test's.
        let number = self.first(|prefix| {
            prefix.is_none_or(|prefix| prefix.trim_ascii_end().len() >= wrong_at.max(1))
        })?;
        let before = if number == 1 { Some(Vec::new()) } else { self.output(0..number - 1)? };
        let (Some(before), Some(with)) = (before, self.output(0..number)?) else { return Ok(None) };
        // A solution that reads all tests before it answers any need not be so orderly.
        if !output.starts_with(with.trim_ascii_end()) || !with.starts_with(before.trim_ascii_end())
        {
            return Ok(None);
        }
        let actual = with[before.trim_ascii_end().len()..].trim_ascii();
        let wanted = after_words(
            expected,
            before.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count(),
        );
        let lines = wanted.split_inclusive(|&byte| byte == b'\n');
        // Where the count of lines does not settle it, the answer is taken to be as long as the output.
        let (left, tests_left) = (lines.clone().count(), self.tests.count() + 1 - number);
        let own = actual.split(|&byte| byte == b'\n').count();
        let count = if left == tests_left || tests_left == 1 { left / tests_left } else { own };
        let wanted = lines.take(count).collect::<Vec<_>>().concat();

        let renumbered = |alone: Vec<u8>| {
            String::from_utf8_lossy(&alone).replacen("Case #1", &format!("Case #{number}"), 1)
        };
        let alone = self.output(number - 1..number)?.map(renumbered);
        let passes = alone.is_some_and(|it| {
            it.trim().as_bytes() != actual
                && comparison.difference(&wanted, it.as_bytes()).is_none()
        });
        Ok(Some(self.culprit(
            number,
            Some((wanted, actual.into())),
            if passes { Alone::Passes } else { Alone::Fails },
        )))
    }

    /// The fewest tests whose output `has_failed`, or else all.
    fn first(&mut self, has_failed: impl Fn(Option<Vec<u8>>) -> bool) -> Result<usize> {
        let (mut fine, mut failed) = (0, self.tests.count());
        while failed - fine > 1 {
            let middle = fine.midpoint(failed);
            *if has_failed(self.output(0..middle)?) { &mut failed } else { &mut fine } = middle;
        }
        Ok(failed)
    }

    /// `None` if the solution crashes on these tests.
    fn output(&mut self, tests: std::ops::Range<usize>) -> Result<Option<Vec<u8>>> {
        let case = Case { input: self.runner.file("some.in"), ..Case::default() };
        files::replace(&case.input, &self.tests.input(tests))?;
        let report = self.judge.judge(&mut self.runner, self.program, &case)?;
        Ok((!report.finding.is_failure()).then_some(report.output))
    }

    fn culprit(&self, number: usize, outputs: Option<(Vec<u8>, Vec<u8>)>, alone: Alone) -> Culprit {
        Culprit {
            number,
            of: self.tests.count(),
            input: self.tests.text(number - 1..number).into(),
            outputs,
            alone,
        }
    }
}

fn after_words(text: &[u8], count: usize) -> &[u8] {
    (0..count).fold(text.trim_ascii(), |rest, _| {
        rest[rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())..]
            .trim_ascii_start()
    })
}
