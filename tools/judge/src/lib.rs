//! Runs a program under limits, compares its output and gives a verdict.
//!
//! A [`Judge`] gives each case a [`Report`], through a [`Runner`] that measures processes.

mod activity;
mod dialogue;
mod files;
mod hint;
mod job;
mod judging;
mod jury;
mod os;
mod process;
mod recorder;
mod report;
mod runner;
mod stand_in;
mod stderr;
mod supervisor;
mod tester;
mod transcript;

pub use hint::Hint;
pub use job::{Job, Run, Usage};
pub use judge_compare::{Comparison, Difference, Layout};
pub use judging::Judge;
pub use jury::{Jury, Prepared};
pub use os::{HAS_STACK_IN_FILE, is_stdin_a_file, set_stack, set_stack_in_file};
pub use problem::End;
pub use problem::checker::Score;
pub use report::{Doubt, Finding, Report, Verdict};
pub use runner::Runner;
pub use stand_in::stand_in_if_asked;
pub use supervisor::supervise;
pub use transcript::{Speaker, Transcript, Utterance};
