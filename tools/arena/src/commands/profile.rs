//! `profile`: shows the lines of a solution that take the time.

use crate::choose;
use crate::status::Status;
use crate::view::{self, Activity};
use checks::cases::SavedCases;
use checks::profile::{self, Input};
use workspace::Error;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena profile 1697
  arena profile 1697 --case big.in --bin textbook

It needs Linux and perf. A run is stopped at twice the time limit, and reported all the same.")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::OneSolution,
    /// The case or input file; by default the slowest input that `bench` has found
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let solution = arguments.choice.solution()?;
    let problem = &solution.problem;
    let saved = SavedCases::of(problem)?;
    view::cases::print_warnings(problem, &saved);
    let input = Input::choose(problem, &saved.cases, arguments.case.as_deref())?;

    let activity = Activity::show("Looking for perf");
    let outcome = profile::run(&solution, &input.case, &mut |event| {
        view::profile::show_event(&event, &activity);
    })?;
    drop(activity);
    view::profile::show_outcome(&solution, &input, &outcome);
    Ok(Status::from(&outcome))
}
