//! Gets a helper program ready to run, whatever its language.

use crate::cargo::{self, BuiltSolution, Program};
use crate::error::{CompileError, Error};
use crate::files;
use crate::layout::Problem;
use crate::role::Role;
use crate::runnable::Runnable;
use crate::solution::Solution;
use anyhow::Context;
use builder::{BuildLock, Sources, read_dep_info};
use problem::helper::{CommandLine, Language, MEMORY_MB, cpp_compiler};
use serde::{Deserialize, Serialize};
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{self, Path};
use std::time::SystemTime;

/// Compiles `source`, unless it needs no compiler or nothing that went into it has changed.
pub fn build(problem: &Problem, role: Role, source: &Path) -> Result<Runnable, Error> {
    let source = &path::absolute(source)?;
    let folder = role.build_folder(problem);
    Ok(match Language::of(source) {
        Some(Language::Rust) => cargo::build_helper(problem, role, source)?.into(),
        Some(Language::Cpp) => build_cpp(role, source, &folder)?.into(),
        Some(Language::Python) => CommandLine::python(source).into(),
        None => {
            files::create_folder(&folder)?;
            CommandLine::executable(source, &folder.join("script"))?.into()
        }
    })
}

/// Builds a solution as it is judged, whether it is in the problem's crate or a file by itself.
pub fn build_any_solution(solution: &Solution) -> Result<BuiltSolution<Runnable>, Error> {
    match &solution.file {
        None => Ok(cargo::build_solution(solution)?.into()),
        Some(file) => {
            let program = build(&solution.problem, Role::Solution, file)?;
            Ok(BuiltSolution { program, warnings: String::new() })
        }
    }
}

/// What the program that lies beside this record was built from.
#[derive(Serialize, Deserialize)]
struct BuildRecord {
    command_line: String,
    sources: Sources,
}

fn build_cpp(role: Role, source: &Path, folder: &Path) -> Result<Program, Error> {
    let _lock = BuildLock::acquire(&folder.join("build.lock"))?;
    let program = folder.join("program").with_extension(EXE_EXTENSION);
    let dep_info = folder.join("program.d");
    let record_file = folder.join("program.json");
    let mut compiler = cpp_compiler(source, &program);
    compiler.args(["-MMD", "-MF"]).arg(&dep_info).current_dir(folder);
    if role == Role::Validator {
        // Without this, testlib on Windows wants CRLF at the end of each line.
        compiler.arg("-DFOR_LINUX");
    }
    let command_line = format!("{compiler:?}");

    let record = fs::read(&record_file).ok();
    let record = record.and_then(|json| serde_json::from_slice::<BuildRecord>(&json).ok());
    let is_current = record.is_some_and(|record| {
        record.command_line == command_line && record.sources.are_unchanged(folder)
    });
    if !(is_current && program.exists()) {
        // Without its record, a program that was left half written is never used.
        files::remove(&record_file)?;
        let started = SystemTime::now();
        let output = compiler.output().with_context(|| {
            format!("cannot start the compiler {}", compiler.get_program().display())
        })?;
        if !output.status.success() {
            return Err(CompileError(String::from_utf8_lossy(&output.stderr).into()).into());
        }
        let sources = Sources::read(read_dep_info(&dep_info), folder, &program, started);
        files::replace(&record_file, &serde_json::to_vec(&BuildRecord { command_line, sources })?)?;
    }
    Ok(Program::copy(&program, || Some(MEMORY_MB << 10))?)
}
