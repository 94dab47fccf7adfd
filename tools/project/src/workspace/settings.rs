//! Changes a setting from words on a command line.

use super::Problem;
use super::manifest::Manifest;
use crate::wording;
use anyhow::{Context, Result, bail};
use judge::{KEYS, Kind};
use toml_edit::Value;

/// Sets `key`, unless the settings would then be invalid. Returns the value as it is written.
pub fn set(problem: &Problem, key: &str, words: &[String]) -> Result<String> {
    let value = match (kind_of(key)?, words) {
        (Kind::List, [_, ..]) => words.iter().collect(),
        (Kind::Flag, []) => true.into(),
        (_, []) => bail!("`{key}` needs a value"),
        (Kind::Text, [text]) => text.into(),
        // What is neither a number nor a flag is refused below, as text.
        (_, [word]) => word.trim().parse::<Value>().unwrap_or_else(|_| word.into()),
        (..) => bail!("`{key}` takes one value; put quotes around one that has blanks"),
    };
    let (mut manifest, written) = (Manifest::of(problem)?, value.to_string());
    manifest.set(key, value);
    save_if_valid(&manifest).map(|()| written)
}

/// Returns whether it was set. A key that is not ours can be removed too.
pub fn unset(problem: &Problem, key: &str) -> Result<bool> {
    let mut manifest = Manifest::of(problem)?;
    if manifest.unset(key) {
        save_if_valid(&manifest).map(|()| true)
    } else {
        kind_of(key).map(|_| false)
    }
}

fn kind_of(key: &str) -> Result<Kind> {
    let known = KEYS.iter().find(|(known, _)| *known == key).map(|&(_, kind)| kind);
    known.with_context(|| {
        format!("there is no setting `{key}`{}", wording::nearest(key, KEYS.iter().map(|it| it.0)))
    })
}

fn save_if_valid(manifest: &Manifest) -> Result<()> {
    manifest.settings().context("nothing was changed")?;
    manifest.save()
}
