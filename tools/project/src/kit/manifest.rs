//! The workspace's Cargo.toml. It is the user's, so it is never swapped for ours: its next version
//! is itself, with what this release needs changed.

use super::contents::source_manifest;
use crate::workspace::library_folder;
use anyhow::Result;
use toml_edit::{DocumentMut, Item, TableLike};

pub const STARTER: &str = include_str!("starter/manifest.toml");

/// The folders of format version 1 that held arena's own source.
const OLD_TOOLS: [&str; 5] =
    ["crates/arena", "crates/bundler", "crates/judge", "crates/sketch", "crates/testkit"];
/// The tools that only the repository has.
const NOT_SHIPPED: [&str; 4] = ["arena", "bundler", "project", "shape"];

pub fn has_old_tools(manifest: &DocumentMut) -> bool {
    library_folder(manifest, "testkit") == Some("crates/testkit")
}

/// Takes a manifest of format version 1 to today's layout, and leaves a later one as it is.
pub fn migrate(manifest: &mut DocumentMut) -> Result<()> {
    if !has_old_tools(manifest) {
        return Ok(());
    }
    let workspace = &mut manifest["workspace"];
    if let Some(members) = workspace.get_mut("members").and_then(Item::as_array_mut) {
        let is_old = |path: &str| OLD_TOOLS.contains(&path) || path == "crates/problems/*";
        members.retain(|member| !member.as_str().is_some_and(is_old));
        members.extend(["crates/problems/*/src/..", "tools/arena"]);
        members.fmt();
    }
    let starter: DocumentMut = STARTER.parse()?;
    if let Some(excluded) = workspace["exclude"].as_array_mut() {
        excluded.push("crates/problems/*");
    } else if let (Some(ours), Some(theirs)) =
        (starter["workspace"].as_table(), workspace.as_table_mut())
        && let Some((key, excluded)) = ours.get_key_value("exclude")
    {
        theirs.insert_formatted(key, excluded.clone());
    }
    workspace["dependencies"]["judge"] =
        toml_edit::value(toml_edit::InlineTable::from_iter([("path", "tools/judge")]));
    for library in ["sketch", "testkit"] {
        workspace["dependencies"][library] = starter["workspace"]["dependencies"][library].clone();
    }
    remove(&mut workspace["dependencies"], &["bundler"]);
    if let Some(packages) = dev_packages(manifest) {
        remove(packages, &NOT_SHIPPED);
    }
    Ok(())
}

/// Adds the repository's settings for building specs, where the manifest has none of its own.
pub fn add_spec_profile(manifest: &mut DocumentMut) -> Result<()> {
    let mut source = source_manifest()?;
    if let Some(packages) = dev_packages(&mut source) {
        remove(packages, &NOT_SHIPPED);
    }
    let profiles = manifest.entry("profile").or_insert_with(toml_edit::table);
    let mut ours = toml_edit::Table::new();
    ours["dev"] = source["profile"]["dev"].clone();
    if let Some(profiles) = profiles.as_table_like_mut() {
        add_missing(profiles, &ours);
    }
    Ok(())
}

fn add_missing(theirs: &mut dyn TableLike, ours: &dyn TableLike) {
    for (key, item) in ours.iter() {
        match (theirs.get_mut(key).map(Item::as_table_like_mut), item.as_table_like()) {
            (Some(Some(theirs)), Some(ours)) => add_missing(theirs, ours),
            (Some(_), _) => {}
            (None, _) => _ = theirs.insert(key, at_the_end(item.clone())),
        }
    }
}

/// A table remembers its place in the document that it came from.
fn at_the_end(mut item: Item) -> Item {
    if let Some(table) = item.as_table_mut() {
        table.set_position(Some(isize::MAX));
        table.iter_mut().for_each(|(_, inner)| *inner = at_the_end(inner.clone()));
    }
    item
}

fn dev_packages(manifest: &mut DocumentMut) -> Option<&mut Item> {
    manifest.get("profile")?.get("dev")?.get("package")?;
    Some(&mut manifest["profile"]["dev"]["package"])
}

fn remove(table: &mut Item, keys: &[&str]) {
    if let Some(table) = table.as_table_like_mut() {
        for key in keys {
            table.remove(key);
        }
    }
}
