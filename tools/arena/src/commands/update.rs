//! `update`: brings a workspace up to this `arena`.

use crate::status::Status;
use crate::view::{self, GOOD};
use anstream::println;
use anyhow::Result;
use project::kit;
use project::workspace::Workspace;

pub fn run() -> Result<Status> {
    let workspace = Workspace::find()?;
    let changes = kit::update(&workspace)?;
    let is = if view::changes::show(&changes) { "is now" } else { "is" };
    match changes.awaited_manifest(&workspace.root).map(view::path) {
        Some(new) => println!(
            "{new} is your Cargo.toml, edits and all, with what this arena needs. \
             To finish, rename it to Cargo.toml and run `arena update` again."
        ),
        None => println!("{GOOD}The workspace {is} up to date.{GOOD:#}"),
    }
    Ok(Status::AllWell)
}
