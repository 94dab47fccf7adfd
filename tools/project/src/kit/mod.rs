//! Makes a workspace of the user's own, and brings it up to date.

mod contents;
mod manifest;
mod record;
mod sync;

pub use sync::Change;

use self::contents::{File, MANIFEST, Part};
use self::record::Record;
use self::sync::Sync;
use crate::files;
use crate::wording;
use crate::workspace::manifest::Manifest;
use crate::workspace::{Workspace, library_folder};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const TESTKIT: &str = "tools/testkit";

/// What `init` or `update` did.
pub struct Changes(pub Vec<(PathBuf, Change)>);

impl Changes {
    /// The new version of the workspace's manifest, if the user has yet to take it over.
    pub fn awaited_manifest(&self, root: &Path) -> Option<&Path> {
        self.0.iter().find_map(|(file, change)| match change {
            Change::Beside(new) if *file == root.join(MANIFEST) => Some(new.as_path()),
            _ => None,
        })
    }
}

/// Makes a workspace in `root`, around whatever is there.
pub fn init(root: &Path) -> Result<Changes> {
    let workspace = Workspace::at(root);
    let is_workspace = files::read_toml(&workspace.manifest())
        .is_ok_and(|manifest| library_folder(&manifest, "fastio").is_some());
    let has_record = root.join(record::FILE).exists();
    ensure!(
        !(is_workspace && root.join("crates/arena").exists() || is_source(&workspace)),
        "{} is a workspace already; run `arena update` in it",
        wording::path(root),
    );
    let mut sync = Sync::new(root, if has_record { Record::of(root)? } else { Record::default() });
    contents::files(&[Part::Base])?.iter().try_for_each(|file| sync.bring(file))?;
    if !is_workspace {
        sync.record.forget(MANIFEST);
        sync.bring(&File { path: MANIFEST, content: manifest::STARTER.into() })?;
    }
    sync.finish().map(Changes)
}

/// Brings a workspace up to this release.
pub fn update(workspace: &Workspace) -> Result<Changes> {
    ensure!(!is_source(workspace), "this is arena's own source; `git pull` updates it");
    ensure_merged(workspace)?;
    let mut sync = Sync::new(&workspace.root, Record::of(&workspace.root)?);
    let was_source = has_old_tools(workspace);
    if was_source {
        sync.record.recall_first_release();
    }
    let parts = parts_in_use(workspace, &sync.record)?;
    let gains_specs = was_source || parts.contains(&Part::Specs) && !sync.record.covers(TESTKIT);
    let shipped = contents::files(&parts)?;
    shipped.iter().try_for_each(|file| sync.bring(file))?;

    let mut manifest = files::read_toml(&workspace.manifest())?;
    let before = manifest.to_string();
    manifest::migrate(&mut manifest)?;
    if gains_specs {
        manifest::add_spec_profile(&mut manifest)?;
    }
    if manifest.to_string() != before {
        let content = files::toml_like(&workspace.manifest(), &manifest)?.into();
        sync.bring(&File { path: MANIFEST, content })?;
    }
    sync.retire_all_but(&shipped)?;
    sync.finish().map(Changes)
}

/// Brings `testkit` in, unless the workspace has one.
pub fn add_testkit(workspace: &Workspace) -> Result<Changes> {
    let mut manifest = files::read_toml(&workspace.manifest())?;
    let path = library_folder(&manifest, "testkit").unwrap_or_default();
    ensure!(
        !path.is_empty(),
        "add `testkit = {{ path = \"tools/testkit\" }}` to [workspace.dependencies] in {}",
        wording::path(&workspace.manifest()),
    );
    let is_ours = path == TESTKIT && !is_source(workspace);
    let root = &workspace.root;
    let record =
        if root.join(record::FILE).exists() { Record::of(root)? } else { Record::default() };
    // The record is written last, so this also holds after an interruption.
    if !is_ours || root.join(path).exists() && record.covers(TESTKIT) {
        return Ok(Changes(Vec::new()));
    }
    let mut sync = Sync::new(root, record);
    contents::files(&[Part::Specs])?.iter().try_for_each(|file| sync.bring(file))?;
    let was_unedited = sync.record.matches(MANIFEST, &files::read(&workspace.manifest())?);
    manifest::add_spec_profile(&mut manifest)?;
    files::replace_toml(&workspace.manifest(), &manifest)?;
    if was_unedited {
        sync.record.note(MANIFEST, manifest.to_string().as_bytes());
    }
    sync.finish().map(Changes)
}

/// Fails while the manifest is still the one that `init` found in the folder.
pub fn ensure_merged(workspace: &Workspace) -> Result<()> {
    let ours = workspace.root.join(format!("{MANIFEST}.new"));
    let lacks_fastio = |manifest| library_folder(&manifest, "fastio").is_none();
    ensure!(
        !(ours.exists() && files::read_toml(&workspace.manifest()).is_ok_and(lacks_fastio)),
        "merge {} into {} first",
        wording::path(&ours),
        wording::path(&workspace.manifest()),
    );
    Ok(())
}

/// Whether the workspace still builds specs with the first release's tools.
pub fn has_old_tools(workspace: &Workspace) -> bool {
    files::read_toml(&workspace.manifest()).is_ok_and(|manifest| manifest::has_old_tools(&manifest))
}

fn is_source(workspace: &Workspace) -> bool {
    workspace.root.join("tools/project/build.rs").exists()
}

fn parts_in_use(workspace: &Workspace, record: &Record) -> Result<Vec<Part>> {
    let problems = workspace.problems()?;
    let manifests: Vec<_> = problems.iter().flat_map(Manifest::of).collect();
    let was_source = has_old_tools(workspace);
    let is_in_use = |tool: &str| {
        was_source
            || record.covers(&format!("tools/{tool}"))
            || manifests.iter().any(|manifest| manifest.has_dev_dependency(tool))
    };
    let optional =
        [(Part::Specs, "testkit"), (Part::Drawings, "sketch"), (Part::Launcher, "arena")];
    let in_use = optional.into_iter().filter(|(_, tool)| is_in_use(tool)).map(|(part, _)| part);
    Ok([Part::Base].into_iter().chain(in_use).collect())
}
