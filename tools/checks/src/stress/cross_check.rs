//! Before a difference is held against the solution, the brute force is tried on the saved cases.

use super::programs::{BruteRun, Programs};
use crate::cases::is_saved_by_stress;
use crate::helper_program::write;
use anyhow::Result;
use judge::{End, Runner, Verdict};
use problem::{Case, read_text};
use spec_protocol::NoAnswer;
use std::time::Duration;
use workspace::testdata;

/// The brute force is tried on this many cases, for this long each. Any may be too large for it.
const CASES: usize = 10;
const TIME_FOR_EACH: Duration = Duration::from_millis(500);

/// A saved case to which the brute force, or a spec's reference, gives a wrong answer.
pub struct Mistake {
    pub case: Case,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub output: Vec<u8>,
}

/// Leaves out the cases that `stress` saved, since their answers are the brute force's own.
pub fn first_mistake(
    programs: &Programs,
    runner: &mut Runner,
    mut on_no_answer: impl FnMut(&Case, &NoAnswer),
) -> Result<Option<Mistake>> {
    let cases = testdata::find(programs.problem)?.cases.into_iter();
    for case in cases.filter(|case| !is_saved_by_stress(case)).take(CASES) {
        let Some(expected) = &case.expected else { continue };
        let input = read_text(&case.input)?;
        let file = write(runner, "saved.in", &input)?;
        let answer = match &programs.spec {
            Some(spec) => match spec.ask_reference(runner, &file, TIME_FOR_EACH)? {
                Ok(answer) => answer,
                Err(reason) => {
                    on_no_answer(&case, &reason);
                    continue;
                }
            },
            None => match programs.ask_brute(runner, &file, Some(TIME_FOR_EACH))? {
                Some(BruteRun { run, answer }) if run.end == End::SUCCESS => answer,
                _ => continue,
            },
        };
        let expected = read_text(expected)?;
        let output = read_text(&answer)?;
        let finding = programs.judge.check(runner, &input, &expected, &output)?;
        if finding.verdict() == Verdict::WrongAnswer {
            return Ok(Some(Mistake { case, input, expected, output }));
        }
    }
    Ok(None)
}
