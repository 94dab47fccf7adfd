//! A problem's saved cases, and what is amiss in their folder.

use anyhow::Result;
use problem::{Case, Cases, Comparison, read_text};
use std::path::{Path, PathBuf};
use workspace::{Problem, testdata};

/// The cases that `stress` saves are called `stress-1`, `stress-2` and so on.
pub(crate) const SAVED_AS: &str = "stress";

pub struct SavedCases {
    pub cases: Vec<Case>,
    /// The files that are part of no case.
    pub unused: Vec<PathBuf>,
    pub disagreements: Vec<Disagreement>,
}

/// Two files that could each be a case's expected output, and that differ.
pub struct Disagreement {
    pub used: PathBuf,
    pub ignored: PathBuf,
}

impl SavedCases {
    pub fn of(problem: &Problem) -> Result<Self> {
        let Cases { cases, unused } = testdata::find(problem)?;
        let mut disagreements: Vec<_> = cases.iter().filter_map(disagreement).collect();
        // In an ICPC package, the `.ans` and the `.out` are meant to differ.
        if !disagreements.is_empty() && problem.settings().is_ok_and(|it| it.has_output_validator())
        {
            disagreements.clear();
        }
        Ok(Self { cases, unused, disagreements })
    }
}

pub(crate) fn is_saved_by_stress(case: &Case) -> bool {
    let number = case.name.strip_prefix(SAVED_AS).and_then(|rest| rest.strip_prefix('-'));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

fn disagreement(case: &Case) -> Option<Disagreement> {
    let used = case.expected.as_ref()?;
    let ignored = case.other_expected.as_ref()?;
    let text = |file: &Path| read_text(file).ok();
    Comparison::default().difference(&text(used)?, &text(ignored)?)?;
    Some(Disagreement { used: used.clone(), ignored: ignored.clone() })
}
