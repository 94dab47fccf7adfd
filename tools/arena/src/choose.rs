//! The problems, solutions and seeds that a command's arguments mean.

use crate::view;
use anyhow::{Result, bail};
use checks::cases::SavedCases;
use problem::Case;
use std::hash::{BuildHasher, RandomState};
use workspace::{Problem, Solution, select, testdata};

/// The arguments of a command that works on one solution.
#[derive(clap::Args)]
pub struct OneSolution {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

impl OneSolution {
    /// For a command that can run a file from anywhere.
    pub fn solution_or_file(&self) -> Result<Solution> {
        Solution::named_or_file(&problem(self.problem.as_deref())?, self.bin.as_deref())
    }

    pub fn solution(&self) -> Result<Solution> {
        Solution::named(&problem(self.problem.as_deref())?, self.bin.as_deref())
    }
}

pub fn problem(query: Option<&str>) -> Result<Problem> {
    let problem = select::one(query)?;
    warn_if_ambiguous(query, &problem);
    Ok(problem)
}

pub fn problems(query: Option<&str>) -> Result<Vec<Problem>> {
    let problems = select::several(query)?;
    warn_if_ambiguous(query, &problems[0]);
    Ok(problems)
}

pub fn solutions(query: Option<&str>, bin: Option<&str>) -> Result<Vec<Solution>> {
    solutions_of(&problems(query)?, bin)
}

/// Among several problems, `--bin` picks those that have it.
fn solutions_of(problems: &[Problem], bin: Option<&str>) -> Result<Vec<Solution>> {
    let mut named: Vec<_> = problems.iter().map(|problem| Solution::named(problem, bin)).collect();
    if named.iter().any(Result::is_ok) {
        named.retain(Result::is_ok);
    }
    named.into_iter().collect()
}

/// What one or two `--bin` arguments mean.
pub enum Choice {
    /// One solution of each problem.
    Each(Vec<Solution>),
    /// Two solutions of one problem, to be compared.
    Pair(Box<[Solution; 2]>),
}

impl Choice {
    pub fn solutions(&self) -> &[Solution] {
        match self {
            Self::Each(solutions) => solutions,
            Self::Pair(pair) => &**pair,
        }
    }
}

/// For one problem, a `--bin` may also be a file from anywhere.
pub fn solutions_or_pair(query: Option<&str>, bins: &[String]) -> Result<Choice> {
    let problems = problems(query)?;
    let named = |bin: &String| Solution::named_or_file(&problems[0], Some(bin));
    match (&problems[..], bins) {
        ([_], [bin]) => Ok(Choice::Each(vec![named(bin)?])),
        ([_], [first, second]) => Ok(Choice::Pair([named(first)?, named(second)?].into())),
        (_, []) => Ok(Choice::Each(solutions_of(&problems, None)?)),
        (_, [bin]) => Ok(Choice::Each(solutions_of(&problems, Some(bin))?)),
        (_, [_, _]) => bail!("to compare two solutions, name one problem"),
        _ => bail!("--bin can be given twice at most, to compare two solutions"),
    }
}

/// The case that `--case` names, or else the first sample.
pub fn case(problem: &Problem, name: Option<&str>) -> Result<Case> {
    let saved = SavedCases::of(problem)?;
    view::cases::print_warnings(problem, &saved);
    testdata::named_or_first(problem, &saved.cases, name)
}

/// The seed that `--seed` gives, or else a new one that is short enough to type.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
}

fn warn_if_ambiguous(query: Option<&str>, chosen: &Problem) {
    if let Some(warning) = select::ambiguity_warning(query, chosen) {
        view::warn(warning);
    }
}
