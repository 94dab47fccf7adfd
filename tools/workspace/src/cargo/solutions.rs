//! Builds solutions as they are judged.

use super::command::{Cargo, Profile};
use super::diagnostics::{belongs_to, compile_error, is_library, new_warnings};
use super::program::{Program, find_artifact};
use crate::display;
use crate::error::{CompileError, Error};
use crate::layout::Problem;
use crate::solution::Solution;
use anyhow::{Context, Result};
use builder::{Messages, Sources, is_local};
use cargo_metadata::TargetKind;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::slice;
use std::time::SystemTime;

/// A solution that has compiled.
pub struct BuiltSolution<P = Program> {
    pub program: P,
    /// Empty unless it was compiled just now.
    pub warnings: String,
}

/// Solutions of different problems, each of which has or has not compiled.
#[derive(Default)]
pub struct Build {
    /// By the problem's name.
    attempts: BTreeMap<String, Attempt>,
    /// The local manifests that took part, and every file that the compiler read or complained of.
    pub files: BTreeSet<PathBuf>,
}

struct Attempt {
    result: Result<BuiltSolution, CompileError>,
    sources: Sources,
}

pub fn build_solution(solution: &Solution) -> Result<BuiltSolution, Error> {
    let (result, _) = build_solutions(slice::from_ref(solution))?.take(&solution.problem)?;
    Ok(result?)
}

/// Builds solutions of different problems, each whether or not the others compile. One that is a
/// file outside its problem's crate is left out.
pub fn build_solutions(solutions: &[Solution]) -> Result<Build> {
    let mut build = Build::default();
    // A folder with no `src/` is no package. If one were named, Cargo would refuse to build any.
    let is_in_package = |solution: &&Solution| {
        solution.file.is_none() && solution.problem.folder.join("src").is_dir()
    };
    let solutions: Vec<_> = solutions.iter().filter(is_in_package).collect();
    let Some(first) = solutions.first() else { return Ok(build) };
    let cargo = Cargo::new(&first.problem.workspace, Profile::CHECKED)?;

    // Binaries of one name share a path, so each that may have a namesake is built alone.
    let extra_binaries: BTreeSet<_> =
        solutions.iter().flat_map(|solution| Solution::others(&solution.problem)).collect();
    let (alone, together): (Vec<_>, Vec<_>) = solutions
        .into_iter()
        .partition(|solution| solution.bin.is_some() || extra_binaries.contains(&solution.target));
    for solution in alone {
        build.add(&cargo, &[solution])?;
    }
    if !together.is_empty() {
        build.add(&cargo, &together)?;
    }
    Ok(build)
}

impl Build {
    /// Takes out a problem's solution or its errors, with the sources that they came from.
    pub fn take(
        &mut self,
        problem: &Problem,
    ) -> Result<(Result<BuiltSolution, CompileError>, Sources)> {
        let attempt = self.attempts.remove(&problem.name).with_context(|| {
            let folder = display::path(&problem.folder);
            format!("{folder} has no src/main.rs; write it, or delete the folder")
        })?;
        Ok((attempt.result, attempt.sources))
    }

    fn add(&mut self, cargo: &Cargo, solutions: &[&Solution]) -> Result<()> {
        let started = SystemTime::now();
        let messages = cargo.build(|command| {
            command.args(["--quiet", "--keep-going"]);
            for solution in solutions {
                command.args(["--package", &solution.problem.name, "--bin", &solution.target]);
            }
        })?;
        let local = messages.artifacts.iter().filter(|artifact| is_local(&artifact.package_id));
        self.files.extend(local.map(|artifact| artifact.manifest_path.clone().into()));

        for Solution { problem, .. } in solutions {
            let result = match Program::find(&messages, problem, &TargetKind::Bin)? {
                Some(program) => {
                    Ok(BuiltSolution { program, warnings: new_warnings(&messages, problem) })
                }
                None => Err(compile_error(&messages, problem)),
            };
            let files = source_files(&messages, problem);
            self.files.extend(files.iter().cloned());
            let workspace = &problem.workspace;
            let sources = Sources::read(files, &workspace.root, workspace.target(), started);
            self.attempts.insert(problem.name.clone(), Attempt { result, sources });
        }
        Ok(())
    }
}

fn source_files(messages: &Messages, problem: &Problem) -> BTreeSet<PathBuf> {
    let root = &problem.workspace.root;
    if let Some(binary) = find_artifact(messages, problem, &TargetKind::Bin) {
        return Messages::source_files(binary, root);
    }

    // A build that failed lists no files. Those of the libraries and the errors stand in for them.
    let is_relevant = |package, target| {
        is_local(package) && (belongs_to(target, problem) || is_library(target, problem))
    };
    let mut files = BTreeSet::new();
    for artifact in &messages.artifacts {
        if is_relevant(&artifact.package_id, &artifact.target) {
            files.extend(Messages::source_files(artifact, root));
        }
    }
    for error in messages.errors().filter(|error| is_relevant(&error.package_id, &error.target)) {
        files.insert(error.target.src_path.clone().into());
        // The cure may be in any file of the crate, or in a new one.
        files.extend(error.target.src_path.parent().map(PathBuf::from));
        files.extend(error.message.spans.iter().map(|span| root.join(&span.file_name)));
    }
    files
}
