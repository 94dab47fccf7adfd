//! What a spec's process reports while it tries random cases.

use problem::PassCounts;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The stages that each random case goes through, named for the code that runs in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    Generator,
    Reference,
    Solution,
    Checker,
}

/// The current case of a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// How many cases have passed.
    pub passed: u64,
    /// How many of those are not sure to be right.
    #[serde(default, skip_serializing_if = "PassCounts::is_empty")]
    pub counts: PassCounts,
    /// The stage that is running, which is to blame if the case fails or the process dies.
    #[serde(rename = "part")]
    pub stage: Stage,
    pub input: String,
    /// The reference's output. It is empty until the reference has run.
    pub expected: String,
    /// Set when the case is over.
    pub outcome: Option<Outcome>,
}

/// How a case ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    /// The solution's output is wrong. If there is a checker, `message` is its explanation.
    Wrong {
        output: Vec<u8>,
        message: String,
    },
    /// The current stage panicked, or refused the input, with this message.
    Broke(String),
    /// The current stage had not ended after this long.
    Hung(Duration),
    /// The spec still has a `todo!()`.
    Unfinished,
    /// This line was written to stdout and not through `io`, so it cannot be compared.
    Printed(String),
}
