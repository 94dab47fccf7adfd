//! `new`: starts a problem.

use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use project::import::{self, scaffold::Facts};
use project::workspace::{Workspace, testdata};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arena new two-sum\n  arena new https://codeforces.com/contest/1850/problem/A"
)]
pub struct Arguments {
    /// A name, or the problem's address, which gives a name and a judge; nothing is fetched
    #[arg(value_name = "NAME|URL")]
    problem: String,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, facts) = import::start(&Workspace::find()?, arguments.problem.trim())?;
    let name = &problem.name;
    println!("{GOOD}Made {name}.{GOOD:#}");
    println!("  Solution  {}", view::path(&problem.solution()));
    let Facts { time_limit_ms, memory_limit_mb, .. } = facts;
    println!(
        "  Limits    {time_limit_ms} ms and {memory_limit_mb} MB; correct them in {}",
        view::path(&problem.manifest())
    );
    println!("  Cases     {}", testdata::how_to_add(&problem));
    println!("  Then      `{}`", invocation(format!("test {name}")));
    Ok(Status::AllWell)
}
