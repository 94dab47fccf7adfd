//! Gets the judge of a problem ready.

use anyhow::Result;
use judge::{Judge, Jury, Prepared};
use problem::Settings;
use problem::helper::CommandLine;
use std::ops::Deref;
use std::path::PathBuf;
use workspace::helpers::{self, Role};
use workspace::{Error, Problem, Runnable};

/// A [`Judge`] together with the checker, the interactor and the tester that it runs.
pub struct ProblemJudge {
    judge: Judge,
    checker: Option<CommandLine>,
    _programs: Vec<Runnable>,
}

impl ProblemJudge {
    pub fn new(problem: &Problem, settings: &Settings) -> Result<Self> {
        let mut programs = Vec::new();
        let mut prepare = |role, source: &Option<PathBuf>| -> Result<Option<Prepared>> {
            let Some(source) = source else { return Ok(None) };
            match helpers::build(problem, role, source) {
                Ok(program) => {
                    programs.push(program.clone());
                    Ok(Some(Ok(program.command)))
                }
                // That stops nothing here. Each case that needs the program is given `FAIL`.
                Err(Error::DoesNotCompile(error)) => Ok(Some(Err(error.without_colors().into()))),
                Err(Error::Setup(error)) => Err(error),
            }
        };
        let jury = Jury {
            checker: prepare(Role::Checker, &settings.checker)?,
            interactor: prepare(Role::Interactor, &settings.interactor)?,
            tester: prepare(Role::Tester, &settings.tester)?,
        };
        let checker = jury.checker.clone().and_then(Result::ok);
        Ok(Self { judge: Judge::new(settings, jury), checker, _programs: programs })
    }

    /// For inputs that have no known answer: see [`Judge::with_output_as_answer`].
    pub fn with_output_as_answer(self) -> Self {
        Self { judge: self.judge.with_output_as_answer(), ..self }
    }

    pub fn checker(&self) -> Option<&CommandLine> {
        self.checker.as_ref()
    }
}

impl Deref for ProblemJudge {
    type Target = Judge;

    fn deref(&self) -> &Judge {
        &self.judge
    }
}
