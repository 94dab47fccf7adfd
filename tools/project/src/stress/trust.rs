//! Before a difference is held against the solution, the other program is tried on the saved cases.

use super::STEM;
use crate::workspace::{Problem, testdata};
use anyhow::Result;
use judge::{Case, Judge, Runner, Verdict};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// It is tried on this many, for this long each. Any may be too large for it.
const CASES: usize = 10;
const TIME_FOR_EACH: Duration = Duration::from_millis(500);

pub struct Mistake {
    pub case: Case,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub output: Vec<u8>,
}

/// The first case that a brute force gets wrong, of those whose answers are not its own.
/// `ask` runs it on an input for at most some time, and returns the file of its answer, if any.
pub fn first_mistake(
    problem: &Problem,
    judge: &Judge,
    runner: &mut Runner,
    mut ask: impl FnMut(&mut Runner, &Case, &Path, Duration) -> Result<Option<PathBuf>>,
) -> Result<Option<Mistake>> {
    let cases = testdata::find(problem)?.cases.into_iter();
    for case in cases.filter(|case| !case.name.starts_with(STEM)).take(CASES) {
        let Some(expected) = &case.expected else { continue };
        let (input, file) = (judge::read_text(&case.input)?, runner.file("trusted.in"));
        fs::write(&file, &input)?;
        let Some(answer) = ask(runner, &case, &file, TIME_FOR_EACH)? else { continue };
        let (expected, output) = (judge::read_text(expected)?, judge::read_text(&answer)?);
        if judge.check(runner, &input, &expected, &output)?.verdict() == Verdict::WrongAnswer {
            return Ok(Some(Mistake { case, input, expected, output }));
        }
    }
    Ok(None)
}
