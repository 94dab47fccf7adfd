//! `stress`: finds an input that breaks a solution, shrinks it and saves it.

use crate::choose;
use crate::status::Status;
use crate::view::stress::StressView;
use crate::view::{self, invocation};
use anstream::println;
use checks::stress::{self, Options};
use std::path::PathBuf;
use std::time::Duration;
use workspace::{Error, Solution};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena stress a
  arena stress a --gen gen.py --brute slow.cpp
  arena stress a --bin theirs.cpp
  arena stress 1697 --seconds 60 --seed 42

Inputs come from gen.* or else input.shape; the truth from brute.*, a checker or an interactor.
A problem that has a spec uses that instead, unless --gen, --brute or --shape is given.
--bin also takes any .rs, .cpp or .py file. With no brute force, your own solution is then the truth.")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::OneSolution,
    /// A program that prints an input; its argument is a seed, unless `gen-args` is set
    #[arg(long = "gen", value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A slow solution that is plainly right
    #[arg(long, value_name = "FILE")]
    brute: Option<PathBuf>,
    /// Make the inputs from input.shape, even if there is a spec or a generator
    #[arg(long, conflicts_with = "generator")]
    shape: bool,
    /// How long to search
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// Replay an earlier run; by default each run is new
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let solution = arguments.choice.solution_or_file()?;
    let options = Options {
        generator: arguments.generator.clone(),
        brute: arguments.brute.clone(),
        prefers_shape: arguments.shape,
        seed: choose::seed(arguments.seed),
        time: Duration::from_secs(arguments.seconds),
    };
    let view = StressView::new(&solution, options.seed);
    let outcome = stress::run(&solution, &options, &mut |event| view.show_event(&event))?;
    view.show_outcome(&outcome);
    let status = Status::from(&outcome);
    if status == Status::Failed {
        println!("Replay with `{}`.", replay_command(&solution, &options));
    }
    Ok(status)
}

fn replay_command(solution: &Solution, options: &Options) -> String {
    let mut words = vec![format!("stress {}", solution.arguments())];
    for (flag, file) in [("--gen", &options.generator), ("--brute", &options.brute)] {
        if let Some(file) = file {
            words.push(format!("{flag} {}", view::shell_word(&view::path(file))));
        }
    }
    if options.prefers_shape {
        words.push("--shape".into());
    }
    words.push(format!("--seconds {} --seed {}", options.time.as_secs(), options.seed));
    invocation(words.join(" "))
}
