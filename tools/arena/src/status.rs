//! The exit status.

use crate::view;
use anyhow::Result;
use project::cargo::CompileError;

/// Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    AllWell = 0,
    /// Something that was judged has failed.
    Failed = 1,
    /// Wrong usage or set-up.
    Misuse = 2,
}

impl Status {
    pub fn of(passed: bool) -> Self {
        if passed { Self::AllWell } else { Self::Failed }
    }

    /// Prints an error. Code that does not build has failed; any other error is of the set-up.
    pub fn or_report(result: Result<Self>) -> Self {
        result.unwrap_or_else(|error| {
            if let Some(CompileError(errors)) = error.downcast_ref() {
                anstream::eprint!("{errors}");
                return Self::Failed;
            }
            view::error(format!("{error:#}"));
            let is_of_code = error.downcast_ref().is_some_and(|it: &bundler::Error| !it.is_usage());
            if is_of_code { Self::Failed } else { Self::Misuse }
        })
    }

    /// Goes on to the next result even after an error.
    pub fn worst(results: impl IntoIterator<Item = Result<Self>>) -> Self {
        results.into_iter().map(Self::or_report).max().unwrap_or(Self::AllWell)
    }
}
