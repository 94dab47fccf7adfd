//! What a spec's benchmark reports.

use crate::question::Timing;
use problem::Case;
use serde::{Deserialize, Serialize};

/// What a benchmark found out about a spec.
#[derive(Debug, Serialize, Deserialize)]
pub enum Survey {
    Cases(Vec<WorstCase>),
    /// The spec still has a `todo!()`.
    Unfinished,
    /// The code that makes the cases panicked with this message.
    Broke(String),
}

impl Survey {
    /// The name of the survey's journal, in the folder that the request names.
    pub const FILE: &str = "survey.json";
}

/// A worst case, saved as files.
#[derive(Debug, Serialize, Deserialize)]
pub struct WorstCase {
    /// The case has an expected output only if the reference finished.
    pub case: Case,
    pub solution: Timing,
    pub reference: Timing,
}
