//! Makes a problem's crate from the workspace's `templates/`.

use crate::file_io::{self, USUAL_MAIN_BODY};
use crate::new_settings::NewSettings;
use anyhow::{Context, Error, Result};
use problem::Settings;
use std::fs;
use tempfile::TempDir;
use workspace::history::ProblemStatus;
use workspace::template::{self, Values};
use workspace::{Problem, Workspace, cargo, display, files, setup};

/// Makes the crate and its testdata folder. The caller must have checked the name with `names`.
pub fn create(workspace: &Workspace, name: &str, settings: &NewSettings) -> Result<Problem> {
    setup::ensure_merged(workspace)?;
    let problem = workspace.problem(name);
    let values = Values {
        name,
        title: &settings.title,
        url: settings.url.as_deref(),
        settings: &settings.to_toml(),
    };
    let manifest = template::render(workspace, "manifest.toml", &values)?;
    let parsed = Settings::parse(&manifest, &problem.folder)
        .map_err(Error::msg)
        .context("templates/manifest.toml makes no valid manifest")?;
    let source = template::render(workspace, "main.rs", &values)?;
    let source = source.replacen(USUAL_MAIN_BODY, &file_io::main_body(&parsed.files), 1);

    write_crate(&problem, &manifest, &source)?;
    if let Err(error) = add_to_workspace(&problem) {
        remove_crate(&problem)?;
        return Err(error.context(format!("{name} was not made")));
    }
    Ok(problem)
}

/// Half a crate would break every Cargo command. So the crate is written in a temporary folder,
/// and then moved into place in one step.
fn write_crate(problem: &Problem, manifest: &str, source: &str) -> Result<()> {
    let temporary = TempDir::with_prefix_in("new-", problem.workspace.state_folder()?)
        .context("cannot write in the workspace")?;
    let draft = temporary.path().join(&problem.name);
    files::create(&draft.join("Cargo.toml"), manifest.as_bytes())?;
    files::create(&draft.join("src/main.rs"), source.as_bytes())?;
    // Windows cannot rename onto a folder that exists, even if it is empty.
    fs::remove_dir(&problem.folder).ok();
    fs::rename(&draft, &problem.folder)
        .with_context(|| format!("cannot create {}", display::path(&problem.folder)))
}

fn add_to_workspace(problem: &Problem) -> Result<()> {
    files::create_folder(&problem.testdata)?;
    ProblemStatus::forget(problem)?;
    cargo::refresh_lock(&problem.workspace)
}

/// Removes what [`create`] has just made. A folder that holds anything else is kept.
fn remove_crate(problem: &Problem) -> Result<()> {
    files::remove(&problem.solution())?;
    files::remove(&problem.manifest())?;
    for folder in [&problem.folder.join("src"), &problem.folder, &problem.testdata] {
        fs::remove_dir(folder).ok();
    }
    Ok(())
}
