//! Runs the real `arena` in scratch workspaces, with real compilers and processes.
//!
//! A test that needs more than Rust is marked as ignored; `--include-ignored` runs it.

mod bundling;
mod cases;
mod checkers;
mod dialogues;
mod extension;
mod freshness;
mod importing;
mod limits;
mod manual;
mod mistakes;
mod problems;
mod round;
mod scratch;
mod settings;
mod solutions;
mod specs;
mod stressing;
mod updating;
mod workspace;
