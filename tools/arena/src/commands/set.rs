//! `set`: changes one of a problem's settings.

use crate::choose;
use crate::status::Status;
use crate::view::{self, GOOD, advice};
use anstream::println;
use anyhow::Result;
use import::file_io;
use problem::Settings;
use workspace::settings;

#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  arena set a ignore-case
  arena set a float-tolerance 1e-6
  arena set a checker-args float_tolerance 1e-6
  arena set a gen-args -- {{seed}} -n 10
  arena set a tester-args -- -f {{input}}
  arena set --unset a many-answers

Keys: {}", problem::KEYS.map(|(key, _)| key).join(", ")))]
pub struct Arguments {
    /// The problem
    problem: String,
    /// The setting
    key: String,
    /// Its value, or the words of a list; none means true
    #[arg(allow_negative_numbers = true)]
    value: Vec<String>,
    /// Remove the setting
    #[arg(long, conflicts_with = "value")]
    unset: bool,
}

pub fn run(Arguments { problem, key, value, unset }: &Arguments) -> Result<Status> {
    let problem = choose::problem(Some(problem))?;
    let now = if !unset {
        format!("{key} = {}", settings::set(&problem, key, value)?)
    } else if settings::unset(&problem, key)? {
        format!("{key} is no longer set")
    } else {
        format!("{key} was not set")
    };
    println!("{GOOD}{}:{GOOD:#} {}", problem.name, view::title(&now));
    let Settings { files, checker, generator_arguments, .. } = problem.settings()?;
    if checker.is_some()
        && !unset
        && ["compare", "ignore-case", "float-tolerance", "many-answers"].contains(&&**key)
    {
        view::note("that has no effect while there is a checker");
    }
    if key == "gen-args" && !generator_arguments.has_seed() {
        view::note("without {seed} among them, the generator may print the same input every time");
    }
    if key.ends_with("-file") && !file_io::uses_files(&problem.solution(), &files) {
        println!("{}", advice::use_files(&files).join("\n"));
    }
    Ok(Status::AllWell)
}
