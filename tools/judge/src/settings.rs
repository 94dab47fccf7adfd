//! A problem's settings: `[package.metadata.problem]` in its manifest.

use crate::{Comparison, Error, Layout, Limits};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// What `time-limit-ms` may be.
pub const TIME_LIMITS_MS: RangeInclusive<u64> = 10..=600_000;
/// What `memory-limit-mb` may be. A program that does nothing already takes 2 MB.
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 4..=65_536;

const TABLE: &str = "[package.metadata.problem]";
const KEYS: [&str; 10] = [
    "title",
    "url",
    "contest",
    "time-limit-ms",
    "memory-limit-mb",
    "compare",
    "float-tolerance",
    "checker",
    "interactor",
    "protocol",
];

/// How a problem is judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    pub limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Protocol,
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
}

impl Settings {
    /// Reads the settings in a problem's Cargo.toml.
    pub fn load(manifest: &Path) -> Result<Self, Error> {
        let text = std::fs::read_to_string(manifest).map_err(crate::cannot("read", manifest))?;
        Self::parse(&text, manifest.parent().unwrap_or(Path::new("")))
            .map_err(|reason| Error::Settings { manifest: manifest.to_owned(), reason })
    }

    fn parse(manifest: &str, folder: &Path) -> Result<Self, String> {
        let manifest = manifest.parse::<DocumentMut>().map_err(|error| error.to_string())?;
        let table = ["package", "metadata", "problem"]
            .iter()
            .try_fold(manifest.as_item(), |item, key| item.get(key))
            .and_then(Item::as_table_like)
            .ok_or(format!("add {TABLE} with `title`, `time-limit-ms` and `memory-limit-mb`"))?;
        if let Some((key, _)) = table.iter().find(|(key, _)| !KEYS.contains(key)) {
            return Err(format!("unknown key `{key}` in {TABLE}; use {}", KEYS.join(", ")));
        }
        let keys = Keys(table);

        let layouts =
            [("lines", Layout::Lines), ("tokens", Layout::Tokens), ("exact", Layout::Exact)];
        let layout = keys.choice("compare", &layouts)?;
        let tolerance = keys.get("float-tolerance", "a number from 0 to below 1", |value| {
            let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
            number.filter(|tolerance| (0.0..1.0).contains(tolerance))
        })?;
        if layout == Layout::Exact && tolerance.is_some() {
            return Err("`float-tolerance` contradicts `compare = \"exact\"`; remove one".into());
        }
        let program = |key| {
            let file = keys.get(key, "the name of a file beside Cargo.toml", |value| {
                std::path::absolute(folder.join(value.as_str()?)).ok()
            })?;
            match file {
                Some(file) if !file.is_file() => {
                    Err(format!("`{key}` names {}, but there is no such file", file.display()))
                }
                file => Ok(file),
            }
        };
        Ok(Self {
            title: keys.required("title", "a string", |value| value.as_str().map(Into::into))?,
            url: keys.get("url", "an address that starts with https:// or http://", |value| {
                let is_web = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
                value.as_str().filter(is_web).map(Into::into)
            })?,
            contest: keys.get("contest", "a string", |value| value.as_str().map(Into::into))?,
            limits: Limits::new(
                Duration::from_millis(keys.whole_number("time-limit-ms", &TIME_LIMITS_MS)?),
                keys.whole_number("memory-limit-mb", &MEMORY_LIMITS_MB)?,
            ),
            comparison: Comparison { layout, tolerance },
            checker: program("checker")?,
            interactor: program("interactor")?,
            protocol: keys
                .choice("protocol", &[("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)])?,
        })
    }
}

/// Reads values so that every complaint names the key, what it takes and what it holds.
struct Keys<'a>(&'a dyn TableLike);

impl Keys<'_> {
    fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&Item) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        convert(value).map(Some).ok_or_else(|| {
            let found = match value.as_value() {
                Some(Value::String(text)) => format!("the string {:?}", text.value()),
                Some(Value::Integer(number)) => number.value().to_string(),
                Some(Value::Float(number)) => format!("{:?}", number.value()),
                _ => format!("a value of type {}", value.type_name()),
            };
            format!("`{key}` must be {wanted}, not {found}")
        })
    }

    fn required<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&Item) -> Option<T>,
    ) -> Result<T, String> {
        self.get(key, wanted, convert)?.ok_or(format!("add `{key}`, {wanted}, to {TABLE}"))
    }

    fn whole_number(&self, key: &str, range: &RangeInclusive<u64>) -> Result<u64, String> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.required(key, &wanted, |value| {
            value.as_integer()?.try_into().ok().filter(|number| range.contains(number))
        })
    }

    fn choice<T: Copy + Default>(&self, key: &str, options: &[(&str, T)]) -> Result<T, String> {
        let names: Vec<_> = options.iter().map(|(name, _)| format!("{name:?}")).collect();
        let chosen = self.get(key, &names.join(" or "), |value| {
            options.iter().find(|(name, _)| value.as_str() == Some(name)).map(|option| option.1)
        })?;
        Ok(chosen.unwrap_or_default())
    }
}
