//! Has Cargo build a problem's programs, and explains what goes wrong.

mod check;
mod command;
mod diagnostics;
mod helper;
mod profiled;
mod program;
mod refusal;
mod solutions;
mod targets;

pub use builder::Sources;
pub(crate) use check::compile_errors;
pub use command::refresh_lock;
pub(crate) use helper::build_helper;
pub use profiled::{ProfiledSolution, build_for_profiler};
pub use program::Program;
pub use refusal::refusal;
pub use solutions::{Build, BuiltSolution, build_solution, build_solutions};
pub use targets::{Target, build_target};
