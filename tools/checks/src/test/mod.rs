//! `test`: judges solutions on their saved cases, and finds the failing test within a case.
//!
//! `round` builds the solutions and picks their cases, and `case_run` judges one solution on them.
//! `scoreboard` holds its scores against the best and the last ones.

mod case_run;
mod caveat;
mod failing_test;
mod outcome;
mod round;
mod schedule;
mod scoreboard;
mod tally;

pub use caveat::Caveat;
pub use failing_test::{Alone, FailingTest, Outputs};
pub use outcome::{Details, Event, JudgedCase, Options, Outcome, ProblemOutcome, Subtask};
pub(crate) use round::chosen_cases;
pub use round::run;
pub(crate) use schedule::{Schedule, Task};
pub use scoreboard::{CaseScore, ScoreSummary};
pub use tally::Tally;
