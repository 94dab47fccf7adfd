//! Changes a problem's setting, given the words of a command line.

use crate::display;
use crate::layout::Problem;
use crate::manifest::{Manifest, ManifestEditor};
use anyhow::{Context, Result, bail};
use problem::{KEYS, ValueType};
use toml_edit::Value;

/// Sets `key`, unless the settings would then be invalid. Returns the value as it is written.
pub fn set(problem: &Problem, key: &str, words: &[String]) -> Result<String> {
    let value = parse_value(key, words)?;
    let written = value.to_string();
    let mut manifest = Manifest::edit(problem)?;
    manifest.set(key, value);
    save_if_valid(&manifest)?;
    Ok(written)
}

/// Removes `key`, and returns whether it was set. An unknown key, such as a misspelt one, can be
/// removed too.
pub fn unset(problem: &Problem, key: &str) -> Result<bool> {
    let mut manifest = Manifest::edit(problem)?;
    let was_set = manifest.unset(key);
    if was_set {
        save_if_valid(&manifest)?;
    } else {
        // Fails if the key is neither in the manifest nor the name of a setting.
        value_type(key)?;
    }
    Ok(was_set)
}

fn parse_value(key: &str, words: &[String]) -> Result<Value> {
    Ok(match (value_type(key)?, words) {
        (ValueType::List, [_, ..]) => words.iter().collect(),
        (ValueType::Flag, []) => true.into(),
        (_, []) => bail!("`{key}` needs a value"),
        (ValueType::Text, [text]) => text.into(),
        // A word that is not a number or a flag stays text. Checking the settings then refuses
        // it, with a message that says what the key takes.
        (_, [word]) => word.trim().parse::<Value>().unwrap_or_else(|_| word.into()),
        (..) => bail!("`{key}` takes one value; put quotes around one that has blanks"),
    })
}

fn value_type(key: &str) -> Result<ValueType> {
    let Some(&(_, value_type)) = KEYS.iter().find(|(known, _)| *known == key) else {
        let known = KEYS.iter().map(|&(known, _)| known);
        bail!("there is no setting `{key}`{}", display::nearest(key, known));
    };
    Ok(value_type)
}

fn save_if_valid(manifest: &ManifestEditor) -> Result<()> {
    manifest.settings().context("nothing was changed")?;
    manifest.save()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(key: &str, words: &[&str]) -> Result<String> {
        let words: Vec<_> = words.iter().copied().map(String::from).collect();
        Ok(parse_value(key, &words)?.to_string())
    }

    #[test]
    fn words_become_a_value_of_the_keys_type() {
        for (key, words, expected) in [
            ("ignore-case", &[][..], "true"),
            ("ignore-case", &["false"], "false"),
            ("time-limit-ms", &[" 1500 "], "1500"),
            ("float-tolerance", &["1e-6"], "1e-6"),
            ("time-limit-ms", &["2s"], "\"2s\""),
            ("title", &["1984"], "\"1984\""),
            ("title", &["true"], "\"true\""),
            ("checker-args", &["1"], "[\"1\"]"),
            ("checker-args", &["float_tolerance", "1e-6"], "[\"float_tolerance\", \"1e-6\"]"),
        ] {
            assert_eq!(written(key, words).unwrap(), expected, "{key} {words:?}");
        }
    }

    #[test]
    fn an_unknown_key_or_a_wrong_number_of_words_is_refused() {
        for (key, words, start) in [
            ("title", &[][..], "`title` needs a value"),
            ("checker-args", &[], "`checker-args` needs a value"),
            ("title", &["two", "words"], "`title` takes one value"),
            ("interactive", &["true", "false"], "`interactive` takes one value"),
            ("ignore_case", &[], "there is no setting `ignore_case`; nearest: ignore-case"),
        ] {
            let error = written(key, words).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
