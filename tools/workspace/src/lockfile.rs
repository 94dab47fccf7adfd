//! Resolves merge conflicts in Cargo.lock.
//!
//! Each problem is a package in that file, so two machines that each add a problem often conflict.
//! Git's `merge=union` cannot prevent that: it joins the two packages into one invalid table.

use crate::{Workspace, cargo, display, files, merge_conflict};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::fs;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

/// If Cargo.lock has conflict markers, keeps the packages of both sides, so that their pinned
/// versions survive. Returns whether there was a conflict. Without one, this only reads the file.
pub fn resolve_merge_conflict(workspace: &Workspace) -> Result<bool> {
    let file = workspace.root.join("Cargo.lock");
    let Ok(text) = fs::read_to_string(&file) else { return Ok(false) };
    let Some(sides) = merge_conflict::sides(&text) else { return Ok(false) };
    let (Ok(ours), Ok(theirs)) = (sides.ours.parse(), sides.theirs.parse()) else {
        let file = display::path(&file);
        bail!(
            "{file} has a merge conflict that arena cannot resolve. \
             Run `git checkout --ours {file}`, and Cargo will add what is missing."
        );
    };
    files::replace_toml(&file, &with_packages_of_both(ours, &theirs))?;
    // Cargo now sorts the packages and drops the unused ones. If it cannot (a manifest may have a
    // conflict too), the next build does the same or reports the cause.
    cargo::refresh_lock(workspace).ok();
    Ok(true)
}

fn with_packages_of_both(mut ours: DocumentMut, theirs: &DocumentMut) -> DocumentMut {
    let mut merged = ArrayOfTables::new();
    let mut seen = BTreeSet::new();
    for package in packages(&ours).chain(packages(theirs)) {
        let id = ["name", "version", "source"].map(|key| package.get(key).and_then(Item::as_str));
        if seen.insert(id) {
            // A new table, because a clone would keep its position in the old document.
            merged.push(package.iter().map(|(key, value)| (key, value.clone())).collect());
        }
    }
    ours["package"] = Item::ArrayOfTables(merged);
    ours
}

fn packages(lockfile: &DocumentMut) -> impl Iterator<Item = &Table> {
    lockfile.get("package").and_then(Item::as_array_of_tables).into_iter().flatten()
}
