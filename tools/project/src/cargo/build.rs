//! Builds a problem's programs.

use super::freshness::Turn;
use super::messages::{Messages, is_of};
use crate::wording;
use crate::workspace::{Problem, Solution, Workspace};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, TargetKind};
use judge::Settings;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{fs, slice};
use tempfile::TempDir;

/// The profile, in the workspace's Cargo.toml, that solutions are judged in.
const CHECKED: &[&str] = &["--profile=checked"];
/// The profile for a debugger. It is defined here, so that no workspace needs to.
const DEBUGGER: &[&str] = &[
    "--profile=debugger",
    "--config=profile.debugger.inherits='dev'",
    "--config=profile.debugger.opt-level=0",
    "--config=profile.debugger.debug=true",
];

/// One of a problem's programs, other than a solution as it is judged.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The solution that Cargo calls so, unoptimised and with symbols.
    Debuggable(&'a str),
    Spec,
    Benchmark,
    Example(&'a str),
}

/// A copy of an executable, which no later build can replace. It is deleted when it is dropped.
#[derive(Clone)]
pub struct Program {
    file: PathBuf,
    _folder: Arc<TempDir>,
}

impl Deref for Program {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.file
    }
}

/// Solutions, built.
#[derive(Default)]
pub struct Build(Vec<Batch>);

/// What one run of Cargo built.
struct Batch {
    messages: Messages,
    /// By the problem's name.
    programs: Vec<(String, Option<Program>)>,
}

/// Builds solutions of different problems, each whether or not the others compile.
pub fn build_solutions(solutions: &[Solution]) -> Result<Build> {
    // Cargo does not see the others, and would refuse to build any.
    let members: Vec<_> =
        solutions.iter().filter(|it| it.problem.folder.join("src").is_dir()).collect();
    let Some(first) = members.first() else { return Ok(Build::default()) };
    let turn = Turn::take(&first.problem.workspace, CHECKED)?;
    // Binaries of one name share a path, so each that may have a namesake is built alone.
    let others: BTreeSet<_> = members.iter().flat_map(|it| Solution::others(&it.problem)).collect();
    let (alone, together): (Vec<_>, Vec<_>) =
        members.iter().partition(|it| it.bin.is_some() || others.contains(&it.target));
    let batches = alone.chunks(1).chain([&together[..]]).filter(|batch| !batch.is_empty());
    let built = batches.map(|batch: &[&Solution]| {
        let messages = turn.run("build", |cargo| {
            cargo.args(["--quiet", "--keep-going"]);
            for solution in batch {
                cargo.args(["--package", &solution.problem.name, "--bin", &solution.target]);
            }
        })?;
        let programs = batch.iter().map(|Solution { problem, .. }| {
            Ok((problem.name.clone(), Program::of(&messages, problem, &TargetKind::Bin)?))
        });
        Ok(Batch { programs: programs.collect::<Result<_>>()?, messages })
    });
    built.collect::<Result<_>>().map(Build)
}

/// Builds one solution. Returns it with the compiler's new warnings.
pub fn build_solution(solution: &Solution) -> Result<(Program, String)> {
    build_solutions(slice::from_ref(solution))?.solution(&solution.problem)
}

/// This can take a while, so Cargo is let show its progress.
pub fn build_target(problem: &Problem, target: Target) -> Result<Program> {
    let (kind, profile, flags): (_, &[&str], &[&str]) = match target {
        Target::Debuggable(bin) => (TargetKind::Bin, DEBUGGER, &["--bin", bin]),
        Target::Spec => (TargetKind::Test, &[], &["--test", "spec"]),
        Target::Benchmark if crate::kit::has_old_tools(&problem.workspace) => {
            // Until `update`, this is the first release's, which always has criterion.
            (TargetKind::Bench, &["--profile=bench"], &["--bench=worst_cases"])
        }
        Target::Benchmark => {
            (TargetKind::Bench, &["--profile=bench"], &["--bench=worst_cases", "-Ftestkit/bench"])
        }
        Target::Example(example) => (TargetKind::Example, &[], &["--example", example]),
    };
    let turn = Turn::take(&problem.workspace, profile)?;
    let run = |stderr: fn() -> Stdio| {
        turn.run("build", |cargo| {
            cargo.args(["--package", &problem.name]).args(flags).stderr(stderr());
        })
    };
    // What went to the terminal cannot be explained, so a refusal is heard once more.
    let messages = run(Stdio::inherit).or_else(|_| run(Stdio::piped))?;
    Program::of(&messages, problem, &kind)?.ok_or_else(|| messages.compile_error(problem).into())
}

/// `cargo check`, of the sources as they are now.
pub fn check(solution: &Solution) -> Result<()> {
    let Solution { problem, .. } = solution;
    let chosen = |cargo: &mut Command| {
        cargo.args(["--package", &problem.name, "--bin", &solution.target]);
    };
    Turn::take(&problem.workspace, &[])?.run("check", chosen).map(drop)
}

impl Program {
    /// The problem's program of this kind, if it compiled.
    fn of(messages: &Messages, problem: &Problem, kind: &TargetKind) -> Result<Option<Self>> {
        let is_it =
            |built: &&Artifact| is_of(&built.target, problem) && built.target.kind.contains(kind);
        let built = messages.artifacts.iter().filter(is_it).find_map(|it| it.executable.as_ref());
        let Some(built) = built else { return Ok(None) };
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        let file = folder.path().join(built.file_name().unwrap_or_default());
        fs::copy(built, &file).with_context(|| format!("cannot copy {built}"))?;
        if judge::HAS_STACK_IN_FILE
            && let Ok(Settings { limits, .. }) = problem.settings()
        {
            judge::set_stack_in_file(&file, limits.stack_kib << 10)
                .context("cannot set the stack")?;
        }
        Ok(Some(Self { file, _folder: folder.into() }))
    }
}

impl Build {
    /// A problem's solution, with the compiler's new warnings.
    /// Fails with a [`CompileError`](super::CompileError) if it does not compile.
    pub fn solution(&self, problem: &Problem) -> Result<(Program, String)> {
        let found = self.0.iter().find_map(|Batch { messages, programs }| {
            Some((messages, &programs.iter().find(|(name, _)| *name == problem.name)?.1))
        });
        let (messages, program) = found.with_context(|| {
            format!(
                "{} has no src/main.rs; write it, or delete the folder",
                wording::path(&problem.folder)
            )
        })?;
        let program = program.clone().ok_or_else(|| messages.compile_error(problem))?;
        Ok((program, messages.new_warnings(problem)))
    }

    /// Where a program can be built that uses whatever the one solution here may.
    pub fn workshop(&self, problem: &Problem) -> Result<judge::Workshop> {
        super::libraries::workshop(
            problem,
            self.0.first().map_or(&[], |batch| &batch.messages.artifacts),
        )
    }

    /// The local manifests that took part, and every file that rustc read or complained of.
    pub fn sources(&self, workspace: &Workspace) -> BTreeSet<PathBuf> {
        self.0.iter().flat_map(|batch| batch.messages.sources(workspace)).collect()
    }
}
