//! Has Cargo build things, and reads what it says about them.

mod build;
mod command;
mod freshness;
mod libraries;
mod messages;

pub use build::{Build, Program, Target, build_solution, build_solutions, build_target, check};
pub use command::refresh_lock;
pub(crate) use command::refusal;
pub use messages::CompileError;
