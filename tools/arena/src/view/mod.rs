//! All that is printed. Results go to stdout and everything else to stderr. Text that we did not
//! write goes through [`visible`], so that it cannot control the terminal.

pub mod bench;
pub mod bundle;
pub mod profile;
pub mod side_by_side;
pub mod stress;
pub mod test;

pub mod advice;
mod bench_table;
pub mod cases;
pub mod changes;
mod coverage;
mod diff;
mod json;
pub mod list;
pub mod missing;
mod report;
mod scores;
mod terminal;
mod words;

pub use terminal::{
    Activity, DOUBTFUL, END_OF_INPUT, FAINT, GOOD, STRONG, error, note, print_raw, warn,
};
pub use words::{count, invocation};
pub use workspace::display::{path, shell_word, title, visible};
