//! Runs the real `arena` in scratch workspaces, with real compilers and processes.
//!
//! A test that needs more than Rust is marked as ignored; `--include-ignored` runs it.

#![cfg(target_os = "linux")]

mod bundling;
mod cases;
mod checkers;
mod importing;
mod limits;
mod problems;
mod scratch;
mod specs;
mod updating;
mod workspace;
