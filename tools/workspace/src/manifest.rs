//! Reads a problem's manifest without checking its settings, and edits it without disturbing its
//! comments and layout.

use crate::files;
use crate::layout::Problem;
use anyhow::{Error, Result};
use problem::Settings;
use std::fs::File;
use std::ops::Deref;
use toml_edit::{DocumentMut, Item, Value};

/// The keys that lead to the table of settings.
const SETTINGS_PATH: [&str; 3] = ["package", "metadata", "problem"];

/// The settings that say which problem this is. They can be read even if another one is invalid.
#[derive(Clone, Default)]
pub struct ProblemInfo {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
}

impl ProblemInfo {
    /// All fields are empty if the manifest cannot be read.
    pub fn of(problem: &Problem) -> Self {
        let Ok(manifest) = Manifest::of(problem) else { return Self::default() };
        let text = |key| manifest.setting(key).and_then(Item::as_str).map(str::to_owned);
        Self {
            title: text("title").unwrap_or_default(),
            url: text("url"),
            contest: text("contest"),
        }
    }
}

/// A problem's Cargo.toml.
pub struct Manifest<'a> {
    problem: &'a Problem,
    document: DocumentMut,
}

impl<'a> Manifest<'a> {
    /// Reads the manifest. To change it, use [`Self::edit`].
    pub fn of(problem: &'a Problem) -> Result<Self> {
        Ok(Self { problem, document: files::read_toml(&problem.manifest())? })
    }

    /// Waits until nobody else is editing a manifest of this workspace, and then reads this one.
    ///
    /// Drop one editor before you ask for another, or this waits for ever.
    pub fn edit(problem: &'a Problem) -> Result<ManifestEditor<'a>> {
        // The manifest itself cannot be the lock, because saving replaces it with a new file.
        let lock = files::lock(&problem.workspace.state_folder()?.join("manifests.lock"))?;
        Ok(ManifestEditor { manifest: Self::of(problem)?, _lock: lock })
    }

    pub fn setting(&self, key: &str) -> Option<&Item> {
        let table = SETTINGS_PATH.iter().try_fold(self.document.as_item(), |at, key| at.get(key));
        table?.get(key)
    }

    /// Whether there is a target with this name. `kind` is its table, such as `bench`.
    pub fn declares(&self, kind: &str, name: &str) -> bool {
        self.targets(kind).any(|target| target.get("name").and_then(Item::as_str) == Some(name))
    }

    /// The name of the `[[bin]]` that has this `path`.
    pub fn bin_at(&self, path: &str) -> Option<&str> {
        let has_path = |bin: &&Item| bin.get("path").and_then(Item::as_str) == Some(path);
        self.targets("bin").find(has_path)?.get("name")?.as_str()
    }

    /// Whether the package has the name of the problem's folder, as it must.
    pub fn is_named_for_its_folder(&self) -> bool {
        let name = self.document.get("package").and_then(|package| package.get("name"));
        name.and_then(Item::as_str) == Some(&self.problem.name)
    }

    pub fn has_dev_dependency(&self, name: &str) -> bool {
        self.document.get("dev-dependencies").and_then(|table| table.get(name)).is_some()
    }

    /// Checks the settings and returns them, with any edits that are not saved yet.
    pub fn settings(&self) -> Result<Settings> {
        Settings::parse(&self.document.to_string(), &self.problem.folder).map_err(Error::msg)
    }

    fn targets(&self, kind: &str) -> impl Iterator<Item = &Item> {
        let array = self.document.get(kind);
        // An index works both for `[[bin]]` tables and for an inline array.
        (0..).map_while(move |index| array?.get(index))
    }
}

/// A manifest that can be changed. Until this is dropped, other editors wait, so that no process
/// saves an old copy over the change of another.
pub struct ManifestEditor<'a> {
    manifest: Manifest<'a>,
    _lock: File,
}

impl<'a> Deref for ManifestEditor<'a> {
    type Target = Manifest<'a>;

    fn deref(&self) -> &Manifest<'a> {
        &self.manifest
    }
}

impl ManifestEditor<'_> {
    /// Sets a setting. A comment beside its old value is kept.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        // If the settings are not a table, `settings` reports that.
        let Some(slot) = self.settings_table().and_then(|table| table.get_mut(key)) else { return };
        let mut value = value.into();
        if let Some(old) = slot.as_value() {
            value.decor_mut().clone_from(old.decor());
        }
        *slot = Item::Value(value);
    }

    /// Removes a setting, and returns whether it was set.
    pub fn unset(&mut self, key: &str) -> bool {
        let table = self.settings_table().and_then(Item::as_table_like_mut);
        table.and_then(|table| table.remove(key)).is_some()
    }

    /// Adds text at the end. Fails, and changes nothing, if the result is not valid TOML.
    pub fn append(&mut self, tables: &str) -> Result<()> {
        self.manifest.document = format!("{}{tables}", self.document).parse()?;
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        files::replace_toml(&self.problem.manifest(), &self.document)
    }

    fn settings_table(&mut self) -> Option<&mut Item> {
        let root = self.manifest.document.as_item_mut();
        SETTINGS_PATH.iter().try_fold(root, |at, key| at.get_mut(key))
    }
}
