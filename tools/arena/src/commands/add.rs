//! `add`: gives a problem a program of its own to edit.

use crate::choose;
use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use project::parts::{self, Added, Language, Part};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena add c checker\n  arena add d interactor --lang py")]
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
    };
    let Added { file, is_new } = parts::add(&problem, part, language)?;
    println!("{GOOD}{} has its {}:{GOOD:#} {}", problem.name, part.name(), view::path(&file));
    if is_new {
        println!("{task}; then `{}`.", invocation(format!("test {}", problem.alias)));
    }
    Ok(Status::AllWell)
}
