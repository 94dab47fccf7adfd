//! Decides whether an output is right, by comparing it or by running the problem's checker.

use crate::checker_build::CheckerBuild;
use crate::spec::Spec;
use problem::checker::{
    self, Call, CaseFiles, Decision, Ending, FeedbackFolder, JuryRole, Printed,
};
use problem::helper::CommandLine;
use problem::{Assurance, Error, cannot};
use spec_protocol::Outcome;
use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::process::Command;

impl<Case> Spec<Case> {
    /// An `Err` is [`Outcome::Wrong`], or [`Outcome::Broke`] if the checker itself is broken.
    pub(crate) fn judge_output(
        &self,
        input: &[u8],
        expected: &[u8],
        output: Vec<u8>,
    ) -> Result<Assurance, Outcome> {
        let Some(source) = &self.settings.checker else {
            return Assurance::by_comparison(&self.settings, expected, &output)
                .map_err(|_| Outcome::Wrong { output, message: String::new() });
        };
        let checker = self.checker_command(source).map_err(Outcome::Broke)?;
        let (decision, message) = self
            .run_checker(checker, input, expected, &output)
            .map_err(|error| Outcome::Broke(error.to_string()))?;
        let broke = |how: &dyn Display| Outcome::Broke(format!("the checker {how}\n{message}"));
        let assurance = match decision {
            Decision::Accepted => Assurance::of_accepted(&self.settings, expected, &output),
            Decision::Undecided => Assurance::Unchecked,
            Decision::Scored(score) if !score.is_failure() => Assurance::Scored,
            Decision::Rejected | Decision::Scored(_) => {
                return Err(Outcome::Wrong { output, message });
            }
            Decision::Failed(how) => return Err(broke(&how)),
            Decision::Mismatched(mismatch) => return Err(broke(&mismatch)),
        };
        if FeedbackFolder::inside(self.scratch.path()).take_next_pass().is_some() {
            return Err(Outcome::Broke(checker::NO_FURTHER_PASS.into()));
        }
        Ok(assurance)
    }

    fn checker_command(&self, source: &Path) -> Result<&CommandLine, String> {
        if let Some(given) = &self.given_checker {
            return Ok(given);
        }
        let build = self.checker_build.get_or_init(|| CheckerBuild::shared(source));
        build.command.as_ref().map_err(String::clone)
    }

    /// Returns what the checker decided, and its message.
    fn run_checker(
        &self,
        checker: &CommandLine,
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<(Decision, String), Error> {
        let Self { settings, scratch, .. } = self;
        let files = CaseFiles {
            input: &scratch.write("input", input)?,
            output: &scratch.write("output", output)?,
            answer: Some(&scratch.write("answer", expected)?),
        };
        let feedback = FeedbackFolder::inside(scratch.path());
        feedback.clear()?;
        let call = Call::new(settings, files, scratch.path())?;

        let mut command = Command::new(&checker.program);
        command
            .args(&checker.arguments)
            .args(call.arguments)
            .current_dir(scratch.working_folder()?);
        let limits = checker::limits(settings);
        let finished = scratch.run(&mut command, call.stdin.as_deref(), None, limits)?;
        let stdout = fs::read(&finished.stdout).map_err(cannot("read", &finished.stdout))?;
        let printed = Printed::new(&stdout, &finished.stderr);
        let ending = Ending { role: JuryRole::Checker, end: &finished.end, printed, feedback };
        Ok((ending.decision(settings.protocol), String::from_utf8_lossy(&ending.message()).into()))
    }
}
