//! `update`: brings a workspace up to this `arena`.

use crate::status::Status;
use crate::view::{self, GOOD};
use anstream::println;
use anyhow::Result;
use workspace::{CompileError, Workspace, setup};

pub fn run() -> Result<Status> {
    let workspace = Workspace::find()?;
    let (changes, baseline) = setup::update(&workspace)?;
    view::changes::show(&changes);
    if let Some(new_manifest) = changes.unmerged_manifest(&workspace.root) {
        println!(
            "{} is your Cargo.toml, edits and all, with what this arena needs. \
             To finish, rename it to Cargo.toml and run `arena update` again.",
            view::path(new_manifest)
        );
    } else if changes.modified_any_file() {
        println!("{GOOD}The workspace is now up to date.{GOOD:#}");
    } else {
        println!("{GOOD}The workspace is up to date.{GOOD:#}");
    }
    if let Some(baseline) = baseline.filter(|_| changes.modified_any_file()) {
        match baseline.new_errors(&workspace) {
            Ok(errors) => errors.iter().for_each(|(name, errors)| show_broken(name, errors)),
            Err(_) => view::note(format!(
                "Cargo could not check your problems against the new fastio; `{}` does that",
                view::invocation("test")
            )),
        }
    }
    Ok(Status::AllWell)
}

fn show_broken(problem: &str, errors: &CompileError) {
    let errors = errors.without_colors();
    let cure = if errors.contains("type annotations needed") {
        "Name the type in full. For `let word: Vec<_> = io.read();`, write `Vec<u8>`."
    } else {
        "Mend those lines."
    };
    view::warn(format!(
        "{problem} does not compile with the new fastio:\n{}\n{cure}",
        errors.trim_end()
    ));
}
