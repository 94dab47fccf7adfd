//! Builds a problem's programs.

use super::command::{cargo, output_of, refusal};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, TargetKind};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::slice;

/// The profile, in the workspace's Cargo.toml, that solutions are judged in.
const CHECKED: &str = "checked";
/// The profile for a debugger. It is defined here, so that no workspace needs to.
const DEBUGGER: [&str; 4] = [
    "--profile=debugger",
    "--config=profile.debugger.inherits='dev'",
    "--config=profile.debugger.opt-level=0",
    "--config=profile.debugger.debug=true",
];

/// The compiler's errors, in its own words and colours.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(pub String);

/// One of a problem's programs, other than its solution as it is judged.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The solution, unoptimised and with symbols.
    Debuggable,
    Spec,
    Benchmark,
    Example(&'a str),
}

/// What one run of Cargo built.
#[derive(Default)]
pub struct Build {
    artifacts: Vec<Artifact>,
    messages: Vec<CompilerMessage>,
}

/// Builds solutions, each whether or not the others compile.
pub fn build_solutions(problems: &[Problem]) -> Result<Build> {
    // Cargo does not see the others, and would refuse to build any.
    let members: Vec<_> = problems.iter().filter(|p| p.folder.join("src").is_dir()).collect();
    let Some(Problem { workspace, .. }) = members.first() else { return Ok(Build::default()) };
    let mut cargo = cargo(workspace, "build");
    cargo.args(["--quiet", "--keep-going", "--profile", CHECKED]);
    for problem in &members {
        cargo.args(["--package", &problem.name, "--bin", &problem.name]);
    }
    Build::run(workspace, cargo)
}

/// Builds one solution. Returns it with the compiler's new warnings.
pub fn build_solution(problem: &Problem) -> Result<(PathBuf, String)> {
    let build = build_solutions(slice::from_ref(problem))?;
    Ok((build.solution(problem)?.to_owned(), build.new_warnings(problem)))
}

/// This can take a while, so Cargo is let show its progress.
pub fn build_target(problem: &Problem, target: Target) -> Result<PathBuf> {
    let name = problem.name.as_str();
    let (kind, flags): (_, &[&str]) = match target {
        Target::Debuggable => (TargetKind::Bin, &[&["--bin", name], &DEBUGGER[..]].concat()),
        Target::Spec => (TargetKind::Test, &["--test", "spec"]),
        Target::Benchmark if crate::kit::has_old_tools(&problem.workspace) => {
            // Until `update`, this is the first release's, which always has criterion.
            (TargetKind::Bench, &["--bench=worst_cases", "--profile=bench"])
        }
        Target::Benchmark => {
            (TargetKind::Bench, &["--bench=worst_cases", "--profile=bench", "-Ftestkit/bench"])
        }
        Target::Example(example) => (TargetKind::Example, &["--example", example]),
    };
    let command = || {
        let mut cargo = cargo(&problem.workspace, "build");
        cargo.args(["--package", name]).args(flags);
        cargo
    };
    let mut shown = command();
    shown.stderr(Stdio::inherit());
    // What went to the terminal cannot be explained, so a refusal is heard once more.
    let build = Build::run(&problem.workspace, shown);
    let build = build.or_else(|_| Build::run(&problem.workspace, command()))?;
    Ok(build.executable(problem, &kind)?.to_owned())
}

impl Build {
    fn run(workspace: &Workspace, mut cargo: Command) -> Result<Self> {
        let output = output_of(cargo.arg("--message-format=json-diagnostic-rendered-ansi"))?;
        let mut build = Self::default();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::CompilerMessage(message) => build.messages.push(message),
                _ => {}
            }
        }
        if !output.status.success() && build.errors(|_| true).is_empty() {
            return Err(refusal(workspace, &String::from_utf8_lossy(&output.stderr)));
        }
        Ok(build)
    }

    /// Fails with a [`CompileError`] if it does not compile.
    pub fn solution(&self, problem: &Problem) -> Result<&Path> {
        ensure!(
            problem.folder.join("src").is_dir(),
            "{} has no src/main.rs; write it, or delete the folder",
            crate::wording::path(&problem.folder),
        );
        Ok(self.executable(problem, &TargetKind::Bin)?)
    }

    /// A program of the problem's, or the compiler's errors: its own, or else those of a library.
    fn executable(&self, problem: &Problem, kind: &TargetKind) -> Result<&Path, CompileError> {
        let own = self.artifacts.iter().filter(|artifact| is_in(&artifact.target, &problem.folder));
        let mut own = own.filter(|artifact| artifact.target.kind.contains(kind));
        own.find_map(|artifact| Some(artifact.executable.as_ref()?.as_std_path())).ok_or_else(
            || {
                let own = self.errors(|target| is_in(target, &problem.folder));
                let problems = problem.folder.parent().unwrap_or(&problem.folder);
                CompileError(if own.is_empty() {
                    self.errors(|of| !is_in(of, problems))
                } else {
                    own
                })
            },
        )
    }

    /// The compiler's warnings about a problem, if it was compiled just now.
    pub fn new_warnings(&self, problem: &Problem) -> String {
        let is_own = |target: &cargo_metadata::Target| is_in(target, &problem.folder);
        let is_fresh = self.artifacts.iter().any(|built| is_own(&built.target) && built.fresh);
        self.rendered(&[DiagnosticLevel::Warning], |target| !is_fresh && is_own(target))
    }

    fn errors(&self, include: impl Fn(&cargo_metadata::Target) -> bool) -> String {
        self.rendered(&[DiagnosticLevel::Error, DiagnosticLevel::Ice], include)
    }

    fn rendered(
        &self,
        levels: &[DiagnosticLevel],
        include: impl Fn(&cargo_metadata::Target) -> bool,
    ) -> String {
        let chosen = self.messages.iter().filter(|said| include(&said.target));
        let chosen = chosen.map(|said| &said.message).filter(|said| levels.contains(&said.level));
        chosen.filter_map(|said| said.rendered.as_deref()).collect()
    }

    /// The local manifests that took part, and every file that rustc read or complained of.
    pub fn sources(&self, workspace: &Workspace) -> BTreeSet<PathBuf> {
        let mut sources = BTreeSet::new();
        for artifact in self.artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            sources.insert(artifact.manifest_path.clone().into());
            let rule = artifact.executable.iter().map(|program| program.with_extension("d"));
            sources.extend(rule.flat_map(|rule| judge::prerequisites(rule.as_std_path())));
        }
        // A build that failed leaves no rule.
        for said in self.messages.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            sources.extend(said.target.src_path.parent().map(PathBuf::from));
            let spans = said.message.spans.iter();
            sources.extend(spans.map(|span| workspace.root.join(&span.file_name)));
        }
        sources
    }
}

/// A benchmark's source lies elsewhere, but Cargo spells its path from the problem's folder.
fn is_in(target: &cargo_metadata::Target, folder: &Path) -> bool {
    target.src_path.starts_with(folder)
}
