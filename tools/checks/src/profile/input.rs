//! Chooses the input to profile.

use anyhow::Result;
use problem::Case;
use workspace::{Missing, Problem, testdata};

pub struct Input {
    pub case: Case,
    pub origin: Origin,
}

/// Why an input was chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// `--case` names it.
    Named,
    /// `bench` has kept it.
    Slowest,
    /// `bench` has kept none, and this is the largest saved case.
    LargestCase,
}

impl Input {
    /// `saved` are the problem's cases, and `name` is the value of `--case`.
    pub fn choose(problem: &Problem, saved: &[Case], name: Option<&str>) -> Result<Self> {
        if let Some(name) = name {
            let case = testdata::named(problem, saved, name)?;
            return Ok(Self { case, origin: Origin::Named });
        }
        let slowest = problem.slowest_input();
        if slowest.is_file() {
            return Ok(Self { case: testdata::case_of_file(&slowest), origin: Origin::Slowest });
        }
        let size = |case: &&Case| case.input.metadata().map_or(0, |file| file.len());
        let largest = saved.iter().max_by_key(size).ok_or_else(|| Missing::InputToProfile {
            name: problem.name.clone(),
            alias: problem.alias.clone(),
        })?;
        Ok(Self { case: largest.clone(), origin: Origin::LargestCase })
    }
}
