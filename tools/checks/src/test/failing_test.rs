//! Finds which test is the one that fails, in a case that has many tests.
//!
//! Nothing says which lines of an output belong to which test. So the solution is run on the first
//! few tests, more or fewer by binary search, until the failure is just reached. A part of
//! the input is run only if it is legal by itself: a statement may ask for two tests or more.

use crate::input_rules::InputRules;
use crate::supervisor;
use anyhow::Result;
use judge::{Finding, Judge, Report, Runner, Verdict};
use problem::helper::CommandLine;
use problem::{Case, Comparison, read_text};
use shape::Tests;
use std::ops::Range;
use std::time::Duration;
use workspace::files;

/// The search takes about fifteen runs, so it is left out if one takes longer than this.
const LONGEST_RUN: Duration = Duration::from_millis(300);

pub struct FailingTest {
    /// Counted from 1.
    pub number: usize,
    pub test_count: usize,
    pub input: Vec<u8>,
    /// `None` if the solution crashed.
    pub outputs: Option<Outputs>,
    pub alone: Alone,
}

pub struct Outputs {
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

/// What happens when the test is the only one in the input.
#[derive(PartialEq, Eq)]
pub enum Alone {
    Fails,
    Passes,
    /// The solution does not crash, but the right answer is not known.
    DoesNotCrash,
    /// Such an input would not be legal, so it was not run.
    NotLegal,
}

impl FailingTest {
    /// `None` if the case has one test, or if its failure cannot be placed.
    pub(super) fn find(
        rules: &InputRules,
        judge: &Judge,
        program: &CommandLine,
        case: &Case,
        report: &Report,
    ) -> Result<Option<Self>> {
        let input = read_text(&case.input)?;
        let Some(tests) = rules.shape.as_ref().and_then(|file| file.shape.tests(&input)) else {
            return Ok(None);
        };
        if tests.count() < 2 || report.run.wall >= LONGEST_RUN {
            return Ok(None);
        }
        let mut search = TestSearch { rules, judge, runner: supervisor::start()?, program, tests };
        let has_crashed = report.finding.verdict() == Verdict::RuntimeError;
        match report.finding {
            Finding::Differs(at, comparison) => search.wrong_answer(report, at.actual, comparison),
            _ if has_crashed && report.dialogue.is_none() => search.crash(),
            _ => Ok(None),
        }
    }
}

struct TestSearch<'a> {
    rules: &'a InputRules,
    judge: &'a Judge,
    runner: Runner,
    program: &'a CommandLine,
    tests: Tests<'a>,
}

/// What the solution does with some of the tests.
enum PartRun {
    Printed(Vec<u8>),
    Crashed,
    /// These tests are not known to be a legal input, so they were not run.
    NotLegal,
}

impl TestSearch<'_> {
    fn crash(&mut self) -> Result<Option<FailingTest>> {
        let Some(number) = self.fewest_tests(|_| false)? else { return Ok(None) };
        let alone = match self.run(number - 1..number)? {
            PartRun::Printed(_) => Alone::DoesNotCrash,
            PartRun::Crashed => Alone::Fails,
            PartRun::NotLegal => Alone::NotLegal,
        };
        Ok(Some(self.failing_test(number, None, alone)))
    }

    /// `wrong_at` is the offset of the first difference in the solution's output.
    fn wrong_answer(
        &mut self,
        report: &Report,
        wrong_at: usize,
        comparison: Comparison,
    ) -> Result<Option<FailingTest>> {
        // A difference at the end of a test's last line is still that test's.
        let reaches_difference = |output: &[u8]| output.trim_ascii_end().len() >= wrong_at.max(1);
        let Some(number) = self.fewest_tests(reaches_difference)? else { return Ok(None) };
        let before =
            if number == 1 { PartRun::Printed(Vec::new()) } else { self.run(0..number - 1)? };
        let PartRun::Printed(before) = before else { return Ok(None) };
        let PartRun::Printed(including) = self.run(0..number)? else { return Ok(None) };
        // A solution that reads all the tests before it answers any may print them in another order.
        let before = before.trim_ascii_end();
        if !report.output.starts_with(including.trim_ascii_end()) || !including.starts_with(before)
        {
            return Ok(None);
        }

        let actual = including[before.len()..].trim_ascii();
        let tests_left = self.tests.count() + 1 - number;
        let expected = expected_part(&report.expected, before, actual, tests_left);
        let is_right = |output: &[u8]| {
            let output = String::from_utf8_lossy(output);
            let output = output.replacen("Case #1", &format!("Case #{number}"), 1);
            output.trim().as_bytes() != actual
                && comparison.difference(&expected, output.as_bytes()).is_none()
        };
        let alone = match self.run(number - 1..number)? {
            PartRun::Printed(output) if is_right(&output) => Alone::Passes,
            PartRun::Printed(_) | PartRun::Crashed => Alone::Fails,
            PartRun::NotLegal => Alone::NotLegal,
        };
        let outputs = Outputs { expected, actual: actual.into() };
        Ok(Some(self.failing_test(number, Some(outputs), alone)))
    }

    /// The fewest tests, from the first, that crash or whose output `has_failed`. If there are
    /// none, all of them. `None` if one test fewer could not be run, and so may fail as well.
    fn fewest_tests(&mut self, has_failed: impl Fn(&[u8]) -> bool) -> Result<Option<usize>> {
        let mut too_few = 0;
        let mut failing = self.tests.count();
        let mut is_certain = true;
        while failing - too_few > 1 {
            let middle = failing.midpoint(too_few);
            match self.run(0..middle)? {
                PartRun::Crashed => failing = middle,
                PartRun::Printed(output) if has_failed(&output) => failing = middle,
                run => {
                    too_few = middle;
                    is_certain = !matches!(run, PartRun::NotLegal);
                }
            }
        }
        Ok(is_certain.then_some(failing))
    }

    fn run(&mut self, tests: Range<usize>) -> Result<PartRun> {
        let input = self.tests.input(tests);
        // A broken validator must not get in the way of the failure that is being shown.
        if !matches!(self.rules.check(&mut self.runner, &input, "some tests"), Ok(None)) {
            return Ok(PartRun::NotLegal);
        }
        let case = Case { input: self.runner.file("some.in"), ..Case::default() };
        files::replace(&case.input, &input)?;
        let report = self.judge.judge(&mut self.runner, self.program, &case)?;
        Ok(if report.finding.is_failure() {
            PartRun::Crashed
        } else {
            PartRun::Printed(report.output)
        })
    }

    fn failing_test(&self, number: usize, outputs: Option<Outputs>, alone: Alone) -> FailingTest {
        let input = self.tests.text(number - 1..number).into();
        FailingTest { number, test_count: self.tests.count(), input, outputs, alone }
    }
}

/// The part of the `expected` output that belongs to one test. The earlier tests printed `before`,
/// this one printed `actual`, and `tests_left` counts this one too.
fn expected_part(expected: &[u8], before: &[u8], actual: &[u8], tests_left: usize) -> Vec<u8> {
    let mut rest = expected.trim_ascii();
    for _ in before.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let word_end = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        rest = rest[word_end..].trim_ascii_start();
    }
    let lines: Vec<_> = rest.split_inclusive(|&byte| byte == b'\n').collect();
    // Where the count of lines does not settle it, the answer is taken to be as long as the output.
    let line_count = if lines.len() == tests_left || tests_left == 1 {
        lines.len() / tests_left
    } else {
        actual.split(|&byte| byte == b'\n').count()
    };
    lines[..line_count.min(lines.len())].concat()
}

#[cfg(test)]
mod tests {
    use super::expected_part;

    #[test]
    fn a_tests_expected_output_starts_after_as_many_words_as_were_printed_before() {
        for (expected, before, actual, tests_left, part) in [
            ("1\n2\n3\n", "1", "7\n8", 2, "2\n"),
            ("1 1\n2\n3\n4\n", "1\n1", "7", 1, "2\n3\n4"),
            ("1\n2\n3\n4\n", "", "7\n8", 2, "1\n2\n"),
        ] {
            let found =
                expected_part(expected.as_ref(), before.as_ref(), actual.as_ref(), tests_left);
            assert_eq!(found, part.as_bytes());
        }
    }
}
