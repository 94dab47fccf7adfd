//! The bundle on the worst cases of a shape.

use super::results::Results;
use crate::status::Status;
use crate::view::Activity;
use anyhow::{Context, Result};
use judge::{Doubt, Finding};
use project::shapes::{self, Described};
use project::workspace::Solution;
use std::time::{Duration, Instant};

/// No run is begun that would likely end later than this.
const TIME_IN_ALL: Duration = Duration::from_secs(28);
/// The first cases are the likeliest to overflow. They are checked for it even if time is short.
const ALWAYS_CHECKED: usize = 4;

pub fn run(solution: &Solution) -> Result<Status> {
    let (problem, settings, started) =
        (&solution.problem, solution.problem.settings()?, Instant::now());
    problem.ensure_playable(&settings)?;
    let described = Described::checked(problem)?.with_context(|| {
        format!(
            "{} has no shape to make worst cases from; {}",
            problem.name,
            shapes::how_to_get(problem)
        )
    })?;
    let shown = Activity::show("Making the worst cases");
    let cases = described.worst_cases(problem)?;
    drop(shown);
    let mut rehearsal = super::prepare(solution, problem.judge(&settings)?.unaided())?;

    let (mut results, mut longest) = (Results::new(solution), Duration::ZERO);
    for (at, case) in cases.iter().enumerate() {
        let has_time_for =
            |runs: usize, each: Duration| started.elapsed() + each * runs as u32 <= TIME_IN_ALL;
        if at > 0 && !has_time_for(1, longest) {
            results.not_run.push(case.name.clone());
            continue;
        }
        let _shown = Activity::show(format!("Running the bundle on {}", case.name));
        let mut judged = rehearsal.time(case)?;
        longest = longest.max(judged.run.wall);
        let is_checked =
            has_time_for(if at < ALWAYS_CHECKED { 1 } else { cases.len() - at }, longest)
                && rehearsal.check(case, &mut judged)?;
        if !is_checked && !judged.finding.is_failure() {
            results.not_checked.push(case.name.clone());
        }
        if judged.finding == Finding::Accepted && settings.checker.is_some() {
            // The checker had only this output to hold it against.
            judged.finding = Finding::Unchecked(Doubt::NoExpectedOutput);
        }
        results.add(case, &judged, None)?;
        if !judged.finding.is_failure() {
            project::files::remove(&case.input)?;
        }
    }
    results.print(&settings, "input.shape")
}
