//! `submit`: hands a proved bundle to the user's browser. It never logs in or posts.

use super::proof::{self, Options};
use crate::status::Status;
use crate::view::{self, STRONG};
use crate::{choose, desktop};
use anstream::println;
use anyhow::Result;
use project::submission::Submission;
use project::workspace::history::Standing;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena submit 1697")]
pub struct Arguments {
    #[command(flatten)]
    choice: choose::One,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solution = arguments.choice.solution()?;
    let (problem, submission) = (&solution.problem, Submission::of_solution(&solution));
    let Some((built, line)) = proof::write(&submission, &arguments.options)? else {
        return Ok(Status::Failed);
    };
    println!("{line}");

    if desktop::copy(&submission.file) {
        println!("It is on the clipboard.");
    } else {
        let file = view::path(&submission.file);
        println!("Found no clipboard (Linux needs wl-copy, xclip or xsel), so upload {file}.");
    }
    println!("Pick the language {STRONG}{}{STRONG:#}.", view::visible(built.language()));
    if let Some(page) = built.submit_page()? {
        let what = if desktop::open(&page) { "Opened" } else { "Found no browser; submit at" };
        println!("{what} {}", view::visible(&page));
    } else {
        println!("There is no page to open: {} has no `url`.", view::path(&problem.manifest()));
    }
    Standing::note_submission(problem)?;
    Ok(Status::AllWell)
}
