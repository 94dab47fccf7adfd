//! What is done to a solution: `test`, `stress`, `bench`, `profile` and `bundle`.
//!
//! Each of the five has a `run` that returns a typed `Outcome`, and tells a callback of `Event`s
//! while it works. [`generate`] only makes an input, and [`side_by_side`] compares two solutions.
//! Nothing here prints.

pub mod bench;
pub mod bundle;
pub mod generate;
pub mod profile;
pub mod side_by_side;
pub mod stress;
pub mod test;

pub mod cases;
pub mod comparison;
mod constants;
mod helper_program;
pub mod input_rules;
mod judging;
mod outputs;
mod pool;
pub mod ruled_out;
pub mod shape_file;
mod spec_process;
pub mod supervisor;
pub mod validator;
