//! Repairs what a merge or a branch switch has left in the workspace, before a command runs.

use crate::view;
use anyhow::Result;
use workspace::{Workspace, leftovers, lockfile, setup};

/// A repair that fails is only a warning, because the command may work without it.
pub fn after_git() {
    let Ok(workspace) = Workspace::find() else { return };
    // Leftovers come first, because Cargo cannot update Cargo.lock while they are there.
    for repair in [clear_leftovers, merge_cargo_lock, merge_arena_lock] {
        if let Err(error) = repair(&workspace) {
            view::warn(format!("{error:#}"));
        }
    }
}

fn clear_leftovers(workspace: &Workspace) -> Result<()> {
    for folder in leftovers::find(workspace) {
        let Some(destination) = leftovers::clear_away(workspace, &folder)? else { continue };
        view::note(format!(
            "{} held nothing but an editor's backups, which stopped Cargo. They are now in {}.",
            view::path(&folder),
            view::path(&destination),
        ));
    }
    Ok(())
}

fn merge_cargo_lock(workspace: &Workspace) -> Result<()> {
    if lockfile::resolve_merge_conflict(workspace)? {
        note_merged("Cargo.lock");
    }
    Ok(())
}

fn merge_arena_lock(workspace: &Workspace) -> Result<()> {
    if setup::resolve_merge_conflict(workspace)? {
        note_merged("arena.lock");
    }
    Ok(())
}

fn note_merged(file: &str) {
    view::note(format!("resolved the merge conflict in {file}. Remember to `git add` it."));
}
