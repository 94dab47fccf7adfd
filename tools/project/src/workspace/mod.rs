//! A workspace's layout, and what it holds of each problem.

pub mod history;
mod layout;
pub mod manifest;
pub mod testdata;
pub mod watch;

pub use layout::{PROBLEMS, Problem, Workspace, target_folder};
