//! Runs a program under limits, compares its output and gives a verdict.
//!
//! [`Settings`] say how a problem is judged and [`find_cases`] finds what it is judged on.
//! A [`Judge`] then gives each case a [`Report`], through a [`Runner`] that measures processes.

mod cases;
mod dialogue;
mod judging;
mod jury;
mod os;
mod process;
mod pulse;
mod report;
mod runner;
mod settings;
mod stderr;
mod text;
mod transcript;
mod workshop;

pub use cases::{Case, Cases, OUTPUT_EXTENSIONS, find_cases, natural_order};
pub use judge_compare::{Comparison, Difference, Hint, Layout};
pub use judging::Judge;
pub use os::{HAS_STACK_IN_FILE, is_stdin_a_file, redirect_stdout, set_stack, set_stack_in_file};
pub use process::{End, Job, Limits, Run, Usage};
pub use report::{Doubt, Finding, Report, Score, Verdict};
pub use runner::{Runner, supervise};
pub use settings::{KEYS, Kind, MEMORY_LIMITS_MB, NamedFiles, Protocol, Settings, TIME_LIMITS_MS};
pub use text::{decode, read_text};
pub use transcript::{Speaker, Transcript, Utterance};
pub use workshop::{Library, Prepared, Workshop, prerequisites};

use std::io;
use std::path::{Path, PathBuf};

/// What kept a case from being judged. A solution's own failure is a [`Verdict`], not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A manifest does not hold valid settings.
    #[error("{}: {reason}", manifest.display())]
    Settings { manifest: PathBuf, reason: String },
    /// A file or a process could not be used.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
}

/// For `map_err`: says what was being done, and to what.
fn cannot(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.as_ref().to_owned(), cause }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    std::fs::read(path).map_err(cannot("read", path))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    std::fs::write(path, bytes).map_err(cannot("write", path))
}
