//! Confirms a failure, decides whose fault it is, and saves it if it is the solution's.

use super::blame::{Cause, Failure, Suspect};
use super::cross_check::first_mistake;
use super::outcome::{Conclusion, Event, SavedFailure};
use super::programs::{Programs, Trial};
use crate::cases::SAVED_AS;
use crate::ruled_out::Screening;
use anyhow::Result;
use judge::{Finding, Runner, Verdict};
use problem::read_text;
use workspace::testdata;

/// A failure in a spec is run this often as a real program, since it may depend on chance, such
/// as the order of a hash map.
const CONFIRMING_RUNS: usize = 20;

/// A failure that a search has found and shrunk.
pub struct Found {
    pub failure: Failure,
    /// The shape has changed the input in shrinking it.
    pub was_shrunk_by_shape: bool,
    /// The input has several tests, and each passes when it is the only one.
    pub tests_pass_alone: bool,
    /// Any input that has passed.
    pub passing_example: Option<Example>,
}

/// An input, and an output that is right for it.
pub struct Example {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

pub fn conclude(
    programs: &Programs,
    runner: &mut Runner,
    found: Found,
    on_event: &mut dyn FnMut(Event),
) -> Result<Conclusion> {
    let Found { mut failure, tests_pass_alone, passing_example, .. } = found;
    // A spec runs in memory, so the validator has not seen its input yet.
    if programs.spec.is_some() && failure.suspect != Suspect::Generator {
        match programs.validate(runner, &failure.input)? {
            Some(Trial::Rejected(rejection)) => return Ok(Conclusion::IllegalInSpec(rejection)),
            Some(Trial::Failed(broken)) => return Ok(Conclusion::HelperFails(broken)),
            Some(Trial::Passed(_)) | None => {}
        }
    }
    if failure.suspect == Suspect::Solution && !matches!(failure.cause, Cause::Judged(_)) {
        match confirm(programs, runner, &failure)? {
            Some(confirmed) => failure = confirmed,
            None => return Ok(Conclusion::FailsOnlyInSpec(failure)),
        }
    }
    if failure.suspect != Suspect::Solution {
        return Ok(Conclusion::HelperFails(failure));
    }

    let is_wrong_answer = failure.verdict() == Some(Verdict::WrongAnswer);
    if is_wrong_answer {
        let mistake = first_mistake(programs, runner, |case, reason| {
            on_event(Event::ReferenceGaveNoAnswer(case, reason));
        })?;
        if let Some(mistake) = mistake {
            return Ok(Conclusion::BruteIsWrong { mistake, difference: failure });
        }
    }

    let mut expected = failure.expected.as_deref();
    // `test` asks a checker only about a case that has an expected output, if only an empty one.
    if expected.is_none() && checker_ignores_answer(programs, runner, passing_example)? {
        expected = Some(b"");
    }
    let saved = testdata::save_once(programs.problem, SAVED_AS, &failure.input, expected)?;
    let needs_answer = !programs.setup.settings.ignores_answers();
    let lacks_answer = is_wrong_answer && expected.is_none() && needs_answer;
    let is_ruled_out = programs.rules.check_shape(&failure.input, &saved.name).is_some()
        && Screening::of_problem(programs.problem)?.names().contains(&saved.name);
    let saved = SavedFailure { failure, saved, lacks_answer, tests_pass_alone, is_ruled_out };
    Ok(Conclusion::SolutionFails(saved))
}

/// The failure of the real program on a case that failed inside the spec, if it fails there too.
fn confirm(programs: &Programs, runner: &mut Runner, failure: &Failure) -> Result<Option<Failure>> {
    let expected = failure.expected.as_deref().unwrap_or_default();
    for _ in 0..CONFIRMING_RUNS {
        if let Trial::Failed(confirmed) =
            programs.trial_with_answer(runner, &failure.input, expected)?
        {
            return Ok(Some(confirmed));
        }
    }
    Ok(None)
}

/// Whether there is a checker, and it accepts a right output when it is given an empty answer.
fn checker_ignores_answer(
    programs: &Programs,
    runner: &mut Runner,
    passing_example: Option<Example>,
) -> Result<bool> {
    if programs.setup.settings.checker.is_none() {
        return Ok(false);
    }
    let cases = testdata::find(programs.problem)?.cases;
    let saved_example = || {
        cases.iter().find_map(|case| {
            let output = read_text(case.expected.as_ref()?).ok().filter(|text| !text.is_empty())?;
            Some(Example { input: read_text(&case.input).ok()?, output })
        })
    };
    let Some(Example { input, output }) = passing_example.or_else(saved_example) else {
        return Ok(false);
    };
    Ok(programs.judge.check(runner, &input, b"", &output)? == Finding::Accepted)
}
