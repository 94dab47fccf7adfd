//! The bundle on the worst cases of a shape.

use super::results::Results;
use crate::status::Status;
use crate::view::{self, Activity, DOUBTFUL};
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
    let (mut left_out, mut not_checked) = (Vec::new(), Vec::new());
    for (at, case) in cases.iter().enumerate() {
        let has_time_for =
            |runs: usize, each: Duration| started.elapsed() + each * runs as u32 <= TIME_IN_ALL;
        if at > 0 && !has_time_for(1, longest) {
            left_out.push(case.name.as_str());
            continue;
        }
        let _shown = Activity::show(format!("Running the bundle on {}", case.name));
        let mut judged = rehearsal.time(case)?;
        longest = longest.max(judged.run.wall);
        if has_time_for(if at < ALWAYS_CHECKED { 1 } else { cases.len() - at }, longest) {
            judged = rehearsal.with_checks(case, judged)?;
        } else if !judged.finding.is_failure() {
            not_checked.push(case.name.as_str());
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
    for (names, what) in [(not_checked, "not checked for overflows"), (left_out, "not run")] {
        let remark = format!(
            "  {DOUBTFUL}For lack of time, {what}:{DOUBTFUL:#} {}",
            view::list(names.iter().copied())
        );
        results.remarks.extend((!names.is_empty()).then_some(remark));
    }
    results.print(&settings, "input.shape", cases.len())
}
