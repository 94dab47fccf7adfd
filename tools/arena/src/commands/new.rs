//! `new`: starts a problem.

use crate::status::Status;
use crate::view::{self, GOOD, invocation};
use anstream::println;
use anyhow::Result;
use import::NewSettings;
use workspace::Workspace;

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
    let (problem, settings) = import::start(&Workspace::find()?, arguments.problem.trim())?;
    let name = &problem.name;
    println!("{GOOD}Made {name}.{GOOD:#}");
    println!("  Solution  {}", view::path(&problem.solution()));
    let NewSettings { time_limit_ms, memory_limit_mb, .. } = settings;
    println!(
        "  Limits    {time_limit_ms} ms and {memory_limit_mb} MB; correct them in {}",
        view::path(&problem.manifest())
    );
    println!("  Cases     {}", view::missing::how_to_add_case(name, &problem.testdata));
    println!("  Then      `{}`", invocation(format!("test {name}")));
    Ok(Status::AllWell)
}
