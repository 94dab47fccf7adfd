//! The protocols of checkers, interactors and testers: how one is called, and what its answer means.
//!
//! No program is started here, so the judge and a spec can each run one in their own way.

mod decision;
mod feedback;
mod printed;

pub use self::decision::{Decision, Ending, JuryRole, Mismatch, Score};
pub use self::feedback::FeedbackFolder;
pub use self::printed::Printed;
use crate::error::{Error, cannot};
use crate::helper::MEMORY_MB;
use crate::limits::Limits;
use crate::settings::{Protocol, Settings};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A checker gets at least this long, however short the problem's time limit is.
const MIN_TIME_LIMIT: Duration = Duration::from_secs(5);

/// The message for a validator that asks for another pass where the solution cannot be run again.
pub const NO_FURTHER_PASS: &str =
    "the validator asks for another pass, which is not supported for an output alone";

/// What a problem's checker may use.
pub fn limits(settings: &Settings) -> Limits {
    let limits = Limits::new(MIN_TIME_LIMIT.max(settings.limits.cpu), MEMORY_MB);
    Limits { wall: limits.cpu + settings.limits.wall, ..limits }
}

/// The files of one case that a checker or an interactor is given.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    /// A checker reads the solution's output from this file. An interactor may write to it.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

/// How a checker or an interactor is called for one case.
pub struct Call {
    pub arguments: Vec<OsString>,
    /// The file that a checker gets on stdin, if any.
    pub stdin: Option<PathBuf>,
}

impl Call {
    /// `scratch` is a folder for temporary files. The [`FeedbackFolder`] is inside it.
    pub fn new(settings: &Settings, files: CaseFiles, scratch: &Path) -> Result<Self, Error> {
        let answer_or_empty = || -> Result<OsString, Error> {
            let empty = scratch.join("empty");
            if files.answer.is_none() {
                fs::write(&empty, "").map_err(cannot("write", &empty))?;
            }
            Ok(files.answer.unwrap_or(&empty).into())
        };
        let mut call = Self { arguments: vec![files.input.into()], stdin: None };
        match settings.protocol.unwrap_or_default() {
            Protocol::Testlib => {
                call.arguments.push(files.output.into());
                call.arguments.extend(files.answer.map(Into::into));
            }
            Protocol::Icpc => {
                call.arguments.push(answer_or_empty()?);
                call.arguments.push(FeedbackFolder::inside(scratch).0.into());
                call.stdin = Some(files.output.into());
            }
            Protocol::Cms => call.arguments.extend([answer_or_empty()?, files.output.into()]),
            Protocol::Ahc => call.arguments.push(files.output.into()),
        }
        call.arguments.extend(settings.checker_arguments.iter().map(OsString::from));
        Ok(call)
    }
}
