//! Keeps what a solution has printed, for a closer look or for a contest's visualiser.

use anyhow::{Context, Result};
use judge::{Finding, Report};
use problem::Case;
use std::fs;
use std::path::PathBuf;
use workspace::{Solution, display, files};

/// Returns the file. An output that is empty or accepted is not worth one.
pub fn keep(solution: &Solution, case: &Case, report: &Report) -> Result<Option<PathBuf>> {
    let file = folder(solution).join(format!("{}.out", case.name));
    // An earlier run's output must not be taken for this one's. It is removed even if there is a new
    // one, because some file systems write a file to disk at once if it replaces another.
    files::remove(&file)?;
    if report.output.is_empty() || report.finding == Finding::Accepted {
        return Ok(None);
    }
    files::create_folder(file.parent().unwrap_or(&file))?;
    fs::write(&file, &report.output)
        .with_context(|| format!("cannot write {}", display::path(&file)))?;
    Ok(Some(file))
}

pub fn folder(Solution { problem, bin, target, .. }: &Solution) -> PathBuf {
    let name = if bin.is_some() { &format!("output-{target}") } else { "output" };
    problem.cache().join(name)
}
