//! Has Cargo build a helper that is written in Rust, such as `brute.rs`.
//!
//! The file is no target of the problem's package, and may lie anywhere. So we write a package for
//! it in the problem's cache, and Cargo applies the user's toolchain and configuration as usual.
//!
//! If the file belongs to a package of its own, such as a contest's tools, ours is a copy of that
//! package's manifest. Cargo would refuse the original: it lies in the workspace, but is no member.

use super::command::{Cargo, Profile};
use super::diagnostics::rendered;
use super::program::Program;
use crate::error::{CompileError, Error};
use crate::files;
use crate::layout::{Problem, library_folder};
use crate::role::Role;
use anyhow::Result;
use problem::helper::{MEMORY_MB, binary_table, cargo_manifest};
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, Table, value};

/// `source` is an absolute path.
pub fn build_helper(problem: &Problem, role: Role, source: &Path) -> Result<Program, Error> {
    let workspace = &problem.workspace;
    let folder = role.build_folder(problem);
    let cargo = Cargo::in_folder(&folder, workspace, Profile::CHECKED)?;
    let name = format!("arena-{}-of-{}", role.name(), problem.name);
    let package = own_package(problem, source);
    let manifest = match package {
        Some(package) => manifest_of_package(package, &name, source)?,
        None => manifest_of_file(problem, role, &name, source)?,
    };
    files::replace(&folder.join("Cargo.toml"), manifest.to_string().as_bytes())?;
    // With the workspace's lock file, a single file gets the versions that the solution gets.
    if let Ok(lock_file) = files::read(&package.unwrap_or(&workspace.root).join("Cargo.lock")) {
        files::replace(&folder.join("Cargo.lock"), &lock_file)?;
    }

    let messages = cargo.build_without_lints(&name)?;
    let mut binaries = messages.artifacts.iter().filter(|artifact| artifact.target.is_bin());
    match binaries.find_map(|artifact| artifact.executable.as_ref()) {
        Some(built) => Ok(Program::copy(built.as_std_path(), || Some(MEMORY_MB << 10))?),
        None => Err(CompileError(rendered(messages.errors())).into()),
    }
}

/// The folder of the package that `source` belongs to, if that lies inside the problem's folder.
fn own_package<'a>(problem: &Problem, source: &'a Path) -> Option<&'a Path> {
    let is_inside =
        |folder: &&Path| folder.starts_with(&problem.folder) && *folder != problem.folder;
    source.ancestors().take_while(is_inside).find(|folder| folder.join("Cargo.toml").is_file())
}

fn manifest_of_package(package: &Path, name: &str, source: &Path) -> Result<DocumentMut> {
    let original = files::read_toml(&package.join("Cargo.toml"))?;
    let mut manifest = DocumentMut::new();
    *manifest.as_item_mut() = with_absolute_paths(original.as_item().clone(), package);
    for key in ["example", "test", "bench"] {
        manifest.remove(key);
    }
    manifest["bin"] = binary_table(name, source);
    *slot(&mut manifest, &["workspace", "members"]) = value(Array::new());
    *slot(&mut manifest, &["workspace", "default-members"]) = Item::None;
    *slot(&mut manifest, &["package", "default-run"]) = Item::None;
    *slot(&mut manifest, &["profile", Profile::CHECKED.name, "inherits"]) = value("release");

    // Cargo finds these two by their place beside the manifest, unless it names others.
    for (keys, usual) in [(["lib", "path"], "src/lib.rs"), (["package", "build"], "build.rs")] {
        let named = original.get(keys[0]).and_then(|table| table.get(keys[1])?.as_str());
        let file = package.join(named.unwrap_or(usual));
        if file.is_file() {
            *slot(&mut manifest, &keys) = value(&*file.to_string_lossy());
        }
    }
    Ok(manifest)
}

fn manifest_of_file(
    problem: &Problem,
    role: Role,
    name: &str,
    source: &Path,
) -> Result<DocumentMut> {
    let workspace = &problem.workspace;
    let root_manifest = files::read_toml(&workspace.manifest())?;
    let fastio = library_folder(&root_manifest, "fastio").unwrap_or("crates/fastio");
    let mut manifest = cargo_manifest(name, source, &workspace.root.join(fastio));

    let mut inherit = |keys: &[&str], from: &DocumentMut, folder: &Path| {
        if let Some(item) = keys.iter().try_fold(from.as_item(), |item, key| item.get(key)) {
            *slot(&mut manifest, keys) = with_absolute_paths(item.clone(), folder);
        }
    };
    inherit(&["profile"], &root_manifest, &workspace.root);
    if role.uses_solutions_libraries() {
        for key in ["dependencies", "package", "resolver"] {
            inherit(&["workspace", key], &root_manifest, &workspace.root);
        }
        inherit(&["patch"], &root_manifest, &workspace.root);
        let own_manifest = files::read_toml(&problem.manifest())?;
        for keys in [&["package", "edition"][..], &["dependencies"], &["target"], &["features"]] {
            inherit(keys, &own_manifest, &problem.folder);
        }
        if own_manifest.contains_key("lib") || problem.folder.join("src/lib.rs").exists() {
            *slot(&mut manifest, &["dependencies", &problem.name, "path"]) =
                value(&*problem.folder.to_string_lossy());
        }
    }

    let own_profile = slot(&mut manifest, &["profile", Profile::CHECKED.name, "package", name]);
    own_profile["debug-assertions"] = value(false);
    own_profile["overflow-checks"] = value(role.must_not_overflow());
    Ok(manifest)
}

/// The item at these keys. The tables on the way to it are made if they are missing.
fn slot<'a>(manifest: &'a mut DocumentMut, keys: &[&str]) -> &'a mut Item {
    keys.iter()
        .fold(manifest.as_item_mut(), |item, key| &mut item.or_insert(Table::new().into())[key])
}

/// Makes every `path = "…"` within `item` absolute. They are relative to `folder`.
fn with_absolute_paths(mut item: Item, folder: &Path) -> Item {
    for (key, inner) in item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut()) {
        *inner = match inner.as_str() {
            Some(path) if key == "path" => value(&*folder.join(path).to_string_lossy()),
            _ => with_absolute_paths(inner.clone(), folder),
        };
    }
    item
}
