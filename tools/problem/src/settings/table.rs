//! Reads the values of `[package.metadata.problem]`. Every error names the key, what the key takes,
//! and what it holds.

use std::ops::RangeInclusive;
use toml_edit::{DocumentMut, Item, TableLike, Value};

const TABLE: &str = "[package.metadata.problem]";

pub struct Table<'a>(&'a dyn TableLike);

impl<'a> Table<'a> {
    /// Fails if the manifest lacks the table, or if the table has a key that is not known.
    pub fn find(manifest: &'a DocumentMut, known_keys: &[&str]) -> Result<Self, String> {
        let table = ["package", "metadata", "problem"]
            .iter()
            .try_fold(manifest.as_item(), |item, key| item.get(key))
            .and_then(Item::as_table_like)
            .ok_or(format!("add {TABLE} with `title`, `time-limit-ms` and `memory-limit-mb`"))?;
        if let Some((key, _)) = table.iter().find(|(key, _)| !known_keys.contains(key)) {
            return Err(format!("unknown key `{key}` in {TABLE}; use {}", known_keys.join(", ")));
        }
        Ok(Self(table))
    }

    /// The value of `key`, if it is set. `convert` returns `None` for a value that is not valid,
    /// and `wanted` describes a valid one for the error.
    pub fn get<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        convert(value).map(Some).ok_or_else(|| {
            let found = match value.as_value() {
                Some(Value::String(text)) => format!("the string {:?}", text.value()),
                Some(Value::Integer(number)) => number.value().to_string(),
                Some(Value::Boolean(flag)) => flag.value().to_string(),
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

    pub fn text(&self, key: &str) -> Result<Option<String>, String> {
        self.get(key, "a string", |value| value.as_str().map(String::from))
    }

    pub fn required_text(&self, key: &str) -> Result<String, String> {
        self.required(key, "a string", |value| value.as_str().map(String::from))
    }

    pub fn list(&self, key: &str) -> Result<Option<Vec<String>>, String> {
        self.get(key, "a list of strings", |value| {
            value.as_array()?.iter().map(|word| word.as_str().map(String::from)).collect()
        })
    }

    pub fn whole_number(&self, key: &str, range: &RangeInclusive<u64>) -> Result<u64, String> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.required(key, &wanted, |value| {
            value.as_integer()?.try_into().ok().filter(|number| range.contains(number))
        })
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, String> {
        self.get(key, "true or false", Item::as_bool)
    }

    pub fn choice<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<Option<T>, String> {
        let names: Vec<_> = options.iter().map(|(name, _)| format!("{name:?}")).collect();
        self.get(key, &names.join(" or "), |value| {
            options.iter().find(|(name, _)| value.as_str() == Some(name)).map(|option| option.1)
        })
    }
}
