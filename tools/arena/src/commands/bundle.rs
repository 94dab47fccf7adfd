//! `bundle`: writes one file to submit, and proves it.

use super::proof::{self, Options};
use crate::status::Status;
use crate::{choose, view};
use anstream::{eprintln, println};
use anyhow::Result;
use project::submission::Submission;
use project::workspace::Solution;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena bundle 1697
  arena bundle robot-dock --judge codeforces --minify
  arena bundle --manifest-path contest/Cargo.toml --bin a --stdout")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all
    #[arg(conflicts_with = "manifest_path")]
    problem: Option<String>,
    /// Bundle any Cargo binary instead
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Print the file too, and nothing else on stdout
    #[arg(long)]
    stdout: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let submissions = if let Some(manifest) = &arguments.manifest_path {
        vec![Submission::of_binary(manifest, arguments.bin.as_deref())?]
    } else {
        let (query, bin) = (arguments.problem.as_deref(), arguments.bin.as_deref());
        let solutions = if arguments.stdout {
            vec![Solution::named(&choose::one(query)?, bin)?]
        } else {
            choose::solutions(query, bin)?
        };
        solutions.iter().map(Submission::of_solution).collect()
    };
    Ok(Status::worst(submissions.iter().map(|submission| bundle(submission, arguments))))
}

fn bundle(submission: &Submission, arguments: &Arguments) -> Result<Status> {
    let Some((built, line)) = proof::write(submission, &arguments.options)? else {
        return Ok(Status::Failed);
    };
    if arguments.stdout {
        eprintln!("{line}");
        view::print_raw(built.bundle.source.as_bytes())?;
    } else {
        println!("{line}");
    }
    Ok(Status::AllWell)
}
