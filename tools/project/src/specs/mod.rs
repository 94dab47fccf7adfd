//! A problem's typed spec: adding one, and running it as a process.

mod process;
mod rehearsal;
mod wiring;

pub use process::{Searched, SpecProcess, survey};
pub use rehearsal::Rehearsal;
pub use wiring::{add, settings_of};
