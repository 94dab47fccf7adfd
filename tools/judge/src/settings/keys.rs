//! Reads values so that every complaint names the key, what it takes and what it holds.

use std::ops::RangeInclusive;
use toml_edit::{Item, TableLike, Value};

pub const TABLE: &str = "[package.metadata.problem]";

pub struct Keys<'a>(pub &'a dyn TableLike);

impl<'a> Keys<'a> {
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

    pub fn required<T>(
        &self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&Item) -> Option<T>,
    ) -> Result<T, String> {
        self.get(key, wanted, convert)?.ok_or(format!("add `{key}`, {wanted}, to {TABLE}"))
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
