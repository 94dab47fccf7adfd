//! Reads a problem's manifest without judging it, and changes it without disturbing the rest.

use super::Problem;
use crate::files;
use anyhow::{Error, Result};
use judge::Settings;
use toml_edit::{DocumentMut, Item, Value};

const SETTINGS: [&str; 3] = ["package", "metadata", "problem"];

/// What a problem is known by. One with a broken setting is still that problem.
#[derive(Clone, Default)]
pub struct Identity {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
}

/// A problem's Cargo.toml.
pub struct Manifest<'a> {
    problem: &'a Problem,
    pub document: DocumentMut,
}

impl<'a> Manifest<'a> {
    pub fn of(problem: &'a Problem) -> Result<Self> {
        Ok(Self { problem, document: files::read_toml(&problem.manifest())? })
    }

    pub fn setting(&self, key: &str) -> Option<&Item> {
        SETTINGS.iter().chain([&key]).try_fold(self.document.as_item(), |at, key| at.get(key))
    }

    fn identity(&self) -> Identity {
        let text = |key| self.setting(key).and_then(Item::as_str).map(str::to_owned);
        Identity {
            title: text("title").unwrap_or_default(),
            url: text("url"),
            contest: text("contest"),
        }
    }

    /// Any comment beside the old value stays.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let table =
            SETTINGS.iter().try_fold(self.document.as_item_mut(), |at, key| at.get_mut(key));
        // Without the table there are no valid settings, whatever is added.
        let Some(slot) = table.and_then(|table| table.get_mut(key)) else { return };
        let mut value = value.into();
        if let Some(old) = slot.as_value() {
            value.decor_mut().clone_from(old.decor());
        }
        *slot = Item::Value(value);
    }

    /// Returns whether it was set.
    pub fn unset(&mut self, key: &str) -> bool {
        let table =
            SETTINGS.iter().try_fold(self.document.as_item_mut(), |at, key| at.get_mut(key));
        let Some(table) = table.and_then(Item::as_table_like_mut) else { return false };
        table.remove(key).is_some()
    }

    /// Whether it has a table such as `[[bench]]` with this name.
    pub fn declares(&self, kind: &str, name: &str) -> bool {
        let targets = self.document.get(kind);
        let mut targets = (0..).map_while(|index| targets?.get(index));
        targets.any(|target| target.get("name").and_then(Item::as_str) == Some(name))
    }

    /// The name of the `[[bin]]` that has this `path`.
    pub fn bin_at(&self, path: &str) -> Option<&str> {
        let mut targets = (0..).map_while(|index| self.document.get("bin")?.get(index));
        targets
            .find(|it| it.get("path").and_then(Item::as_str) == Some(path))?
            .get("name")?
            .as_str()
    }

    pub fn is_named_for_its_folder(&self) -> bool {
        let name = self.document.get("package").and_then(|package| package.get("name"));
        name.and_then(Item::as_str) == Some(&self.problem.name)
    }

    pub fn has_dev_dependency(&self, name: &str) -> bool {
        self.document.get("dev-dependencies").and_then(|table| table.get(name)).is_some()
    }

    /// The settings as they would be once saved.
    pub fn settings(&self) -> Result<Settings> {
        Settings::parse(&self.document.to_string(), &self.problem.folder).map_err(Error::msg)
    }

    pub fn save(&self) -> Result<()> {
        files::replace_toml(&self.problem.manifest(), &self.document)
    }
}

impl Identity {
    /// Empty if the manifest cannot be read.
    pub fn of(problem: &Problem) -> Self {
        Manifest::of(problem).map(|manifest| manifest.identity()).unwrap_or_default()
    }
}
