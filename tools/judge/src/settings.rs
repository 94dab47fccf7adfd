//! A problem's settings: `[package.metadata.problem]` in its manifest.

mod keys;

use self::keys::{Keys, TABLE};
use crate::{Comparison, Error, Layout, Limits};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{DocumentMut, Item};

/// What `time-limit-ms` may be.
pub const TIME_LIMITS_MS: RangeInclusive<u64> = 10..=600_000;
/// What `memory-limit-mb` may be. A program that does nothing already takes 2 MB.
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 4..=65_536;

/// Each setting, and what kind of value it takes.
pub const KEYS: [(&str, Kind); 16] = [
    ("title", Kind::Text),
    ("url", Kind::Text),
    ("contest", Kind::Text),
    ("time-limit-ms", Kind::Number),
    ("memory-limit-mb", Kind::Number),
    ("compare", Kind::Text),
    ("ignore-case", Kind::Flag),
    ("float-tolerance", Kind::Number),
    ("many-answers", Kind::Flag),
    ("interactive", Kind::Flag),
    ("input-file", Kind::Text),
    ("output-file", Kind::Text),
    ("checker", Kind::Text),
    ("checker-args", Kind::List),
    ("interactor", Kind::Text),
    ("protocol", Kind::Text),
];

const LAYOUTS: [(&str, Layout); 4] = [
    ("lines", Layout::Lines),
    ("tokens", Layout::Tokens),
    ("tokens-by-line", Layout::TokensByLine),
    ("exact", Layout::Exact),
];

/// How a judge compares where a problem has no checker, as known in December 2026: its domain, its
/// layout, and whether it ignores letter case. It is here, and not in the judges' profiles, because
/// a spec must know it under a plain `cargo test`.
const JUDGES_RULES: [(&str, Layout, bool); 4] = [
    ("codeforces.com", Layout::Tokens, false),
    ("dmoj.ca", Layout::TokensByLine, false),
    ("judge.yosupo.jp", Layout::Tokens, false),
    ("kattis.com", Layout::Tokens, true),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Number,
    Text,
    List,
}

/// How a problem is judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    pub limits: Limits,
    pub comparison: Comparison,
    /// An output that is not the expected one may be right too.
    pub has_many_answers: bool,
    /// It has an interactor, or would need one.
    pub is_interactive: bool,
    pub files: NamedFiles,
    pub checker: Option<PathBuf>,
    /// For the checker and the interactor, after the protocol's own.
    pub checker_arguments: Vec<String>,
    pub interactor: Option<PathBuf>,
    pub protocol: Protocol,
}

/// What a solution uses in place of stdin and stdout, in the folder where it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Whether this names a file in the current folder, on every system.
    pub fn is_plain(name: &str) -> bool {
        !name.trim_matches('.').is_empty()
            && !name.contains(|c: char| c.is_control() || "/\\:".contains(c))
    }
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

    /// Whether an ICPC validator judges. It wants the `.ans`, beside which a `.out` is an example.
    pub fn has_validator(&self) -> bool {
        self.protocol == Protocol::Icpc && (self.checker.is_some() || self.interactor.is_some())
    }

    /// The same as [`Self::load`] for a manifest that is yet to be saved in `folder`.
    pub fn parse(manifest: &str, folder: &Path) -> Result<Self, String> {
        let manifest = manifest.parse::<DocumentMut>().map_err(|error| error.to_string())?;
        let table = ["package", "metadata", "problem"]
            .iter()
            .try_fold(manifest.as_item(), |item, key| item.get(key))
            .and_then(Item::as_table_like)
            .ok_or(format!("add {TABLE} with `title`, `time-limit-ms` and `memory-limit-mb`"))?;
        let known = KEYS.map(|(key, _)| key);
        if let Some((key, _)) = table.iter().find(|(key, _)| !known.contains(key)) {
            return Err(format!("unknown key `{key}` in {TABLE}; use {}", known.join(", ")));
        }
        let keys = Keys(table);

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
        let file = |key| {
            keys.get(key, "the name of a file, with no folder", |value| {
                value.as_str().filter(|name| NamedFiles::is_plain(name)).map(String::from)
            })
        };
        let url = keys.get("url", "an address that starts with https:// or http://", |value| {
            let is_web = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
            value.as_str().filter(is_web)
        })?;
        let arguments = keys.get("checker-args", "a list of strings", |value| {
            value.as_array()?.iter().map(|word| word.as_str().map(String::from)).collect()
        })?;
        let protocols = [("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)];
        let interactor = program("interactor")?;
        let files = NamedFiles { input: file("input-file")?, output: file("output-file")? };
        if interactor.is_some() && files != NamedFiles::default() {
            return Err(
                "an `interactor` talks on stdin and stdout; remove `input-file` and `output-file`"
                    .into(),
            );
        }
        if files.input.is_some() && files.input == files.output {
            return Err("`input-file` and `output-file` must differ".into());
        }
        Ok(Self {
            title: keys.required("title", "a string", |value| value.as_str().map(Into::into))?,
            url: url.map(Into::into),
            contest: keys.get("contest", "a string", |value| value.as_str().map(Into::into))?,
            limits: Limits::new(
                Duration::from_millis(keys.whole_number("time-limit-ms", &TIME_LIMITS_MS)?),
                keys.whole_number("memory-limit-mb", &MEMORY_LIMITS_MB)?,
            ),
            comparison: comparison(&keys, url)?,
            has_many_answers: keys.flag("many-answers")?.unwrap_or(false),
            is_interactive: keys.flag("interactive")?.unwrap_or(false) || interactor.is_some(),
            files,
            checker: program("checker")?,
            checker_arguments: arguments.unwrap_or_default(),
            interactor,
            protocol: keys.choice("protocol", &protocols)?.unwrap_or_default(),
        })
    }
}

fn comparison(keys: &Keys, url: Option<&str>) -> Result<Comparison, String> {
    let host = url.and_then(|url| url.split(['/', '?', '#']).nth(2)?.split(':').next());
    let host = format!(".{}", host.unwrap_or_default().to_lowercase());
    let judges = JUDGES_RULES.iter().find(|(domain, ..)| host.ends_with(&format!(".{domain}")));
    let (layout, ignore_case) = match keys.choice("compare", &LAYOUTS)? {
        Some(layout) => (layout, false),
        None => judges.map(|&(_, layout, ignore_case)| (layout, ignore_case)).unwrap_or_default(),
    };
    let ignore_case = keys.flag("ignore-case")?.unwrap_or(ignore_case);
    let tolerance = keys.get("float-tolerance", "a number from 0 to below 1", |value| {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.filter(|tolerance| (0.0..1.0).contains(tolerance))
    })?;
    if layout == Layout::Exact && (ignore_case || tolerance.is_some()) {
        let key = if ignore_case { "ignore-case" } else { "float-tolerance" };
        return Err(format!("`{key}` contradicts `compare = \"exact\"`; remove one"));
    }
    Ok(Comparison { layout, tolerance, ignore_case })
}
