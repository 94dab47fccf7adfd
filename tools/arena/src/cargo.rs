//! Has Cargo build things, and reads what it says about them.

use crate::view::Activity;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, slice};

/// The profile, in the workspace's Cargo.toml, that solutions are judged in.
const PROFILE: &str = "checked";

/// One line of `--message-format json`: an artifact or a diagnostic.
#[derive(Deserialize)]
struct Message {
    package_id: String,
    manifest_path: PathBuf,
    target: Target,
    executable: Option<PathBuf>,
    #[serde(default)]
    fresh: bool,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
}

/// What one run of Cargo built.
pub struct Build(Vec<Message>);

fn command(workspace: &Workspace, subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args([subcommand, "--manifest-path"]).arg(workspace.manifest()).stdin(Stdio::null());
    cargo
}

/// Builds solutions, each whether or not the others compile.
pub fn build_solutions(workspace: &Workspace, problems: &[Problem]) -> Result<Build> {
    let _shown = Activity::show("Building");
    let mut cargo = command(workspace, "build");
    cargo.args(["--quiet", "--keep-going", "--profile", PROFILE]);
    for problem in problems {
        cargo.args(["--package", &problem.name, "--bin", &problem.name]);
    }
    Build::run(cargo)
}

/// Builds one solution. Returns `None` once a compile error has been shown.
pub fn build_solution(workspace: &Workspace, problem: &Problem) -> Result<Option<PathBuf>> {
    let build = build_solutions(workspace, slice::from_ref(problem))?;
    anstream::eprint!("{}", build.new_warnings(problem));
    Ok(build.executable_or_show_errors(problem, "bin"))
}

/// Builds one of a problem's other targets, such as `("test", "spec")`. That can take a while,
/// so Cargo shows its progress. Returns `None` once a compile error has been shown.
pub fn build_target(
    workspace: &Workspace,
    problem: &Problem,
    (kind, name): (&str, &str),
) -> Result<Option<PathBuf>> {
    let mut cargo = command(workspace, "build");
    cargo.args(["--package", &problem.name, &format!("--{kind}"), name]).stderr(Stdio::inherit());
    if kind == "bench" {
        cargo.args(["--profile", "bench"]);
    }
    Ok(Build::run(cargo)?.executable_or_show_errors(problem, kind))
}

/// Adds new problems and their dependencies to Cargo.lock, and changes nothing else in it.
pub fn refresh_lock(workspace: &Workspace) -> Result<()> {
    let update = |flags: &[&str]| {
        let output =
            command(workspace, "update").args(["--workspace", "--quiet"]).args(flags).output();
        let output = output.context("cannot start cargo")?;
        ensure!(
            output.status.success(),
            "cargo says:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    };
    update(&["--offline"]).or_else(|_| update(&[]))
}

impl Build {
    fn run(mut cargo: Command) -> Result<Self> {
        let output = cargo.arg("--message-format=json-diagnostic-rendered-ansi").output();
        let output = output.context("cannot start cargo")?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let build = Self(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect());
        if !output.status.success() && build.diagnostics("error", |_| true).is_empty() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let hint = if stderr.contains("did not match any packages")
                || stderr.contains("no bin target")
            {
                "\nA problem's package must have the name of its folder."
            } else {
                ""
            };
            bail!("cargo could not start the build\n{}{hint}", stderr.trim_end());
        }
        Ok(build)
    }

    /// A problem's program of a kind, such as `bin`, or the compiler's errors: its own, or else those of a library.
    pub fn executable(&self, problem: &Problem, kind: &str) -> Result<&Path, String> {
        let is_own = |message: &Message| message.belongs_to(problem);
        let mut own =
            self.0.iter().filter(|message| is_own(message) && message.target.kind == [kind]);
        own.find_map(|message| message.executable.as_deref()).ok_or_else(|| {
            let errors = self.diagnostics("error", is_own);
            let is_library = |message: &Message| {
                message.manifest_path.ancestors().nth(2) != problem.folder.parent()
            };
            if errors.is_empty() { self.diagnostics("error", is_library) } else { errors }
        })
    }

    fn executable_or_show_errors(&self, problem: &Problem, kind: &str) -> Option<PathBuf> {
        self.executable(problem, kind)
            .map(Into::into)
            .inspect_err(|errors| anstream::eprint!("{errors}"))
            .ok()
    }

    /// The compiler's warnings about a problem, if it was compiled just now.
    pub fn new_warnings(&self, problem: &Problem) -> String {
        let is_fresh = self.0.iter().any(|message| message.belongs_to(problem) && message.fresh);
        self.diagnostics("warning", |message| !is_fresh && message.belongs_to(problem))
    }

    fn diagnostics(&self, level: &str, include: impl Fn(&Message) -> bool) -> String {
        let diagnostics =
            self.0.iter().filter(|m| include(m)).filter_map(|m| m.diagnostic.as_ref());
        diagnostics
            .filter(|d| d.level.starts_with(level))
            .filter_map(|d| d.rendered.as_deref())
            .collect()
    }

    /// The folders of the local packages that took part, and any other file that rustc read.
    pub fn sources(&self, workspace: &Workspace) -> BTreeSet<PathBuf> {
        let local = self.0.iter().filter(|message| message.package_id.starts_with("path+"));
        let mut sources = BTreeSet::new();
        for message in local {
            sources.extend(message.manifest_path.parent().map(Path::to_owned));
            let rule = message.executable.as_ref().map(|program| program.with_extension("d"));
            sources.extend(rule.iter().flat_map(|rule| judge::prerequisites(rule)));
            // A build that failed leaves no rule.
            let spans = message.diagnostic.iter().flat_map(|diagnostic| &diagnostic.spans);
            sources.extend(spans.map(|span| workspace.root.join(&span.file_name)));
        }
        sources
    }
}

impl Message {
    fn belongs_to(&self, problem: &Problem) -> bool {
        let folder = self.manifest_path.parent().and_then(Path::file_name);
        self.package_id.starts_with("path+") && folder == Some(problem.name.as_ref())
    }
}
