//! The files that arena writes into a workspace.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, TableLike, value};

pub const MANIFEST: &str = "Cargo.toml";

/// Files of arena's repository, by their paths there. `build.rs` makes this list.
const REPOSITORY_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// Files that only a user's workspace has, by their paths there.
const STARTER_FILES: &[(&str, &[u8])] = &[
    ("README.md", include_bytes!("starter/README.md")),
    ("testdata/.gitignore", include_bytes!("starter/testdata.gitignore")),
    // rust-analyzer reads its own file in any editor, but before April 2026 it ignored the file in
    // a workspace with no root package. VS Code's settings work with every version.
    ("rust-analyzer.toml", include_bytes!("starter/analyzer.toml")),
    (".vscode/settings.json", include_bytes!("starter/vscode.json")),
    ("tools/arena/Cargo.toml", include_bytes!("starter/launcher.toml")),
    ("tools/arena/src/main.rs", include_bytes!("starter/launcher.rs")),
];

/// A workspace has either all the files of a group or none of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileGroup {
    /// The files that every workspace starts with.
    Base,
    /// `testkit`, the crates that it depends on, and the benchmark driver.
    Specs,
    /// `sketch`.
    Drawings,
    /// A small program that keeps `cargo arena` working in a workspace that was a format 1 clone.
    Launcher,
}

impl FileGroup {
    fn of(path: &str) -> Self {
        match path.split('/').collect::<Vec<_>>()[..] {
            ["tools", "sketch", ..] => Self::Drawings,
            ["tools", "arena", ..] => Self::Launcher,
            ["tools" | "benches", ..] => Self::Specs,
            _ => Self::Base,
        }
    }
}

pub struct ShippedFile {
    /// From the workspace's root.
    pub path: &'static str,
    pub content: Vec<u8>,
}

/// The files of these groups. The root manifest is in no group.
pub fn files(groups: &[FileGroup]) -> Result<Vec<ShippedFile>> {
    let repository = repository_manifest()?;
    let mut files = Vec::new();
    for &(path, content) in REPOSITORY_FILES.iter().chain(STARTER_FILES) {
        let group = FileGroup::of(path);
        if path == MANIFEST || !groups.contains(&group) {
            continue;
        }
        let content = if path.ends_with(MANIFEST) && group != FileGroup::Launcher {
            standalone_manifest(content, &repository)?
        } else if path == "justfile" {
            // A user's workspace runs the installed arena. The justfile cannot choose this itself,
            // because `just` allows no expression in a setting.
            str::from_utf8(content)?.replace(r#"["cargo", "arena"]"#, r#"["arena"]"#).into()
        } else {
            content.into()
        };
        files.push(ShippedFile { path, content });
    }
    Ok(files)
}

/// The root Cargo.toml of arena's repository.
pub fn repository_manifest() -> Result<DocumentMut> {
    let found = REPOSITORY_FILES.iter().find(|(path, _)| *path == MANIFEST);
    let (_, content) = found.context("no manifest is embedded")?;
    Ok(str::from_utf8(content)?.parse()?)
}

/// The names of the repository's packages whose source is not shipped.
pub fn unshipped_packages(repository: &DocumentMut) -> Vec<&str> {
    // Nothing depends on the command line, so `[workspace.dependencies]` does not list it.
    // The others are outside crates that only `shape` needs optimised.
    let mut names = vec!["arena", "fastrand", "itoa", "machine-prime"];
    let Some(dependencies) = repository["workspace"]["dependencies"].as_table_like() else {
        return names;
    };
    for (name, dependency) in dependencies.iter() {
        let Some(folder) = dependency.get("path").and_then(Item::as_str) else { continue };
        let manifest = format!("{folder}/{MANIFEST}");
        if !REPOSITORY_FILES.iter().any(|(path, _)| *path == manifest) {
            names.push(name);
        }
    }
    names
}

/// Rewrites a crate's manifest so that it inherits nothing from the root manifest, which the user
/// is free to edit. Tests, benchmarks and lints are left out, because only the repository runs them.
fn standalone_manifest(content: &[u8], repository: &DocumentMut) -> Result<Vec<u8>> {
    let mut manifest: DocumentMut = str::from_utf8(content)?.parse()?;
    for key in ["build-dependencies", "dev-dependencies", "bench", "lints"] {
        manifest.remove(key);
    }
    for name in ["package", "dependencies"] {
        if let Some(table) = manifest.get_mut(name).and_then(Item::as_table_like_mut) {
            fill_in_inherited_values(table, &repository["workspace"][name]);
        }
    }
    // Bare `cargo test` should run only the user's tests.
    let library = manifest.entry("lib").or_insert_with(toml_edit::table);
    library["test"] = value(false);
    library["doctest"] = value(false);
    Ok(manifest.to_string().into())
}

/// Replaces each `workspace = true` in `table` with the value from `workspace_table`.
fn fill_in_inherited_values(table: &mut dyn TableLike, workspace_table: &Item) {
    for (key, item) in table.iter_mut() {
        if item.get("workspace").is_none() {
            continue;
        }
        let mut inherited = workspace_table[key.get()].clone();
        if let Some(path) = inherited.get("path").and_then(Item::as_str) {
            // Every shipped crate is two folders below the root.
            inherited["path"] = value(format!("../../{path}"));
        }
        if let Some(optional) = item.get("optional") {
            inherited["optional"] = optional.clone();
        }
        if let Some(inline_table) = inherited.as_inline_table_mut() {
            inline_table.fmt();
        }
        *item = inherited;
    }
}
