//! Builds and starts a generator, a brute force or a validator.

use anyhow::{Context, Result, ensure};
use judge::{End, Job, Run, Runner};
use problem::helper::MEMORY_MB;
use problem::{Limits, Settings, read_text};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use workspace::helpers::{self, Role};
use workspace::{CompileError, Error, Problem, Runnable, display};

/// Such a program gets three times the solution's time limit, and at least this.
const MIN_TIME: Duration = Duration::from_secs(5);

/// A compile error names the file, so that it is not taken for one of the solution.
pub fn build(problem: &Problem, role: Role, file: &Path) -> Result<Runnable, Error> {
    helpers::build(problem, role, file).map_err(|error| match error {
        Error::DoesNotCompile(errors) => {
            // A C++ compiler quotes the source as it is, control codes and all.
            let errors = errors.without_colors();
            CompileError(format!("{} does not compile:\n{errors}", display::path(file))).into()
        }
        other @ Error::Setup(_) => other,
    })
}

pub fn time_limit(settings: &Settings) -> Duration {
    MIN_TIME.max(3 * settings.limits.cpu)
}

pub fn job(helper: &Runnable, time: Duration) -> Job {
    Job::of(helper.command.clone(), Limits::new(time, MEMORY_MB))
}

/// What a generator prints for this seed, and how it ran.
pub fn generate(
    generator: &Runnable,
    settings: &Settings,
    runner: &mut Runner,
    seed: u64,
) -> Result<(Vec<u8>, Run)> {
    let file = runner.file("generated");
    let mut job = job(generator, time_limit(settings));
    job.arguments.extend(settings.generator_arguments.for_seed(seed).into_iter().map(Into::into));
    job.stdout = Some(file.clone().into());
    let run = runner.run(&job)?;
    Ok((read_text(&file)?, run))
}

/// The same, but it is an error if the generator breaks.
pub fn generate_or_fail(
    generator: &Runnable,
    settings: &Settings,
    runner: &mut Runner,
    seed: u64,
) -> Result<Vec<u8>> {
    let (input, run) = generate(generator, settings, runner, seed)?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    ensure!(run.end == End::SUCCESS, "with the seed {seed}, the generator {}\n{stderr}", run.end);
    ensure!(!input.trim_ascii().is_empty(), "with the seed {seed}, the generator printed nothing");
    Ok(input)
}

/// Writes a file in the runner's scratch folder, and returns its path.
pub fn write(runner: &Runner, name: &str, text: &[u8]) -> Result<PathBuf> {
    let file = runner.file(name);
    // Some file systems write a file to disk at once if it is overwritten, which is slow.
    fs::remove_file(&file).ok();
    fs::write(&file, text).context("cannot write a case")?;
    Ok(file)
}
