//! `bench`: the bundled file on each worst case, against the limits.

mod results;
mod shape;
mod spec;

use crate::choose;
use crate::status::Status;
use crate::view::{self, Activity, invocation};
use anyhow::{Result, ensure};
use judge::Judge;
use project::rehearsal::Rehearsal;
use project::workspace::Solution;
use std::ffi::OsString;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena bench a
  arena bench wall-breaking -- snake --save-baseline before

The worst cases are a spec's if the problem has one, and else are made from input.shape.")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all that can be timed
    problem: Option<String>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Make the worst cases from input.shape, even if there is a spec
    #[arg(long, conflicts_with = "criterion")]
    shape: bool,
    /// For a spec, criterion's own filter and options. With any, it takes its time and draws its plots
    #[arg(last = true)]
    criterion: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut solutions = choose::solutions(arguments.problem.as_deref(), arguments.bin.as_deref())?;
    let has_spec = |solution: &Solution| !arguments.shape && solution.problem.spec().is_file();
    if let all @ 2.. = solutions.len() {
        solutions.retain(|solution| has_spec(solution) || solution.problem.shape().is_file());
        ensure!(
            !solutions.is_empty(),
            "no problem has a shape or a spec; draft a shape with `{}`",
            invocation("add PROBLEM shape")
        );
        if solutions.len() < all {
            view::note(format!(
                "leaving out {} with no shape or spec",
                view::count(all - solutions.len(), "problem")
            ));
        }
    }
    let bench = |solution| {
        if has_spec(solution) {
            spec::run(solution, &arguments.criterion)
        } else {
            shape::run(solution)
        }
    };
    Ok(Status::worst(solutions.iter().map(bench)))
}

fn prepare(solution: &Solution, judge: Judge) -> Result<Rehearsal> {
    let shown = Activity::show("Bundling");
    let rehearsal = Rehearsal::prepare(solution, judge)?;
    drop(shown);
    if let Err(why) = &rehearsal.bundle {
        view::warn(format!(
            "it cannot be bundled, so it is timed with overflow checks on: {why:#}"
        ));
    }
    Ok(rehearsal)
}
