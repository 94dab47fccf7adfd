//! `bundle`: builds the file for a judge, proves it, and decides whether it is handed over.

mod proof;
mod submission;
mod toolchain;

pub use proof::{CaseResults, Event, Fault, Outcome, Proof, run};
pub use submission::{BuiltBundle, Options, Size, SizeUnit, Submission};
pub use toolchain::RustcVersion;
