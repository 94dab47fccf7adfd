//! `spec`: gives a problem a spec to fill in, and wires it to the benchmark driver.

use crate::choose;
use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use workspace::spec;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena spec boj-7576")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let problem = choose::problem(arguments.problem.as_deref())?;
    view::changes::show(&spec::add(&problem)?);
    let name = &problem.name;
    println!("{GOOD}{name} has a spec:{GOOD:#} {}", view::path(&problem.spec()));
    println!("Fill in its four numbered parts, then `{}`.", invocation(format!("stress {name}")));
    Ok(Status::AllWell)
}
