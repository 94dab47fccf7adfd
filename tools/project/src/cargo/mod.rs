//! Has Cargo build things, and reads what it says about them.

mod build;
mod command;

pub use build::{Build, CompileError, Target, build_solution, build_solutions, build_target};
pub use command::refresh_lock;
pub(crate) use command::refusal;
