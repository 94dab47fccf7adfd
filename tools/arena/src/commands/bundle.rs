//! `bundle`: writes one file to submit, and proves it.

use crate::status::Status;
use crate::view::Activity;
use crate::{choose, view};
use anstream::{eprintln, println};
use anyhow::Result;
use bundler::Edition;
use checks::bundle::{self, Options, Outcome, Submission};
use std::path::PathBuf;
use workspace::{Error, Solution};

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
    flags: BundleFlags,
}

/// The flags that `bundle` and `submit` share.
#[derive(clap::Args)]
pub struct BundleFlags {
    /// The judge to build for; by default the one in the problem's URL
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Remove the blanks from libraries; nothing is renamed
    #[arg(long)]
    minify: bool,
    /// Hand over the file even if a case fails, or it is too large or too new for the judge
    #[arg(long)]
    force: bool,
    /// The edition to build as; by default the binary's own, or else the judge's newest
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// The compiler to prove the file with
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let query = arguments.problem.as_deref();
    let bin = arguments.bin.as_deref();
    let submissions = if let Some(manifest) = &arguments.manifest_path {
        vec![Submission::of_binary(manifest, bin)?]
    } else if arguments.stdout {
        vec![Submission::of_solution(&Solution::named(&choose::problem(query)?, bin)?)]
    } else {
        choose::solutions(query, bin)?.iter().map(Submission::of_solution).collect()
    };
    Ok(Status::worst(submissions.iter().map(|submission| bundle_one(submission, arguments))))
}

fn bundle_one(submission: &Submission, arguments: &Arguments) -> Result<Status, Error> {
    let outcome = prove(submission, &arguments.flags)?;
    if let Outcome::Written(proof) = &outcome {
        let summary = view::bundle::summary(submission, proof);
        if arguments.stdout {
            eprintln!("{summary}");
            view::print_raw(proof.built.bundle.source.as_bytes())?;
        } else {
            println!("{summary}");
        }
    }
    Ok(Status::from(&outcome))
}

/// Bundles, and shows the progress and any faults.
pub fn prove(submission: &Submission, flags: &BundleFlags) -> Result<Outcome> {
    let options = Options {
        judge: flags.judge.clone(),
        minify: flags.minify,
        force: flags.force,
        edition: flags.edition,
        rustc: flags.rustc.clone(),
    };
    let activity = Activity::show("Bundling");
    let outcome = bundle::run(submission, &options, &|event| {
        view::bundle::show_event(&event, &activity);
    })?;
    activity.clear();
    view::bundle::show_faults(submission, &outcome);
    Ok(outcome)
}
