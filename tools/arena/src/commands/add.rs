//! `add`: gives a problem a program of its own, or a shape, to edit.

use crate::choose;
use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use project::parts::{self, Added, Language, Part};
use project::workspace::Problem;
use project::{files, shapes};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena add b shape\n  arena add c checker\n  arena add d interactor --lang py"
)]
pub struct Arguments {
    /// The problem
    problem: String,
    /// What to add
    part: Wanted,
    /// The program's language; by default Rust
    #[arg(long)]
    lang: Option<Extension>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Wanted {
    /// Says whether an output is right
    Checker,
    /// Plays the judge's side of a dialogue
    Interactor,
    /// A slow solution that is plainly right, for stress
    Brute,
    /// Prints a random input, for stress
    Gen,
    /// What a legal input looks like, drafted from the cases
    Shape,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Extension {
    Rs,
    Cpp,
    Py,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = choose::one(Some(&arguments.problem))?;
    let language = arguments.lang.map(|extension| match extension {
        Extension::Rs => Language::Rust,
        Extension::Cpp => Language::Cpp,
        Extension::Py => Language::Python,
    });
    let (part, task) = match arguments.part {
        Wanted::Checker => (Part::Checker, "Give it the statement's conditions"),
        Wanted::Interactor => (
            Part::Interactor,
            "Give it the statement's game. Each case is now its secret, so edit or delete any transcript",
        ),
        Wanted::Brute => (Part::Brute, "Make it solve the problem"),
        Wanted::Gen => (Part::Generator, "Make it print the problem's input"),
        Wanted::Shape => return add_shape(&problem),
    };
    let next = if matches!(part, Part::Brute | Part::Generator) { "stress" } else { "test" };
    let Added { file, is_new } = parts::add(&problem, part, language)?;
    println!("{GOOD}{} has its {}:{GOOD:#} {}", problem.name, part.name(), view::path(&file));
    if is_new {
        println!("{task}; then `{}`.", invocation(format!("{next} {}", problem.alias)));
    }
    Ok(Status::AllWell)
}

fn add_shape(problem: &Problem) -> Result<Status> {
    let (is_found, file) = (shapes::draft(problem)?, view::path(&problem.shape()));
    let stress = invocation(format!("stress {}", problem.alias));
    if !is_found {
        println!(
            "Found no structure in the cases of {}, so {file} holds only an example.",
            problem.name
        );
        println!("Describe the input there; then `{stress}`.");
        return Ok(Status::AllWell);
    }
    println!("{GOOD}{} has its shape:{GOOD:#} {file}", problem.name);
    for line in files::read_text(&problem.shape())?.lines().filter(|line| !line.starts_with('#')) {
        println!("  {}", view::visible(line));
    }
    println!("The bounds are guesses. Replace them with the statement's; then `{stress}`.");
    Ok(Status::AllWell)
}
