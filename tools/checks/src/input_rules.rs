//! Whether an input is legal: it must fit the problem's shape, and its validator must accept it.

use crate::shape_file::ShapeFile;
use crate::validator::{Validation, Validator};
use anyhow::{Result, bail};
use judge::Runner;
use problem::Settings;
use std::fmt;
use workspace::{Error, Problem, display};

/// A problem may have either part, both or neither. Threads may share this, each with its runner.
#[derive(Default)]
pub struct InputRules {
    pub shape: Option<ShapeFile>,
    pub validator: Option<Validator>,
}

/// Why an input is not legal. Each message names the input and the rule's file.
#[derive(Clone, Debug)]
pub enum Illegal {
    DoesNotFit(String),
    Rejected(String),
}

impl InputRules {
    /// Reads the shape, and builds the validator.
    pub fn load(problem: &Problem, settings: &Settings) -> Result<Self, Error> {
        let shape = ShapeFile::load(problem)?;
        Ok(Self { shape, validator: Validator::build(problem, settings)? })
    }

    /// `None` if the input is legal. Fails if the validator crashes or hangs. `origin` is what a
    /// message calls the input.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &[u8],
        origin: &str,
    ) -> Result<Option<Illegal>> {
        match self.check_shape(input, origin) {
            None => self.check_with_validator(runner, input, origin),
            misfit => Ok(misfit),
        }
    }

    /// The first half of [`Self::check`].
    pub fn check_shape(&self, input: &[u8], origin: &str) -> Option<Illegal> {
        let misfit = self.shape.as_ref()?.check(input, origin).err()?;
        Some(Illegal::DoesNotFit(misfit.to_string()))
    }

    /// The second half of [`Self::check`], which is enough for an input that the shape has made.
    pub fn check_with_validator(
        &self,
        runner: &mut Runner,
        input: &[u8],
        origin: &str,
    ) -> Result<Option<Illegal>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let file = display::path(&validator.file);
        match validator.validate(runner, input)? {
            Validation::Accepted => Ok(None),
            Validation::Rejected(message) => {
                let message = message.replace('\n', "\n  ");
                Ok(Some(Illegal::Rejected(format!("{file} rejects {origin}:\n  {message}"))))
            }
            Validation::Broke(run) => bail!(
                "the validator {file} is broken: on {origin}, it {}\n{}",
                run.end,
                String::from_utf8_lossy(&run.stderr).trim()
            ),
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::DoesNotFit(message) | Self::Rejected(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Illegal {}
