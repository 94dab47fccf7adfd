//! `profile`: finds the lines of the user's own code that take the time.
//!
//! `perf` records call stacks while the judge runs the solution, `line_table` turns their addresses
//! into lines, and `shares` gives each sample to the innermost line that the user wrote.

mod elf;
mod input;
mod line_table;
mod outcome;
mod perf;
mod pipeline;
mod samples;
mod shares;

pub use input::{Input, Origin};
pub use line_table::Place;
pub use outcome::{Event, HotLine, Outcome, Profile, Shares, Unavailable};
pub use pipeline::run;
