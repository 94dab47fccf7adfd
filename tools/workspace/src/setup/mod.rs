//! `init` and `update`: makes a workspace of the user's own, and keeps it up to date.
//!
//! There are two released formats. A workspace of format 1 (commit 31de2e7) is a clone of arena's
//! repository, with the tools in `crates/`. One of format 2 (commit 24a3515) is made by `init`.

mod arena_lock;
mod breakage;
mod changes;
mod git_rules;
mod installer;
mod root_manifest;
mod shipped;

pub use breakage::Baseline;
pub use changes::{Change, Changes};

use self::arena_lock::ArenaLock;
use self::installer::Installer;
use self::shipped::{FileGroup, MANIFEST, ShippedFile};
use crate::{PROBLEMS, Workspace, display, files, library_folder};
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const TESTKIT: &str = "tools/testkit";

/// Makes a workspace in `root`, and keeps every file that is already there.
pub fn init(root: &Path) -> Result<Changes> {
    let workspace = Workspace::at(root);
    let is_workspace = files::read_toml(&workspace.manifest()).is_ok_and(|it| names_fastio(&it));
    let is_format_1 = is_workspace && root.join("crates/arena").exists();
    ensure!(
        !is_format_1 && !is_arenas_repository(&workspace),
        "{} is a workspace already; run `arena update` in it",
        display::path(root),
    );
    let mut lock = ArenaLock::load(root)?.unwrap_or_default();
    if !is_workspace {
        // Whatever an earlier run wrote, the manifest that is there now needs our entries.
        lock.remove(MANIFEST);
    }
    let mut installer = Installer::new(root, lock);
    installer.install_all(&shipped::files(&[FileGroup::Base])?)?;
    if !is_workspace {
        let content = root_manifest::STARTER.into();
        installer.install(&ShippedFile { path: MANIFEST, content })?;
    }
    installer.finish()
}

/// Updates a workspace to this release. There is a baseline if that replaces `fastio`.
pub fn update(workspace: &Workspace) -> Result<(Changes, Option<Baseline>)> {
    ensure!(!is_arenas_repository(workspace), "this is arena's own source; `git pull` updates it");
    ensure_merged(workspace)?;
    let baseline = Baseline::before_update(workspace)?;
    Ok((install_this_release(workspace)?, baseline))
}

fn install_this_release(workspace: &Workspace) -> Result<Changes> {
    let mut manifest = files::read_toml(&workspace.manifest())?;
    let is_format_1 = root_manifest::has_old_tools(&manifest);
    let mut lock = ArenaLock::load(&workspace.root)?.unwrap_or_else(ArenaLock::of_format_1);
    let groups = if is_format_1 {
        lock.include_format_1();
        vec![FileGroup::Base, FileGroup::Specs, FileGroup::Drawings, FileGroup::Launcher]
    } else {
        groups_in_use(workspace, &lock)
    };
    let gains_specs = groups.contains(&FileGroup::Specs) && !lock.has_files_in(TESTKIT);

    let shipped = shipped::files(&groups)?;
    let mut installer = Installer::new(&workspace.root, lock);
    installer.install_all(&shipped)?;

    // This comes after the installation, because an unedited testkit has only now stopped using it.
    let judge_folder = judge_folder_in_use(workspace, &manifest);
    if judge_folder.is_none() {
        root_manifest::remove_judge(&mut manifest)?;
    }
    if is_format_1 || gains_specs {
        root_manifest::add_spec_profile(&mut manifest)?;
    }
    if is_format_1 {
        // This change is large, so a user who has edited the manifest gets to review it.
        root_manifest::migrate_format_1(&mut manifest)?;
        let content = files::toml_like(&workspace.manifest(), &manifest)?.into();
        installer.install(&ShippedFile { path: MANIFEST, content })?;
    } else {
        installer.edit_manifest_in_place(&manifest)?;
    }
    installer.remove_obsolete(&shipped, judge_folder.as_deref())?;
    installer.finish()
}

/// Installs `testkit` and the crates that it needs, unless the workspace has a `testkit`.
pub fn add_testkit(workspace: &Workspace) -> Result<Changes> {
    let mut manifest = files::read_toml(&workspace.manifest())?;
    let Some(folder) = library_folder(&manifest, "testkit") else {
        bail!(
            "add `testkit = {{ path = \"tools/testkit\" }}` to [workspace.dependencies] in {}",
            display::path(&workspace.manifest()),
        );
    };
    if folder != TESTKIT || is_arenas_repository(workspace) {
        return Ok(Changes::default());
    }
    let lock = ArenaLock::load(&workspace.root)?.unwrap_or_default();
    // The folder alone proves nothing after an interruption, but arena.lock is written last.
    if workspace.root.join(TESTKIT).exists() && lock.has_files_in(TESTKIT) {
        return Ok(Changes::default());
    }
    let mut installer = Installer::new(&workspace.root, lock);
    installer.install_all(&shipped::files(&[FileGroup::Specs])?)?;
    root_manifest::add_spec_profile(&mut manifest)?;
    installer.edit_manifest_in_place(&manifest)?;
    installer.finish()
}

/// Fails if `init` found a Cargo.toml in the folder and the user has not yet merged ours into it.
pub fn ensure_merged(workspace: &Workspace) -> Result<()> {
    let new_manifest = workspace.root.join(format!("{MANIFEST}.new"));
    if new_manifest.exists()
        && let Ok(manifest) = files::read_toml(&workspace.manifest())
        && !names_fastio(&manifest)
    {
        let manifest = display::path(&workspace.manifest());
        bail!("merge {} into {manifest} first", display::path(&new_manifest));
    }
    Ok(())
}

/// Whether the workspace still builds specs with the tools of format 1.
pub fn has_old_tools(workspace: &Workspace) -> bool {
    files::read_toml(&workspace.manifest()).is_ok_and(|it| root_manifest::has_old_tools(&it))
}

/// Whether the workspace still builds specs with the tools of format 2, or older ones.
pub fn has_tools_up_to_format_2(workspace: &Workspace) -> bool {
    let has = |folder: &str| workspace.root.join(folder).exists();
    has_old_tools(workspace) || has(TESTKIT) && !has("tools/problem")
}

/// Resolves a merge conflict in arena.lock. Returns whether there was one.
pub fn resolve_merge_conflict(workspace: &Workspace) -> Result<bool> {
    ArenaLock::resolve_merge_conflict(&workspace.root)
}

/// Every workspace's root manifest lists `fastio`, so this tells it from another project's.
fn names_fastio(manifest: &DocumentMut) -> bool {
    library_folder(manifest, "fastio").is_some()
}

/// Whether this is a clone of arena's repository, from format 2 onwards.
fn is_arenas_repository(workspace: &Workspace) -> bool {
    // At commit 24a3515, this crate was still in `tools/project`.
    let build_scripts = ["tools/workspace/build.rs", "tools/project/build.rs"];
    build_scripts.iter().any(|script| workspace.root.join(script).exists())
}

/// The groups that are installed already, and those that a problem depends on.
fn groups_in_use(workspace: &Workspace, lock: &ArenaLock) -> Vec<FileGroup> {
    let problems = subfolders(&workspace.root.join(PROBLEMS));
    let mut groups = vec![FileGroup::Base];
    for (group, tool) in [(FileGroup::Specs, "testkit"), (FileGroup::Drawings, "sketch")] {
        let is_installed = lock.has_files_in(&format!("tools/{tool}"));
        if is_installed || problems.iter().any(|problem| depends_on(problem, tool)) {
            groups.push(group);
        }
    }
    if lock.has_files_in("tools/arena") {
        groups.push(FileGroup::Launcher);
    }
    groups
}

/// The folder of the `judge` crate that an older release shipped, if anything still depends on it:
/// a problem, a library, or a `testkit` whose manifest the user has edited. Cargo would build
/// nothing if that folder were removed.
fn judge_folder_in_use(workspace: &Workspace, manifest: &DocumentMut) -> Option<String> {
    let root = &workspace.root;
    let mut crates = subfolders(&root.join("crates"));
    crates.retain(|folder| !root_manifest::OLD_TOOLS.iter().any(|old| folder.ends_with(old)));
    crates.extend(subfolders(&root.join(PROBLEMS)));
    crates.push(root.join(TESTKIT));
    if !crates.iter().any(|folder| depends_on(folder, "judge")) {
        return None;
    }
    Some(library_folder(manifest, "judge").unwrap_or("tools/judge").to_owned())
}

/// Whether the crate in `folder` depends on `package`. A manifest that cannot be read does not.
fn depends_on(folder: &Path, package: &str) -> bool {
    let Ok(manifest) = files::read_toml(&folder.join(MANIFEST)) else { return false };
    let lists_it = |table: &&str| manifest.get(table).is_some_and(|it| it.get(package).is_some());
    ["dependencies", "dev-dependencies"].iter().any(lists_it)
}

fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}
