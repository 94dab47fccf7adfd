//! Gives a problem a spec to fill in, and wires it to the benchmark driver.

use crate::import::scaffold::{self, Facts};
use crate::judges::Profile;
use crate::kit::{self, Changes};
use crate::wording::{self, invocation};
use crate::workspace::manifest::Manifest;
use crate::workspace::{Problem, Solution};
use crate::{cargo, files};
use anyhow::{Context, Result, ensure};
use judge::Settings;
use toml_edit::DocumentMut;

/// Those that the first release's `testkit` refuses.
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

/// Returns what the workspace itself has gained for it.
pub fn add(problem: &Problem) -> Result<Changes> {
    let (name, spec, settings) = (&problem.name, problem.spec(), settings_for_memory(problem)?);
    let mut manifest = Manifest::of(problem)?;
    let has = [manifest.has_dev_dependency("testkit"), manifest.declares("bench", "worst_cases")];
    let missing = [(has[0], TESTKIT), (has[1], BENCH)];
    let missing = missing.map(|(has, table)| if has { "" } else { table }).concat();
    let changes = kit::add_testkit(&problem.workspace)?;
    ensure!(
        !spec.exists() || !missing.is_empty() || !changes.0.is_empty(),
        "{name} has a spec already: {}",
        wording::path(&spec)
    );
    let extended = (manifest.document.to_string() + &missing).parse::<DocumentMut>();
    manifest.document = extended.with_context(|| {
        format!("add this to {} by hand:\n{missing}\n", wording::path(&problem.manifest()))
    })?;
    if !spec.exists() {
        let facts = Facts {
            title: settings.title,
            ..Facts::guessed(name, settings.url, &Profile::default())
        };
        let text = scaffold::render(&problem.workspace, "spec.rs", name, &facts)?;
        files::create(&spec, text.as_bytes())?;
    }
    let before = files::read(&problem.manifest())?;
    manifest.save()?;
    // Without the network the first time, say. No problem would build until it came back.
    if let Err(error) = cargo::refresh_lock(&problem.workspace) {
        files::replace(&problem.manifest(), &before)?;
        return Err(error.context("the spec's libraries could not be fetched; try again later"));
    }
    Ok(changes)
}

/// The settings of a problem that has a spec.
pub fn settings_of(Solution { problem, bin, .. }: &Solution) -> Result<Settings> {
    let settings = settings_for_memory(problem)?;
    let manifest = Manifest::of(problem)?;
    let is_newer =
        bin.is_some() || NEWER_SETTINGS.iter().any(|key| manifest.setting(key).is_some());
    ensure!(
        !(is_newer && kit::has_old_tools(&problem.workspace)),
        "this workspace's testkit is too old for that; run `{}`",
        invocation("update")
    );
    Ok(settings)
}

fn settings_for_memory(problem: &Problem) -> Result<Settings> {
    let (name, settings) = (&problem.name, problem.settings()?);
    ensure!(!settings.is_interactive, "{name} is interactive, and a spec cannot hold a dialogue");
    Ok(settings)
}
