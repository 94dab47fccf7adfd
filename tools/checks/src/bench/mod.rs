//! `bench`: looks for the input on which the bundled file is slowest, and times it against the limits.
//!
//! `pipeline` has the steps in order. First `table` times the usual `worst_cases`. Then the `workers`
//! of the `search` try many recipes at small sizes, and move the slowest up a `ladder` of sizes. `winner` confirms
//! and simplifies the best of them, `growth` measures how its time grows, and `kept` stores it.

mod change;
mod growth;
mod history;
mod kept;
mod ladder;
mod outcome;
mod pipeline;
mod search;
mod sources;
mod table;
mod timer;
mod trials;
mod winner;
mod workers;
mod worst_cases;

pub use change::Change;
pub use growth::Growth;
pub use outcome::{Event, Outcome, Row, Slowest, Table, Tally};
pub use pipeline::{Options, compare, run};
pub use sources::{Source, can_be_timed};
