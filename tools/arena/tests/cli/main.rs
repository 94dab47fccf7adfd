//! Runs the real `arena` in scratch workspaces, with real compilers and processes.
//!
//! A test that needs more than Rust is marked as ignored; `--include-ignored` runs it.

#![cfg(target_os = "linux")]

mod bundling;
mod cases;
mod checkers;
mod dialogues;
mod extension;
mod freshness;
mod importing;
mod limits;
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
