//! `init`: makes a workspace that holds only the user's things.

use crate::status::Status;
use crate::view::{self, GOOD};
use anstream::println;
use anyhow::{Result, bail};
use std::path::{self, PathBuf};
use workspace::setup;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena init contests")]
pub struct Arguments {
    /// The folder for the workspace; no file in it is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let root = path::absolute(&arguments.folder)?;
    let changes = setup::init(&root)?;
    view::changes::show(&changes);
    if let Some(new_manifest) = changes.unmerged_manifest(&root) {
        bail!(
            "this is no workspace until you have merged {} into your Cargo.toml",
            view::path(new_manifest)
        );
    }
    println!("{GOOD}{} is a workspace.{GOOD:#}", view::path(&root));
    println!(
        "In it, import a round with `arena listen`, or start a problem with `arena new NAME`."
    );
    Ok(Status::AllWell)
}
