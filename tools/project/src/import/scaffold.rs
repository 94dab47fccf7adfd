//! Makes a problem's crate from the workspace's `templates/`.

use crate::judges::Profile;
use crate::template::{fill, toml_string};
use crate::wording::{self, invocation};
use crate::workspace::history::{self, Standing};
use crate::workspace::{Problem, Workspace};
use crate::{cargo, files, kit};
use anyhow::{Context, Result};
use judge::NamedFiles;
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use toml_edit::Value;

/// What goes into a new problem's settings.
#[derive(Clone)]
pub struct Facts {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    /// The settings that only some problems need.
    pub rules: Vec<Rule>,
}

/// A setting that an import could tell is needed.
#[derive(Clone)]
pub struct Rule {
    pub key: &'static str,
    pub value: Value,
    /// What gives it away.
    pub reason: &'static str,
}

impl Facts {
    pub const USUAL_TIME_LIMIT_MS: u64 = 2000;

    /// All that can be said of a problem without its statement.
    pub fn guessed(name: &str, url: Option<String>, judge: &Profile) -> Self {
        Self {
            title: name.to_owned(),
            url,
            contest: None,
            time_limit_ms: Self::USUAL_TIME_LIMIT_MS,
            memory_limit_mb: judge.memory_limit_mb,
            rules: Vec::new(),
        }
    }

    /// The lines of `[package.metadata.problem]`.
    fn to_toml(&self) -> String {
        let Facts { title, url, contest, time_limit_ms, memory_limit_mb, rules } = self;
        let line = |key, text: &Option<String>| {
            text.as_ref().map(|text| format!("{key} = {}\n", toml_string(text))).unwrap_or_default()
        };
        let (url, contest) = (line("url", url), line("contest", contest));
        format!(
            "title = {}\n{url}{contest}time-limit-ms = {time_limit_ms}\nmemory-limit-mb = {memory_limit_mb}{}",
            toml_string(title),
            rules
                .iter()
                .map(|rule| format!("\n{} = {}", rule.key, rule.value))
                .collect::<Vec<_>>()
                .concat(),
        )
    }
}

/// Makes the crate and its testdata folder, under a name that `names` has allowed.
pub(super) fn create(workspace: &Workspace, name: &str, facts: &Facts) -> Result<Problem> {
    kit::ensure_merged(workspace)?;
    let problem = workspace.problem(name);
    let manifest = render(workspace, "manifest.toml", name, facts)?;
    let settings = judge::Settings::parse(&manifest, &problem.folder)
        .map_err(anyhow::Error::msg)
        .context("templates/manifest.toml makes no valid manifest")?;
    let source = render(workspace, "main.rs", name, facts)?;
    let source = source.replacen(ON_STREAMS, &call_for(&settings.files), 1);

    // Half a crate would break every cargo command, so it is made aside and moved in whole.
    let aside = TempDir::with_prefix_in("new-", history::folder(workspace)?);
    let aside = aside.context("cannot write in the workspace")?;
    let draft = aside.path().join(name);
    files::create(&draft.join("Cargo.toml"), manifest.as_bytes())?;
    files::create(&draft.join("src/main.rs"), source.as_bytes())?;
    // Windows renames nothing onto a folder, not even an empty one.
    fs::remove_dir(&problem.folder).ok();
    fs::rename(&draft, &problem.folder)
        .with_context(|| format!("cannot create {}", wording::path(&problem.folder)))?;
    // From here on, an interruption leaves a whole problem and nothing else.
    drop(aside);
    let finished = files::create_folder(&problem.testdata)
        .and_then(|()| Standing::forget(&problem))
        .and_then(|()| cargo::refresh_lock(workspace));
    if finished.is_err() {
        // Only what was made just now goes.
        for file in [problem.solution(), problem.manifest()] {
            files::remove(&file)?;
        }
        for folder in [&problem.folder.join("src"), &problem.folder, &problem.testdata] {
            fs::remove_dir(folder).ok();
        }
    }
    finished.with_context(|| format!("{name} was not made"))?;
    Ok(problem)
}

/// What the usual template's `main` says.
const ON_STREAMS: &str = "fastio::run(solve);";

/// What `main` should say to use these files.
pub fn call_for(files: &NamedFiles) -> String {
    if *files == NamedFiles::default() {
        return ON_STREAMS.into();
    }
    let opened = |name: &Option<String>, verb, stream| match name {
        Some(name) => format!("std::fs::File::{verb}({name:?}).unwrap()"),
        None => format!("std::io::{stream}()"),
    };
    format!(
        "let input = {};\n    let output = {};\n    fastio::run_with(input, output, solve).unwrap_or_else(|error| panic!(\"{{error}}\"));",
        opened(&files.input, "open", "stdin"),
        opened(&files.output, "create", "stdout"),
    )
}

/// Whether a solution seems to use the files that its problem names.
pub fn uses_files(source: &Path, files: &NamedFiles) -> bool {
    let source = files::read_text(source).unwrap_or_default();
    files.input.iter().chain(&files.output).all(|name| source.contains(name))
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
    let template = judge::read_text(&workspace.root.join("templates").join(template))
        .with_context(|| {
            format!("a template is missing; `{}` brings it back", invocation("update"))
        })?;
    let filled = fill(&String::from_utf8_lossy(&template), &values);
    // An empty value must not leave blanks that rustfmt would object to.
    Ok(filled.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
}
