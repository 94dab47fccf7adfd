//! How a process that runs a problem's spec and the program that started it talk to each other.
//!
//! The process gets a [`Request`] in an environment variable. It replies in [`Journal`] files,
//! which can still be read after it has hung or overflowed its stack.
//!
//! A workspace keeps the `testkit` that it was given, so arena may talk to an older or a newer one.
//! For that reason a name in the JSON never changes, and a new field must have a default.

mod journal;
mod progress;
mod question;
mod request;
mod survey;

pub use journal::Journal;
pub use progress::{Outcome, Progress, Stage};
pub use question::{NoAnswer, Question, Timing};
pub use request::{Request, Search, TEST};
pub use survey::{Survey, WorstCase};
