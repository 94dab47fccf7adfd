//! `spec`: gives a problem a spec to fill in, and wires it to the benchmark driver.

use crate::scaffold::{self, Facts};
use crate::view::{self, GOOD, invocation};
use crate::workspace::Workspace;
use crate::{Status, cargo, files};
use anstream::println;
use anyhow::{Context, Result, ensure};
use toml::Value;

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

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena spec boj-7576")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = workspace.select_one(arguments.problem.as_deref())?;
    let (name, spec, settings) = (&problem.name, problem.spec(), problem.settings_for_memory()?);

    let before = files::read_text(&problem.manifest())?;
    let manifest: Value = toml::from_str(&before)?;
    let has_testkit =
        manifest.get("dev-dependencies").and_then(|table| table.get("testkit")).is_some();
    let has_bench = problem.declares("bench", "worst_cases")?;
    let missing = [(has_testkit, TESTKIT), (has_bench, BENCH)]
        .map(|(has, table)| if has { "" } else { table })
        .concat();
    ensure!(
        !spec.exists() || !missing.is_empty(),
        "{name} has a spec already: {}",
        view::path(&spec)
    );
    let after = before + &missing;
    toml::from_str::<Value>(&after).with_context(|| {
        format!("add this to {} by hand:\n{missing}\n", view::path(&problem.manifest()))
    })?;

    if !spec.exists() {
        let facts = Facts { title: settings.title, ..Facts::guessed(name, settings.url) };
        files::create(&spec, scaffold::render(&workspace, "spec.rs", name, &facts)?.as_bytes())?;
    }
    files::replace(&problem.manifest(), after.as_bytes())?;
    cargo::refresh_lock(&workspace)?;

    println!("{GOOD}{name} has a spec:{GOOD:#} {}", view::path(&spec));
    println!("Fill in its four numbered parts, then `{}`.", invocation(format!("stress {name}")));
    Ok(Status::AllWell)
}
