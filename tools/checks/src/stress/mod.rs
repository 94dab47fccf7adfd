//! `stress`: looks for an input that breaks a solution, makes it small, and saves it.
//!
//! The inputs come from a shape or a generator (`search`, then `shrink`), or from a spec
//! (`in_spec`). Whatever made a failing input, `blame` names the suspect, and `conclude` confirms
//! that and decides what is saved.

mod answers;
mod attempt;
mod blame;
mod conclude;
mod cross_check;
mod doubt;
mod growth;
mod in_spec;
mod outcome;
mod pipeline;
mod planner;
mod programs;
mod rejections;
mod search;
mod setup;
mod shrink;

pub use answers::Commonest;
pub use blame::{Cause, Failure, Suspect};
pub use cross_check::Mistake;
pub use doubt::InputDoubt;
pub use outcome::{Conclusion, Event, Outcome, SavedFailure, Tally, Weakness};
pub use pipeline::run;
pub use planner::Exhaustion;
pub use rejections::{Rejection, Rejections};
pub use setup::{Gap, Inputs, Options, Setup};
pub use shape::Reach;
