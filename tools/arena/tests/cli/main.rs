//! Runs the real `arena` in scratch workspaces, with real compilers and processes.
//!
//! A test that needs more than Rust is marked as ignored; `--include-ignored` runs it.

mod bundling;
mod cases;
mod checkers;
mod dialogues;
mod extension;
mod forked_python;
mod freshness;
mod git;
mod helper_builds;
mod helper_habits;
mod hidden_bugs;
mod importing;
mod legal_inputs;
mod limits;
mod manual;
mod mistakes;
mod problems;
mod profiling;
mod round;
mod scores;
mod scratch;
mod searching;
mod settings;
mod side_by_side;
mod solutions;
mod specs;
mod stressing;
mod testers;
mod updating;
mod validators;
mod workspace;
