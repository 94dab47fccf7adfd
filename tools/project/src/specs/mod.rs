//! A problem's typed spec: adding one, and running it as a process.

mod process;
mod wiring;
mod worst;

pub use process::{Searched, SpecProcess, survey};
pub use wiring::{add, settings_of};
pub use worst::rehearse;
