//! Gives a problem a program of its own to edit, such as a checker, and wires it in.

use crate::workspace::Problem;
use crate::workspace::manifest::Manifest;
use crate::{files, wording};
use anyhow::{Context, Result, bail, ensure};
use judge::Protocol;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Checker,
    Interactor,
    Brute,
    Generator,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    const ALL: [Self; 3] = [Self::Rust, Self::Cpp, Self::Python];

    fn extension(self) -> &'static str {
        ["rs", "cpp", "py"][self as usize]
    }
}

macro_rules! starters {
    ($name:literal) => {
        [
            include_str!(concat!("starters/", $name, ".rs")),
            include_str!(concat!("starters/", $name, ".cpp")),
            include_str!(concat!("starters/", $name, ".py")),
        ]
    };
}

impl Part {
    /// The name of its file, less the extension, and of any setting for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Brute => "brute",
            Self::Generator => "gen",
        }
    }

    fn starter(self, language: Language) -> &'static str {
        let starters = match self {
            Self::Checker => starters!("checker"),
            Self::Interactor => starters!("interactor"),
            Self::Brute => starters!("brute"),
            Self::Generator => starters!("gen"),
        };
        starters[language as usize]
    }

    fn file(self, problem: &Problem, language: Language) -> PathBuf {
        problem.folder.join(self.name()).with_extension(language.extension())
    }
}

/// The problem's `brute.*` or `gen.*`, which its name alone wires in.
pub fn find(problem: &Problem, part: Part) -> Result<Option<PathBuf>> {
    let mut files =
        Language::ALL.into_iter().map(|it| part.file(problem, it)).filter(|file| file.exists());
    match (files.next(), files.next()) {
        (Some(one), Some(other)) => {
            let (one, other, flag) = (wording::path(&one), wording::path(&other), part.name());
            bail!("there are both {one} and {other}; pick one with --{flag}, or delete the other")
        }
        (only, _) => Ok(only),
    }
}

pub struct Added {
    pub file: PathBuf,
    /// If not, the user had written it, and it has only been wired in.
    pub is_new: bool,
}

/// With no `language`, a file that is there in any will do, and a new one is in Rust.
pub fn add(problem: &Problem, part: Part, language: Option<Language>) -> Result<Added> {
    if matches!(part, Part::Checker | Part::Interactor) {
        return add_juror(problem, part, language);
    }
    if let Some(file) = find(problem, part)? {
        bail!("{} has its {} already: {}", problem.name, part.name(), wording::path(&file));
    }
    let language = language.unwrap_or(Language::Rust);
    let file = part.file(problem, language);
    files::create(&file, part.starter(language).as_bytes()).map(|()| Added { file, is_new: true })
}

fn add_juror(problem: &Problem, part: Part, language: Option<Language>) -> Result<Added> {
    let (key, mut manifest) = (part.name(), Manifest::of(problem)?);
    let named =
        manifest.setting(key).and_then(|file| file.as_str()).map(|it| problem.folder.join(it));
    if let Some(file) = named.filter(|file| file.exists()) {
        bail!("{} has its {key} already: {}", problem.name, wording::path(&file));
    }
    manifest.unset(key);
    let settings = manifest.settings().with_context(|| wording::path(&problem.manifest()))?;
    let written = Language::ALL.into_iter().find(|&language| part.file(problem, language).exists());
    let language = language.or(written).unwrap_or(Language::Rust);
    let file = part.file(problem, language);
    let is_new = !file.exists();
    if is_new {
        ensure!(
            settings.protocol == Protocol::Testlib,
            "a new {key} follows testlib's protocol; first run `{}`",
            wording::invocation(format!("set {} protocol testlib", problem.alias)),
        );
        files::create(&file, part.starter(language).as_bytes())?;
    }
    manifest.set(key, format!("{key}.{}", language.extension()));
    let wired = manifest.settings().and_then(|_| manifest.save());
    if wired.is_err() && is_new {
        files::remove(&file)?;
    }
    wired.map(|()| Added { file, is_new })
}
