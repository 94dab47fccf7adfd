//! The files that a workspace gets from us.

use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{DocumentMut, Item, TableLike, value};

/// Files of the repository, by their paths there: see `build.rs`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub const MANIFEST: &str = "Cargo.toml";

/// Files that a workspace has either all or none of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// What every workspace starts with.
    Base,
    /// `testkit` and what it needs.
    Specs,
    /// `sketch`.
    Drawings,
    /// What keeps `cargo arena` working in a workspace that once held arena's source.
    Launcher,
}

pub struct File {
    pub path: &'static str,
    pub content: Vec<u8>,
}

/// The files of these parts, but for the workspace's manifest.
pub fn files(parts: &[Part]) -> Result<Vec<File>> {
    let own: [(_, &[u8]); 3] = [
        ("README.md", include_bytes!("starter/README.md")),
        ("tools/arena/Cargo.toml", include_bytes!("starter/launcher.toml")),
        ("tools/arena/src/main.rs", include_bytes!("starter/launcher.rs")),
    ];
    let source = source_manifest()?;
    let embedded = EMBEDDED.iter().filter(|(path, _)| *path != MANIFEST);
    let chosen = embedded.chain(&own).filter(|(path, _)| parts.contains(&part_of(path)));
    chosen
        .map(|&(path, content)| {
            let is_manifest = path.ends_with(MANIFEST) && part_of(path) != Part::Launcher;
            let content = match path {
                _ if is_manifest => standalone(content, &source)?,
                // A setting of just's cannot depend on where it is.
                "justfile" => {
                    str::from_utf8(content)?.replace(r#"["cargo", "arena"]"#, r#"["arena"]"#).into()
                }
                _ => content.into(),
            };
            Ok(File { path, content })
        })
        .collect()
}

fn part_of(path: &str) -> Part {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["tools", "sketch", ..] => Part::Drawings,
        ["tools", "arena", ..] => Part::Launcher,
        ["tools" | "benches", ..] => Part::Specs,
        _ => Part::Base,
    }
}

/// The repository's own Cargo.toml.
pub fn source_manifest() -> Result<DocumentMut> {
    let found = EMBEDDED.iter().find(|(path, _)| *path == MANIFEST);
    Ok(str::from_utf8(found.context("no manifest is embedded")?.1)?.parse()?)
}

/// A crate's manifest that inherits nothing, so that the workspace's can be the user's own, and
/// that lacks what is of use only in the repository.
fn standalone(manifest: &[u8], source: &DocumentMut) -> Result<Vec<u8>> {
    let mut manifest: DocumentMut = str::from_utf8(manifest)?.parse()?;
    for key in ["build-dependencies", "dev-dependencies", "bench", "lints"] {
        manifest.remove(key);
    }
    for name in ["package", "dependencies"] {
        if let Some(table) = manifest.get_mut(name).and_then(Item::as_table_like_mut) {
            inherit(table, &source["workspace"][name]);
        }
    }
    // Bare `cargo test` is for the user's code.
    manifest["lib"] = toml_edit::table();
    (manifest["lib"]["test"], manifest["lib"]["doctest"]) = (value(false), value(false));
    Ok(manifest.to_string().into())
}

/// Puts the workspace's values in place of each `workspace = true`.
fn inherit(table: &mut dyn TableLike, workspace: &Item) {
    for (key, item) in table.iter_mut().filter(|(_, item)| item.get("workspace").is_some()) {
        let mut whole = workspace[key.get()].clone();
        if let Some(path) = whole.get("path").and_then(Item::as_str).map(Path::new) {
            whole["path"] = value(format!("../../{}", path.display()));
        }
        if let Some(optional) = item.get("optional") {
            whole["optional"] = optional.clone();
        }
        whole.as_inline_table_mut().map(toml_edit::InlineTable::fmt);
        *item = whole;
    }
}
