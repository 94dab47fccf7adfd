//! The jury's programs: a problem's checker, its interactor and its tester.

use crate::job::{Job, Run};
use crate::report::{Doubt, Finding};
use problem::checker::{
    self, Call, CaseFiles, Decision, Ending, FeedbackFolder, JuryRole, Printed,
};
use problem::helper::CommandLine;
use problem::{Error, Settings};
use std::path::Path;

/// A program that is ready to run, or else the compiler's message.
pub type Prepared = Result<CommandLine, Vec<u8>>;

/// The programs that a problem's settings name.
pub struct Jury {
    pub checker: Option<Prepared>,
    pub interactor: Option<Prepared>,
    pub tester: Option<Prepared>,
}

pub(crate) struct JuryProgram {
    pub role: JuryRole,
    pub program: Prepared,
}

impl JuryProgram {
    /// The job that calls the program for one case. If it did not compile, the finding says so.
    pub fn job(
        &self,
        settings: &Settings,
        files: CaseFiles,
        scratch: &Path,
    ) -> Result<Result<Job, Finding>, Error> {
        let command = match self.program.clone() {
            Ok(command) => command,
            Err(message) => return Ok(Err(self.failure("does not compile", message))),
        };
        let mut limits = checker::limits(settings);
        if self.role != JuryRole::Checker {
            // It must outlast a solution that takes all of its own time.
            limits.cpu = limits.wall;
        }
        let call = match self.role {
            JuryRole::Checker | JuryRole::Interactor => Call::new(settings, files, scratch)?,
            JuryRole::Tester => {
                let arguments = settings.tester_arguments.for_input(files.input);
                let arguments = arguments.into_iter().map(Into::into).collect();
                Call { arguments, stdin: Some(files.input.into()) }
            }
        };
        let mut job = Job::of(command, limits);
        job.arguments.extend(call.arguments);
        job.stdin = call.stdin.map(Into::into);
        Ok(Ok(job))
    }

    /// What the program decided in this run.
    pub fn finding(
        &self,
        settings: &Settings,
        run: &Run,
        stdout: &[u8],
        scratch: &Path,
    ) -> Finding {
        let ending = Ending {
            role: self.role,
            end: &run.end,
            printed: Printed::new(stdout, &run.stderr),
            feedback: FeedbackFolder::inside(scratch),
        };
        let message = ending.message();
        match ending.decision(settings.protocol) {
            Decision::Accepted => Finding::Accepted,
            Decision::Rejected => Finding::Rejected { message },
            Decision::Scored(score) => Finding::Scored { score, message },
            Decision::Undecided => Finding::Unchecked(Doubt::NoVerdict { message }),
            Decision::Failed(how) => self.failure(&how, message),
            Decision::Mismatched(mismatch) => {
                Finding::JuryMismatched { role: self.role, mismatch, message }
            }
        }
    }

    pub fn failure(&self, how: &str, message: Vec<u8>) -> Finding {
        Finding::JuryFailed { how: format!("the {} {how}", self.role), message }
    }
}
