//! `stress`: finds an input that breaks a solution, shrinks it and saves it.

mod programs;
mod spec;

use crate::choose;
use crate::status::Status;
use crate::view::{self, BAD, invocation};
use anstream::println;
use anyhow::Result;
use project::stress::{Choices, Mistake};
use project::workspace::Solution;
use project::workspace::testdata::Saved;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const LINES_SHOWN: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena stress a
  arena stress a --gen gen.py --brute slow.cpp
  arena stress 1697 --seconds 60 --seed 42

Inputs come from gen.* or else input.shape; the truth from brute.*, a checker or an interactor.
A problem that has a spec uses that instead, unless --gen, --brute or --shape is given.")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::One,
    /// A program that prints an input; its one argument is a seed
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

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { generator, brute, shape, seconds, .. } = arguments;
    let solution = arguments.choice.solution()?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let named = [("gen", generator), ("brute", brute)].into_iter().filter_map(|(flag, file)| {
        Some(format!(" --{flag} {}", view::shell_word(&view::path(file.as_ref()?))))
    });
    let flags: String = named.chain(shape.then(|| " --shape".into())).collect();
    let time = Duration::from_secs(*seconds);
    let status = if flags.is_empty() && solution.problem.spec().is_file() {
        spec::run(&solution, seed, time)?
    } else {
        let choices =
            Choices { generator: generator.clone(), brute: brute.clone(), is_by_shape: *shape };
        programs::run(&solution, choices, seed, time)?
    };
    if status == Status::Failed {
        let again =
            format!("stress {}{flags} --seconds {seconds} --seed {seed}", solution.arguments());
        println!("Replay with `{}`.", invocation(again));
    }
    Ok(status)
}

fn print_saved(solution: &Solution, saved: &Saved) {
    let file = view::path(&solution.problem.testdata.join(format!("{}.in", saved.name)));
    let what = if saved.is_new { "Saved as" } else { "Already saved as" };
    println!(
        "{what} {file}, which `{}` judges.",
        invocation(format!("test {}", solution.arguments()))
    );
}

fn print_mistake(who: &str, Mistake { case, input, expected, output }: &Mistake) {
    println!("{BAD}The {who} gave a wrong answer{BAD:#} to {}.", view::path(&case.input));
    for (heading, text) in [("input", input), ("expected", expected), ("actual", output)] {
        print_indented(&view::diff::excerpt(heading, text, LINES_SHOWN));
    }
}

fn print_indented(lines: &[String]) {
    for line in lines {
        println!("  {line}");
    }
}
