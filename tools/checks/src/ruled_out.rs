//! Finds the cases that `stress` saved, and that the shape or the validator now calls illegal.
//!
//! Such a case came from a shape that has since been mended, so it must not be held against a
//! solution. But leaving out a legal case could hide a failure. So a rule counts only if it works,
//! if it accepts the user's own cases, and if it is more than a draft.

use crate::cases::is_saved_by_stress;
use crate::input_rules::{Illegal, InputRules};
use crate::shape_file::ShapeFile;
use crate::supervisor;
use crate::validator::Validator;
use anyhow::{Result, anyhow};
use judge::Runner;
use problem::{Case, read_text};
use workspace::{CompileError, Error, Problem, display, testdata};

/// A validator is tried on this many of the user's own cases. The shortest come first, which
/// takes in the samples.
const OWN_CASES_VALIDATED: usize = 20;

pub struct RuledOut {
    pub case: Case,
    pub reason: Illegal,
}

/// What the shape and the validator say about the cases that `stress` saved.
#[derive(Default)]
pub struct Screening {
    pub ruled_out: Vec<RuledOut>,
    /// Why the validator has ruled nothing out, if it is broken or rejects one of the user's cases.
    pub validator_fault: Option<anyhow::Error>,
}

impl Screening {
    /// For a command that goes on whatever is wrong with the rules. Nothing is read, built or run
    /// unless `stress` has saved one of the `cases`.
    pub fn of(problem: &Problem, cases: &[Case]) -> Self {
        let mut screening = Self::default();
        if !cases.iter().any(is_saved_by_stress) {
            return screening;
        }
        // `test` has a warning of its own for a shape that is at fault.
        screening.ruled_out = by_shape_file(problem, cases).unwrap_or_default();
        match by_validator_file(problem, &screening.remaining(cases)) {
            Ok(rejected) => screening.ruled_out.extend(rejected),
            Err(Error::Setup(error)) => screening.validator_fault = Some(error),
            Err(Error::DoesNotCompile(CompileError(errors))) => {
                screening.validator_fault = Some(anyhow!(errors));
            }
        }
        screening
    }

    pub fn of_problem(problem: &Problem) -> Result<Self> {
        Ok(Self::of(problem, &testdata::find(problem)?.cases))
    }

    /// Those of the `cases` that are not ruled out.
    pub fn remaining(&self, cases: &[Case]) -> Vec<Case> {
        let is_ruled_out = |case: &Case| self.ruled_out.iter().any(|it| it.case == *case);
        cases.iter().filter(|case| !is_ruled_out(case)).cloned().collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.ruled_out.iter().map(|it| it.case.name.clone()).collect()
    }
}

/// For a command that makes inputs by these `rules`. Fails if they refuse one of the user's own
/// cases, since they are then likely to be wrong. A case that `stress` saved stops nothing.
pub fn check_saved_cases(
    problem: &Problem,
    rules: &InputRules,
    runner: &mut Runner,
) -> Result<Vec<RuledOut>> {
    let mut cases = testdata::find(problem)?.cases;
    let mut ruled_out = by_shape(rules, &cases)?;
    cases.retain(|case| ruled_out.iter().all(|it| it.case != *case));
    validate_own_cases(rules, runner, &cases)?;
    ruled_out.extend(by_validator(rules, runner, &cases)?);
    Ok(ruled_out)
}

fn by_shape_file(problem: &Problem, cases: &[Case]) -> Result<Vec<RuledOut>> {
    by_shape(&InputRules { shape: ShapeFile::load(problem)?, validator: None }, cases)
}

fn by_validator_file(problem: &Problem, cases: &[Case]) -> Result<Vec<RuledOut>, Error> {
    // Every command reports invalid settings by itself.
    let Ok(settings) = problem.settings() else { return Ok(Vec::new()) };
    if settings.validator.is_none() || !cases.iter().any(is_saved_by_stress) {
        return Ok(Vec::new());
    }
    let rules = InputRules { shape: None, validator: Validator::build(problem, &settings)? };
    let mut runner = supervisor::start()?;
    let rejected = by_validator(&rules, &mut runner, cases)?;
    if !rejected.is_empty() {
        validate_own_cases(&rules, &mut runner, cases)?;
    }
    Ok(rejected)
}

/// Fails if one of the user's own cases does not fit.
fn by_shape(rules: &InputRules, cases: &[Case]) -> Result<Vec<RuledOut>> {
    let Some(shape) = &rules.shape else { return Ok(Vec::new()) };
    let mut ruled_out = Vec::new();
    for case in cases {
        match rules.check_shape(&read_text(&case.input)?, &display::path(&case.input)) {
            Some(reason) if !is_saved_by_stress(case) => return Err(reason.into()),
            Some(reason) if !shape.is_unedited_draft() => {
                ruled_out.push(RuledOut { case: case.clone(), reason });
            }
            _ => {}
        }
    }
    Ok(ruled_out)
}

fn by_validator(rules: &InputRules, runner: &mut Runner, cases: &[Case]) -> Result<Vec<RuledOut>> {
    let mut ruled_out = Vec::new();
    for case in cases.iter().filter(|case| is_saved_by_stress(case)) {
        if let Some(reason) = validate(rules, runner, case)? {
            ruled_out.push(RuledOut { case: case.clone(), reason });
        }
    }
    Ok(ruled_out)
}

fn validate_own_cases(rules: &InputRules, runner: &mut Runner, cases: &[Case]) -> Result<()> {
    let mut own: Vec<_> = cases.iter().filter(|case| !is_saved_by_stress(case)).collect();
    own.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    for case in own.into_iter().take(OWN_CASES_VALIDATED) {
        if let Some(reason) = validate(rules, runner, case)? {
            return Err(reason.into());
        }
    }
    Ok(())
}

fn validate(rules: &InputRules, runner: &mut Runner, case: &Case) -> Result<Option<Illegal>> {
    rules.check_with_validator(runner, &read_text(&case.input)?, &display::path(&case.input))
}
