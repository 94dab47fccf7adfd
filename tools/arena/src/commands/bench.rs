//! `bench`: looks for the input on which the bundled file is slowest, and times it against the limits.

use crate::choose::{self, Choice};
use crate::status::Status;
use crate::view::bench::BenchView;
use crate::view::{self, invocation};
use anyhow::{Result, ensure};
use checks::bench::{self, Options};
use std::ffi::OsString;
use std::time::Duration;
use workspace::{Error, Solution};

const SEARCH_SECONDS: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena bench a
  arena bench a --seconds 60
  arena bench a --bin main --bin editorial.cpp
  arena bench wall-breaking -- snake --save-baseline before

It times the usual worst cases, and then searches for a slower input. Inputs come from input.shape
and gen.*. A problem that has a spec gets only the spec's worst cases, unless a search is asked for.")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all that can be timed
    problem: Option<String>,
    /// Use src/bin/NAME.rs, or any .rs, .cpp or .py file. Give it twice to compare two; `main` is src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Make the inputs from input.shape, even if there is a spec or a generator
    #[arg(long, conflicts_with = "criterion")]
    shape: bool,
    /// How long to search for a slower input; 10 by default, and 0 for no search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=86_400))]
    seconds: Option<u64>,
    /// Start the search from the same inputs as an earlier run; by default each run is new
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For a spec, criterion's own filter and options. With any of these, criterion measures for longer and draws plots
    #[arg(last = true)]
    criterion: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = Options {
        prefers_shape: arguments.shape,
        wants_search: arguments.seconds.map_or(arguments.seed.is_some(), |seconds| seconds > 0),
        search_time: Duration::from_secs(arguments.seconds.unwrap_or(SEARCH_SECONDS)),
        seed: choose::seed(arguments.seed),
        criterion: &arguments.criterion,
    };
    let mut solutions =
        match choose::solutions_or_pair(arguments.problem.as_deref(), &arguments.bin)? {
            Choice::Each(solutions) => solutions,
            Choice::Pair(pair) => return Ok(Status::or_report(compare(&pair, &options))),
        };
    let asked_for = solutions.len();
    if asked_for > 1 {
        solutions.retain(|solution| bench::can_be_timed(&solution.problem, arguments.shape));
        ensure!(
            !solutions.is_empty(),
            "no problem has a shape or a spec; draft a shape with `{}`",
            invocation("add PROBLEM shape")
        );
    }
    if solutions.len() < asked_for {
        let left_out = view::count(asked_for - solutions.len(), "problem");
        view::note(format!("leaving out {left_out} with no shape or spec"));
    }
    Ok(Status::worst(solutions.iter().map(|solution| bench_one(solution, &options))))
}

fn bench_one(solution: &Solution, options: &Options) -> Result<Status, Error> {
    let view = BenchView::new(solution, options.seed);
    let outcome = bench::run(solution, options, &mut |event| view.show_event(&event))?;
    view.show_outcome(&outcome);
    Ok(Status::from(&outcome))
}

fn compare(pair: &[Solution; 2], options: &Options) -> Result<Status, Error> {
    if options.wants_search {
        view::note(
            "two solutions are compared without a search; it needs one --bin, and keeps what it finds",
        );
    }
    let progress = BenchView::new(&pair[0], options.seed);
    let outcome = bench::compare(pair, options, &mut |event| progress.show_event(&event))?;
    drop(progress);
    view::side_by_side::show(pair, &outcome, false)?;
    Ok(Status::of(!outcome.has_failed()))
}
