//! Changes the workspace's root Cargo.toml. That file belongs to the user, so an update never swaps
//! it for a new one. It changes only the entries that this release needs.

use super::shipped::{repository_manifest, unshipped_packages};
use crate::library_folder;
use anyhow::Result;
use toml_edit::{DocumentMut, Item, Table, TableLike};

/// The manifest that `init` writes.
pub const STARTER: &str = include_str!("starter/manifest.toml");

/// The folders that held arena's own source in format 1.
pub const OLD_TOOLS: [&str; 5] =
    ["crates/arena", "crates/bundler", "crates/judge", "crates/sketch", "crates/testkit"];

const PROBLEM_FOLDERS: &str = "crates/problems/*";
const DEPENDENCIES: [&str; 2] = ["workspace", "dependencies"];
const PACKAGE_PROFILES: [&str; 3] = ["profile", "dev", "package"];

/// Whether this is a manifest of format 1.
pub fn has_old_tools(manifest: &DocumentMut) -> bool {
    library_folder(manifest, "testkit") == Some("crates/testkit")
}

/// Changes a manifest of format 1 to today's layout.
pub fn migrate_format_1(manifest: &mut DocumentMut) -> Result<()> {
    let starter: DocumentMut = STARTER.parse()?;
    let starter = &starter["workspace"];
    let workspace = &mut manifest["workspace"];
    if let Some(members) = workspace.get_mut("members").and_then(Item::as_array_mut) {
        let is_old = |path: &str| OLD_TOOLS.contains(&path) || path == PROBLEM_FOLDERS;
        members.retain(|member| !member.as_str().is_some_and(is_old));
        members.extend(["crates/problems/*/src/..", "tools/arena"]);
        members.fmt();
    }
    if let Some(excluded) = workspace["exclude"].as_array_mut() {
        excluded.push(PROBLEM_FOLDERS);
    } else if let Some(workspace) = workspace.as_table_mut()
        && let Some((key, excluded)) = starter.as_table().and_then(|it| it.get_key_value("exclude"))
    {
        // The starter's key is copied too, because it carries the comment that explains it.
        workspace.insert_formatted(key, excluded.clone());
    }
    for library in ["sketch", "testkit"] {
        workspace["dependencies"][library] = starter["dependencies"][library].clone();
    }
    remove_entry(manifest, &DEPENDENCIES, "bundler");
    for package in ["arena", "bundler"] {
        remove_entry(manifest, &PACKAGE_PROFILES, package);
    }
    Ok(())
}

/// Removes the entries for `judge`, which formats 1 and 2 shipped. Cargo would warn about a profile
/// for a package that is gone.
pub fn remove_judge(manifest: &mut DocumentMut) -> Result<()> {
    if matches!(library_folder(manifest, "judge"), Some("crates/judge" | "tools/judge")) {
        remove_entry(manifest, &DEPENDENCIES, "judge");
    }
    let had_profile = remove_entry(manifest, &PACKAGE_PROFILES, "judge");
    // The crates that replace `judge` need a profile too, or they would be slow to build.
    if had_profile
        && let Some(existing) = table_at(manifest, &PACKAGE_PROFILES)
        && let Some(shipped) = spec_profile()?["package"].as_table_like()
    {
        add_missing(existing, shipped);
    }
    Ok(())
}

/// Adds the `[profile.dev]` that specs are built with. Any key that the user has set stays.
pub fn add_spec_profile(manifest: &mut DocumentMut) -> Result<()> {
    let mut shipped = Table::new();
    shipped["dev"] = spec_profile()?;
    let profiles = manifest.entry("profile").or_insert_with(toml_edit::table);
    if let Some(existing) = profiles.as_table_like_mut() {
        add_missing(existing, &shipped);
    }
    Ok(())
}

/// The repository's `[profile.dev]`, without the packages that a user's workspace does not have.
fn spec_profile() -> Result<Item> {
    let repository = repository_manifest()?;
    let mut trimmed = repository.clone();
    for package in unshipped_packages(&repository) {
        remove_entry(&mut trimmed, &PACKAGE_PROFILES, package);
    }
    Ok(trimmed["profile"]["dev"].clone())
}

/// Copies each entry of `shipped` that `existing` lacks, at any depth.
fn add_missing(existing: &mut dyn TableLike, shipped: &dyn TableLike) {
    for (key, shipped_item) in shipped.iter() {
        let Some(existing_item) = existing.get_mut(key) else {
            let mut item = shipped_item.clone();
            place_last(&mut item);
            existing.insert(key, item);
            continue;
        };
        if let Some(existing_table) = existing_item.as_table_like_mut()
            && let Some(shipped_table) = shipped_item.as_table_like()
        {
            add_missing(existing_table, shipped_table);
        }
    }
}

/// Makes a table print at the end of its new document. Otherwise it would keep the position that it
/// had in the repository's manifest.
fn place_last(item: &mut Item) {
    if let Some(table) = item.as_table_mut() {
        table.set_position(Some(isize::MAX));
        for (_, inner) in table.iter_mut() {
            place_last(inner);
        }
    }
}

/// Returns whether the entry was there.
fn remove_entry(manifest: &mut DocumentMut, table_path: &[&str], key: &str) -> bool {
    table_at(manifest, table_path).is_some_and(|table| table.remove(key).is_some())
}

/// Unlike indexing, this creates no table that is missing.
fn table_at<'a>(manifest: &'a mut DocumentMut, path: &[&str]) -> Option<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in path {
        table = table.get_mut(key)?.as_table_like_mut()?;
    }
    Some(table)
}
