//! Gives a problem a spec to fill in, and wires it to the benchmark driver.

use crate::layout::Problem;
use crate::manifest::Manifest;
use crate::missing::Missing;
use crate::setup::{self, Changes};
use crate::solution::Solution;
use crate::template::{self, Values};
use crate::{cargo, display, files};
use anyhow::{Context, Result, ensure};
use problem::Settings;

/// The settings that the first release's `testkit` refuses.
const NEWER_SETTINGS: [&str; 7] = [
    "contest",
    "ignore-case",
    "many-answers",
    "interactive",
    "input-file",
    "output-file",
    "checker-args",
];

/// Tables that can be added at the end of a manifest, which leaves the rest as the user wrote it.
const TESTKIT: &str = "
[dev-dependencies.testkit]
workspace = true
";
const BENCH: &str = r#"
[[bench]]
name = "worst_cases"
path = "../../../benches/worst_cases.rs"
harness = false
"#;

/// Adds the spec. Returns the files that the workspace itself has gained, such as `testkit`.
pub fn add(problem: &Problem) -> Result<Changes> {
    let settings = non_interactive_settings(problem)?;
    let mut manifest = Manifest::edit(problem)?;
    let missing = missing_tables(&manifest);
    let spec = problem.spec();
    let changes = setup::add_testkit(&problem.workspace)?;
    ensure!(
        !spec.exists() || !missing.is_empty() || !changes.0.is_empty(),
        "{} has a spec already: {}",
        problem.name,
        display::path(&spec)
    );
    manifest.append(&missing).with_context(|| {
        format!("add this to {} by hand:\n{missing}\n", display::path(&problem.manifest()))
    })?;
    if !spec.exists() {
        files::create(&spec, starter(problem, &settings)?.as_bytes())?;
    }
    let before = files::read(&problem.manifest())?;
    manifest.save()?;
    // This fails if the libraries must be downloaded and there is no network. The manifest is then
    // put back, because Cargo builds no problem while a dependency of one is missing.
    if let Err(error) = cargo::refresh_lock(&problem.workspace) {
        files::replace(&problem.manifest(), &before)?;
        return Err(error.context("the spec's libraries could not be fetched; try again later"));
    }
    Ok(changes)
}

/// The tables that a spec needs and the manifest lacks.
fn missing_tables(manifest: &Manifest) -> String {
    let mut tables = String::new();
    if !manifest.has_dev_dependency("testkit") {
        tables += TESTKIT;
    }
    if !manifest.declares("bench", "worst_cases") {
        tables += BENCH;
    }
    tables
}

/// The text of a new spec, from the workspace's template.
fn starter(problem: &Problem, settings: &Settings) -> Result<String> {
    let values = Values {
        name: &problem.name,
        title: &settings.title,
        url: settings.url.as_deref(),
        settings: "",
    };
    template::render(&problem.workspace, "spec.rs", &values)
}

/// The settings to run a solution's spec with. Fails if the workspace's `testkit` is too old for
/// those settings, or for `--bin`.
pub fn settings_of(Solution { problem, bin, .. }: &Solution) -> Result<Settings> {
    let settings = non_interactive_settings(problem)?;
    let manifest = Manifest::of(problem)?;
    let needs_new_testkit =
        bin.is_some() || NEWER_SETTINGS.iter().any(|key| manifest.setting(key).is_some());
    ensure!(
        !(needs_new_testkit && setup::has_old_tools(&problem.workspace)),
        Missing::NewerTestkit
    );
    let needs_format_3 = settings.needs_no_answers()
        || ["validator", "gen-args", "tester-args"]
            .iter()
            .any(|key| manifest.setting(key).is_some());
    ensure!(
        !(needs_format_3 && setup::has_tools_up_to_format_2(&problem.workspace)),
        Missing::NewerTestkit
    );
    Ok(settings)
}

fn non_interactive_settings(problem: &Problem) -> Result<Settings> {
    let settings = problem.settings()?;
    let name = &problem.name;
    ensure!(!settings.is_interactive, "{name} is interactive, and a spec cannot hold a dialogue");
    Ok(settings)
}
