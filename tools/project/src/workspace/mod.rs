//! A workspace's layout, and what it holds of each problem.

pub mod history;
mod layout;
pub mod manifest;
pub mod settings;
mod solution;
pub mod testdata;
pub mod watch;

pub use layout::{PROBLEMS, Problem, Workspace, library_folder, target_folder};
pub use solution::Solution;
