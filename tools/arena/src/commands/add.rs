//! `add`: gives a problem a program of its own, or a shape, to edit.

use crate::choose;
use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use problem::helper::Language;
use workspace::Problem;
use workspace::helpers::{self, Added, Role};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena add b shape\n  arena add c checker\n  arena add d interactor --lang py"
)]
pub struct Arguments {
    /// The problem
    problem: String,
    /// What to add
    part: Addition,
    /// The program's language; by default Rust
    #[arg(long)]
    lang: Option<Extension>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Addition {
    /// Says whether an output is right
    Checker,
    /// Plays the judge's side of a dialogue
    Interactor,
    /// A slow solution that is plainly right, for stress
    Brute,
    /// Prints a random input, for stress
    Gen,
    /// Says whether an input is legal, where a shape cannot
    Validator,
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
    let problem = choose::problem(Some(&arguments.problem))?;
    let language = arguments.lang.map(|extension| match extension {
        Extension::Rs => Language::Rust,
        Extension::Cpp => Language::Cpp,
        Extension::Py => Language::Python,
    });
    let (role, task) = match arguments.part {
        Addition::Checker => (Role::Checker, "Give it the statement's conditions"),
        Addition::Interactor => (
            Role::Interactor,
            "Give it the statement's game. Each case is now its secret, so edit or delete any transcript",
        ),
        Addition::Brute => (Role::Brute, "Make it solve the problem"),
        Addition::Gen => (Role::Generator, "Make it print the problem's input"),
        Addition::Validator => (Role::Validator, "Give it the statement's guarantees"),
        Addition::Shape => return add_shape(&problem),
    };
    let next = if role.is_jury() { "test" } else { "stress" };
    let Added { file, is_new } = helpers::add(&problem, role, language)?;
    println!("{GOOD}{} has its {}:{GOOD:#} {}", problem.name, role.name(), view::path(&file));
    if is_new {
        println!("{task}; then `{}`.", invocation(format!("{next} {}", problem.alias)));
    }
    Ok(Status::AllWell)
}

fn add_shape(problem: &Problem) -> Result<Status> {
    let draft = import::draft::add_shape(problem)?;
    let file = view::path(&problem.shape());
    let stress = invocation(format!("stress {}", problem.alias));
    let Some(draft) = draft else {
        println!(
            "Found no structure in the cases of {}, so {file} holds only an example.",
            problem.name
        );
        println!("Describe the input there; then `{stress}`.");
        return Ok(Status::AllWell);
    };
    println!("{GOOD}{} has its shape:{GOOD:#} {file}", problem.name);
    for line in draft.lines().filter(|line| !line.starts_with('#')) {
        println!("  {}", view::visible(line));
    }
    println!("Its structure and its bounds are guesses from the samples.");
    println!("Check both by the statement, and add what that guarantees; then `{stress}`.");
    Ok(Status::AllWell)
}
