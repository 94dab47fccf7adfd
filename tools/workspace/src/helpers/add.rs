//! Gives a problem a helper program to edit, and names it in the settings if it must be.

use crate::layout::Problem;
use crate::manifest::Manifest;
use crate::missing::Missing;
use crate::role::Role;
use crate::{display, files};
use anyhow::{Context, Result, bail, ensure};
use problem::Protocol;
use problem::helper::Language;
use std::path::{Path, PathBuf};

pub struct Added {
    pub file: PathBuf,
    /// If not, the user had written the file, and it has only been named in the settings.
    pub is_new: bool,
}

/// With no `language`, a file that is there in any language will do, and a new one is in Rust.
pub fn add(problem: &Problem, role: Role, language: Option<Language>) -> Result<Added> {
    if role.has_setting() {
        return add_with_setting(problem, role, language);
    }
    if let Some(file) = role.find(problem)? {
        bail!(has_it_already(problem, role, &file));
    }
    let language = language.unwrap_or(Language::Rust);
    let file = role.usual_file(problem, language);
    files::create(&file, starter(role, language)?.as_bytes())?;
    Ok(Added { file, is_new: true })
}

fn add_with_setting(problem: &Problem, role: Role, language: Option<Language>) -> Result<Added> {
    let key = role.name();
    let mut manifest = Manifest::edit(problem)?;
    if let Some(name) = manifest.setting(key).and_then(|name| name.as_str()) {
        let file = problem.folder.join(name);
        ensure!(!file.exists(), has_it_already(problem, role, &file));
    }
    manifest.unset(key);
    let settings = manifest.settings().with_context(|| display::path(&problem.manifest()))?;

    let is_written = |language: &Language| role.usual_file(problem, *language).exists();
    let language =
        language.or(Language::ALL.into_iter().find(is_written)).unwrap_or(Language::Rust);
    let file = role.usual_file(problem, language);
    let is_new = !file.exists();
    if is_new {
        ensure!(
            !role.is_jury() || settings.protocol.unwrap_or_default() == Protocol::Testlib,
            Missing::TestlibProtocol { role: key, alias: problem.alias.clone() }
        );
        files::create(&file, starter(role, language)?.as_bytes())?;
    }

    manifest.set(key, format!("{key}.{}", language.extension()));
    if let Err(error) = manifest.settings().and_then(|_| manifest.save()) {
        if is_new {
            files::remove(&file)?;
        }
        return Err(error);
    }
    Ok(Added { file, is_new })
}

fn has_it_already(problem: &Problem, role: Role, file: &Path) -> String {
    format!("{} has its {} already: {}", problem.name, role.name(), display::path(file))
}

fn starter(role: Role, language: Language) -> Result<&'static str> {
    Ok(match (role, language) {
        (Role::Checker, Language::Rust) => include_str!("starters/checker.rs"),
        (Role::Checker, Language::Cpp) => include_str!("starters/checker.cpp"),
        (Role::Checker, Language::Python) => include_str!("starters/checker.py"),
        (Role::Interactor, Language::Rust) => include_str!("starters/interactor.rs"),
        (Role::Interactor, Language::Cpp) => include_str!("starters/interactor.cpp"),
        (Role::Interactor, Language::Python) => include_str!("starters/interactor.py"),
        (Role::Brute, Language::Rust) => include_str!("starters/brute.rs"),
        (Role::Brute, Language::Cpp) => include_str!("starters/brute.cpp"),
        (Role::Brute, Language::Python) => include_str!("starters/brute.py"),
        (Role::Generator, Language::Rust) => include_str!("starters/gen.rs"),
        (Role::Generator, Language::Cpp) => include_str!("starters/gen.cpp"),
        (Role::Generator, Language::Python) => include_str!("starters/gen.py"),
        (Role::Validator, Language::Rust) => include_str!("starters/validator.rs"),
        (Role::Validator, Language::Cpp) => include_str!("starters/validator.cpp"),
        (Role::Validator, Language::Python) => include_str!("starters/validator.py"),
        (Role::Tester | Role::Solution, _) => bail!("there is no {} to start from", role.name()),
    })
}
