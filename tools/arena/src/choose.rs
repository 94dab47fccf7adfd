//! The problems and solutions that a command's arguments mean.

use crate::view;
use anyhow::Result;
use project::select;
use project::workspace::{Problem, Solution};

/// For a command that works on one solution.
#[derive(clap::Args)]
pub struct One {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

impl One {
    pub fn solution(&self) -> Result<Solution> {
        Solution::named(&one(self.problem.as_deref())?, self.bin.as_deref())
    }
}

pub fn one(query: Option<&str>) -> Result<Problem> {
    let problem = select::one(query)?;
    select::doubt(query, &problem).inspect(|doubt| view::warn(doubt));
    Ok(problem)
}

pub fn several(query: Option<&str>) -> Result<Vec<Problem>> {
    let problems = select::several(query)?;
    select::doubt(query, &problems[0]).inspect(|doubt| view::warn(doubt));
    Ok(problems)
}

/// Among several problems, `--bin` picks those that have it.
pub fn solutions(query: Option<&str>, bin: Option<&str>) -> Result<Vec<Solution>> {
    let named: Vec<_> =
        several(query)?.iter().map(|problem| Solution::named(problem, bin)).collect();
    let is_any = named.iter().any(Result::is_ok);
    named.into_iter().filter(|solution| solution.is_ok() || !is_any).collect()
}
