//! Runs the real `arena` in scratch workspaces, with real compilers and processes.

#![cfg(target_os = "linux")]

mod bundling;
mod cases;
mod checkers;
mod importing;
mod limits;
mod problems;
mod scratch;
mod specs;
