//! The errors that one of arena's commands can mend.

use std::path::PathBuf;

/// Something that is needed and is not there. The command line adds the command that supplies it.
/// Where a problem is meant, `alias` is what the user called it.
#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[error("found no folder with both Cargo.toml and crates/problems/ at or above {}", .0.display())]
    Workspace(PathBuf),
    #[error("there are no problems")]
    Problems,
    /// With `has_bare_inputs`, there are inputs that would be cases if they needed no answers.
    #[error("{name} has no cases")]
    Cases { name: String, alias: String, testdata: PathBuf, has_bare_inputs: bool },
    #[error("{name} has no input to profile")]
    InputToProfile { name: String, alias: String },
    #[error("{name} is interactive, and needs an interactor")]
    Interactor { name: String, alias: String },
    /// `empty_file` is the problem's `input.shape`, if that is there but describes nothing.
    #[error("{name} has no shape to make inputs from")]
    Shape { name: String, alias: String, empty_file: Option<PathBuf> },
    /// The starters of `add` know no other protocol.
    #[error("a new {role} follows testlib's protocol")]
    TestlibProtocol { role: &'static str, alias: String },
    #[error("a template is missing")]
    Template,
    #[error("Cargo cannot start:\n{cargo_says}\nA library of arena's is not here")]
    Library { cargo_says: String },
    #[error("this workspace's testkit is too old for that")]
    NewerTestkit,
}
