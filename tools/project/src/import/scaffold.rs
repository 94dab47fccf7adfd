//! Makes a problem's crate from the workspace's `templates/`.

use crate::template::{fill, toml_string};
use crate::workspace::history::Standing;
use crate::workspace::{Problem, Workspace};
use crate::{cargo, files, wording};
use anyhow::{Context, Result};
use std::fs;
use tempfile::TempDir;

/// What goes into a new problem's settings.
#[derive(Clone)]
pub struct Facts {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
}

impl Facts {
    pub const USUAL_TIME_LIMIT_MS: u64 = 2000;
    pub const USUAL_MEMORY_LIMIT_MB: u64 = 256;

    /// All that can be said of a problem without its statement.
    pub fn guessed(name: &str, url: Option<String>) -> Self {
        let (time_limit_ms, memory_limit_mb) =
            (Self::USUAL_TIME_LIMIT_MS, Self::USUAL_MEMORY_LIMIT_MB);
        Self { title: name.to_owned(), url, contest: None, time_limit_ms, memory_limit_mb }
    }

    /// The lines of `[package.metadata.problem]`.
    fn to_toml(&self) -> String {
        let Facts { title, url, contest, time_limit_ms, memory_limit_mb } = self;
        let line = |key, text: &Option<String>| {
            text.as_ref().map(|text| format!("{key} = {}\n", toml_string(text))).unwrap_or_default()
        };
        let (url, contest) = (line("url", url), line("contest", contest));
        format!(
            "title = {}\n{url}{contest}time-limit-ms = {time_limit_ms}\nmemory-limit-mb = {memory_limit_mb}",
            toml_string(title),
        )
    }
}

/// Makes the crate and its testdata folder, under a name that `names` has allowed.
pub(super) fn create(workspace: &Workspace, name: &str, facts: &Facts) -> Result<Problem> {
    let problem = workspace.problem(name);
    // Half a crate would break every cargo command, so it is made aside and moved in whole.
    let aside = TempDir::with_prefix_in(".new-", workspace.root.join("crates"));
    let aside = aside.context("cannot write in crates/")?;
    let draft = aside.path().join(name);
    files::create(
        &draft.join("Cargo.toml"),
        render(workspace, "manifest.toml", name, facts)?.as_bytes(),
    )?;
    files::create(
        &draft.join("src/main.rs"),
        render(workspace, "main.rs", name, facts)?.as_bytes(),
    )?;
    judge::Settings::load(&draft.join("Cargo.toml"))
        .context("templates/manifest.toml makes no valid manifest")?;

    fs::rename(&draft, &problem.folder)
        .with_context(|| format!("cannot create {}", wording::path(&problem.folder)))?;
    let finished = cargo::refresh_lock(workspace)
        .and_then(|()| files::create_folder(&problem.testdata))
        .and_then(|()| Standing::forget(&problem));
    if finished.is_err() {
        fs::rename(&problem.folder, &draft)?;
    }
    finished.with_context(|| format!("{name} was not made"))?;
    Ok(problem)
}

/// A file of `templates/`, filled in.
pub(crate) fn render(
    workspace: &Workspace,
    template: &str,
    name: &str,
    facts: &Facts,
) -> Result<String> {
    let (Facts { title, url, .. }, settings) = (facts, facts.to_toml());
    // So shown, neither can leave a `//` comment, nor hold what rustc refuses in one.
    let (title, url) = (wording::title(title), wording::title(url.as_deref().unwrap_or_default()));
    let values =
        [("{{name}}", name), ("{{settings}}", &settings), ("{{title}}", &title), ("{{url}}", &url)];
    let filled =
        fill(&files::read_text(&workspace.root.join("templates").join(template))?, &values);
    // An empty value must not leave blanks that rustfmt would object to.
    Ok(filled.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
}
