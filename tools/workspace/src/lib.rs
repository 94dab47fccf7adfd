//! A workspace of contest problems: where things are, and how they are changed and built.
//! Nothing here prints.

mod backups;
mod bare_inputs;
pub mod cargo;
pub mod display;
pub mod draft_heading;
mod error;
pub mod files;
pub mod helpers;
pub mod history;
mod layout;
pub mod leftovers;
pub mod lockfile;
pub mod manifest;
mod merge_conflict;
mod missing;
pub mod pages;
mod role;
mod runnable;
pub mod scores;
pub mod select;
pub mod settings;
pub mod setup;
mod solution;
pub mod spec;
pub mod template;
pub mod testdata;
pub mod watch;

pub use error::{CompileError, Error};
pub use layout::{PROBLEMS, Problem, Workspace, library_folder, target_folder};
pub use missing::Missing;
pub use runnable::Runnable;
pub use solution::Solution;
