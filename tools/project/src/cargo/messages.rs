//! What one run of Cargo says that it built, and what the compiler had to say.

use super::command::{output_of, refusal};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, CompilerMessage, Message, PackageId, Target};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

/// Conditions that judges set, and that Cargo therefore does not expect.
const JUDGES_CONDITIONS: [&str; 2] = ["`ONLINE_JUDGE`", "`atcoder`"];

/// The compiler's errors, in its own words and colours.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(pub String);

#[derive(Default)]
pub struct Messages {
    pub artifacts: Vec<Artifact>,
    said: Vec<CompilerMessage>,
}

impl Messages {
    /// Fails only if Cargo does for a reason of its own, not the compiler's.
    pub fn of(workspace: &Workspace, mut cargo: Command) -> Result<Self> {
        let output = output_of(cargo.arg("--message-format=json-diagnostic-rendered-ansi"))?;
        let mut all = Self::default();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => all.artifacts.push(artifact),
                Message::CompilerMessage(message) => all.said.push(message),
                _ => {}
            }
        }
        if !output.status.success() && all.errors(|_| true).is_empty() {
            return Err(refusal(workspace, &String::from_utf8_lossy(&output.stderr)));
        }
        Ok(all)
    }

    /// A problem's own errors, or else those of a library.
    pub fn compile_error(&self, problem: &Problem) -> CompileError {
        let own = self.errors(|target| is_of(target, problem));
        let problems = problem.folder.parent().unwrap_or(&problem.folder);
        let of_libraries = || self.errors(|target| !target.src_path.starts_with(problems));
        CompileError(if own.is_empty() { of_libraries() } else { own })
    }

    /// The compiler's warnings about a problem, if it was compiled just now.
    pub fn new_warnings(&self, problem: &Problem) -> String {
        let is_fresh =
            self.artifacts.iter().any(|built| is_of(&built.target, problem) && built.fresh);
        self.rendered(&[DiagnosticLevel::Warning], |target| !is_fresh && is_of(target, problem))
    }

    fn errors(&self, include: impl Fn(&Target) -> bool) -> String {
        self.rendered(&[DiagnosticLevel::Error, DiagnosticLevel::Ice], include)
    }

    fn rendered(&self, levels: &[DiagnosticLevel], include: impl Fn(&Target) -> bool) -> String {
        let chosen =
            self.said.iter().filter(|said| include(&said.target)).map(|said| &said.message);
        let chosen = chosen.filter(|said| levels.contains(&said.level) && !is_about_a_judge(said));
        chosen.filter_map(|said| said.rendered.as_deref()).collect()
    }

    /// The local manifests that took part, and every file that rustc read or complained of.
    pub fn sources(&self, workspace: &Workspace) -> BTreeSet<PathBuf> {
        let mut sources = BTreeSet::new();
        for artifact in self.artifacts.iter().filter(|it| is_local(&it.package_id)) {
            sources.insert(artifact.manifest_path.clone().into());
            sources.extend(sources_of(artifact, workspace));
        }
        // A build that failed leaves no rule.
        for said in self.said.iter().filter(|it| is_local(&it.package_id)) {
            sources.extend(said.target.src_path.parent().map(PathBuf::from));
            let spans = said.message.spans.iter();
            sources.extend(spans.map(|span| workspace.root.join(&span.file_name)));
        }
        sources
    }
}

/// The files that went into an artifact, by the rule that lies beside it.
pub fn sources_of(artifact: &Artifact, workspace: &Workspace) -> BTreeSet<PathBuf> {
    let of_library = || {
        let file = artifact.filenames.first()?;
        let name = file.file_name()?;
        Some(file.with_file_name(name.strip_prefix("lib").unwrap_or(name)))
    };
    let rule =
        artifact.executable.clone().or_else(of_library).unwrap_or_default().with_extension("d");
    let listed = judge::prerequisites(rule.as_std_path()).into_iter();
    let root = artifact.target.src_path.clone().into();
    listed.map(|file| workspace.root.join(file)).chain([root]).collect()
}

pub fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// A benchmark's source lies elsewhere, but Cargo spells its path from the problem's folder.
pub fn is_of(target: &Target, problem: &Problem) -> bool {
    target.src_path.starts_with(&problem.folder)
}

fn is_about_a_judge(said: &Diagnostic) -> bool {
    said.level == DiagnosticLevel::Warning
        && said.code.as_ref().is_some_and(|code| code.code == "unexpected_cfgs")
        && JUDGES_CONDITIONS.iter().any(|name| said.message.contains(name))
}
