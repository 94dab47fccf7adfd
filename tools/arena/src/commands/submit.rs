//! `submit`: hands a proved bundle to the user's browser. It never logs in or posts.

use super::bundle::{BundleFlags, prove};
use crate::status::Status;
use crate::view::{self, STRONG};
use crate::{choose, desktop};
use anstream::println;
use anyhow::Result;
use checks::bundle::{Outcome, Submission};
use workspace::history::ProblemStatus;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena submit 1697")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::OneSolution,
    #[command(flatten)]
    flags: BundleFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solution = arguments.choice.solution()?;
    let problem = &solution.problem;
    let submission = Submission::of_solution(&solution);
    let outcome = prove(&submission, &arguments.flags)?;
    let Outcome::Written(proof) = &outcome else { return Ok(Status::from(&outcome)) };
    println!("{}", view::bundle::summary(&submission, proof));

    if desktop::copy(&submission.file) {
        println!("It is on the clipboard.");
    } else {
        let file = view::path(&submission.file);
        println!("Found no clipboard (Linux needs wl-copy, xclip or xsel), so upload {file}.");
    }
    let built = &proof.built;
    let language = match built.language() {
        Some(name) => view::visible(name),
        None => format!("Rust (edition {})", built.bundle.edition),
    };
    println!("Pick the language {STRONG}{language}{STRONG:#}.");
    if let Some(page) = built.submit_page()? {
        let what = if desktop::open(&page) { "Opened" } else { "Found no browser; submit at" };
        println!("{what} {}", view::visible(&page));
    } else {
        println!("There is no page to open: {} has no `url`.", view::path(&problem.manifest()));
    }
    ProblemStatus::record_submission(problem)?;
    Ok(Status::AllWell)
}
