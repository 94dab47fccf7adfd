//! What a helper program is for.

use crate::display;
use crate::layout::Problem;
use anyhow::{Result, bail};
use problem::helper::Language;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
    Tester,
    Brute,
    Generator,
    Validator,
    /// A solution that is no part of the problem's crate, such as the editorial's.
    Solution,
}

impl Role {
    /// The name of its file without the extension, and of its setting or its flag.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Tester => "tester",
            Self::Solution => "solution",
            Self::Brute => "brute",
            Self::Generator => "gen",
            Self::Validator => "validator",
        }
    }

    /// Whether a setting names its file. If not, the file is found by its name alone.
    pub fn has_setting(self) -> bool {
        matches!(self, Self::Checker | Self::Interactor | Self::Tester | Self::Validator)
    }

    /// Whether it judges a solution, and so follows the problem's `protocol`.
    pub fn is_jury(self) -> bool {
        matches!(self, Self::Checker | Self::Interactor | Self::Tester)
    }

    /// Whether it may use the solution's dependencies and edition, or else only `fastio`.
    pub(crate) fn uses_solutions_libraries(self) -> bool {
        !self.is_jury()
    }

    /// A brute force that overflows must not pass for the truth. Any other helper may have been
    /// written for a judge, and may count on wrapping.
    pub(crate) fn must_not_overflow(self) -> bool {
        self == Self::Brute
    }

    /// Where the program that has this role is built, in any language.
    pub(crate) fn build_folder(self, problem: &Problem) -> PathBuf {
        problem.cache().join("helpers").join(self.name())
    }

    /// Where `add` writes it.
    pub(crate) fn usual_file(self, problem: &Problem, language: Language) -> PathBuf {
        problem.folder.join(self.name()).with_extension(language.extension())
    }

    /// The problem's file of the usual name, such as `brute.py`, in whichever language.
    pub fn find(self, problem: &Problem) -> Result<Option<PathBuf>> {
        let files = Language::ALL.map(|language| self.usual_file(problem, language));
        let mut existing = files.into_iter().filter(|file| file.exists());
        match (existing.next(), existing.next()) {
            (Some(one), Some(other)) => bail!(
                "there are both {} and {}; pick one with --{}, or delete the other",
                display::path(&one),
                display::path(&other),
                self.name()
            ),
            (only, _) => Ok(only),
        }
    }
}
