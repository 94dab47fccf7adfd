//! Decides where the inputs of `bench` come from.

use crate::helper_program;
use crate::input_rules::{Illegal, InputRules};
use crate::shape_file::ShapeFile;
use anyhow::{Result, anyhow};
use judge::Runner;
use problem::Settings;
use std::path::PathBuf;
use workspace::helpers::Role;
use workspace::{CompileError, Error, Problem, Runnable, display};

#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Spec,
    Shape,
    Generator(PathBuf),
    SavedCases,
}

/// Whether the problem has anything to make worst cases from.
pub fn can_be_timed(problem: &Problem, prefers_shape: bool) -> bool {
    let has_generator = || !matches!(Role::Generator.find(problem), Ok(None));
    problem.shape().is_file() || !prefers_shape && (problem.spec().is_file() || has_generator())
}

/// The user's own generator, such as `gen.py`.
pub struct UserGenerator<'a> {
    pub file: PathBuf,
    program: Runnable,
    settings: &'a Settings,
    rules: &'a InputRules,
    /// The user's program knows better than a shape that was only guessed.
    is_held_to_shape: bool,
}

impl<'a> UserGenerator<'a> {
    /// `None` if the problem has none.
    pub fn build(
        problem: &Problem,
        settings: &'a Settings,
        rules: &'a InputRules,
    ) -> Result<Option<Self>> {
        let Some(file) = Role::Generator.find(problem)? else { return Ok(None) };
        let program =
            helper_program::build(problem, Role::Generator, &file).map_err(
                |error| match error {
                    Error::DoesNotCompile(CompileError(errors)) => anyhow!(errors),
                    Error::Setup(error) => error,
                },
            )?;
        let is_held_to_shape = !rules.shape.as_ref().is_some_and(ShapeFile::is_unedited_draft);
        Ok(Some(Self { file, program, settings, rules, is_held_to_shape }))
    }

    /// What an input is called.
    pub fn name(&self, seed: u64) -> String {
        format!("{} {seed}", self.file.file_name().unwrap_or_default().display())
    }

    /// Fails if the generator breaks.
    pub fn generate(&self, runner: &mut Runner, seed: u64) -> Result<Vec<u8>> {
        helper_program::generate_or_fail(&self.program, self.settings, runner, seed)
    }

    pub fn check(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Illegal>> {
        let origin = format!("an input of {}", display::path(&self.file));
        if self.is_held_to_shape {
            self.rules.check(runner, input, &origin)
        } else {
            self.rules.check_with_validator(runner, input, &origin)
        }
    }
}
