//! `gen`: prints one small legal input, or the slowest that `bench` has found.

use crate::choose;
use crate::status::Status;
use crate::view::{self, Activity, FAINT, advice, invocation};
use anstream::eprintln;
use anyhow::Context;
use checks::generate;
use std::fs;
use workspace::Error;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena gen a
  arena gen a --seed 42 | arena run a
  arena gen a --worst > hack.txt

The input comes from gen.* or else input.shape. Nothing else goes to stdout.")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// Print the same input as an earlier run; by default each run is new
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the slowest input that `bench` has found
    #[arg(long, conflicts_with = "seed")]
    worst: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let problem = choose::problem(arguments.problem.as_deref())?;
    if arguments.worst {
        let bench = invocation(format!("bench {}", problem.alias));
        let input = fs::read(problem.slowest_input()).with_context(|| {
            format!("{} has no slowest input until `{bench}` has run", problem.name)
        })?;
        view::print_raw(&input)?;
        return Ok(Status::AllWell);
    }
    let seed = choose::seed(arguments.seed);
    let activity = Activity::show("Building");
    let generated = generate::run(&problem, seed)?;
    drop(activity);
    eprintln!("{FAINT}From {}, with --seed {seed}.{FAINT:#}", view::path(&generated.source));
    if generated.is_from_unedited_draft {
        view::warn(advice::unedited_draft(&problem));
    }
    view::print_raw(&generated.input)?;
    Ok(Status::AllWell)
}
