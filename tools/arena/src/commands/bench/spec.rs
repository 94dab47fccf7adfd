//! Criterion on a spec's worst cases, then the bundle on each.

use super::results::Results;
use crate::status::Status;
use crate::view::{self, Activity, DOUBTFUL, FAINT};
use anyhow::Result;
use project::specs;
use project::workspace::Solution;
use spec_protocol::{Absence, WorstCase};
use std::ffi::OsString;

pub fn run(solution: &Solution, criterion: &[OsString]) -> Result<Status> {
    let (problem, settings) = (&solution.problem, specs::settings_of(solution)?);
    // Criterion can time only the spec's own solution. For another, it gets a filter that nothing fits.
    let nothing = ["^$".into()];
    let cases = specs::survey(problem, if solution.bin.is_some() { &nothing } else { criterion })?;
    let mut rehearsal = super::prepare(solution, problem.judge(&settings)?)?;
    let mut results = Results::new(solution);
    for mut worst in cases {
        let name = view::visible(&worst.case.name);
        let _shown = Activity::show(format!("Running the bundle on {name}"));
        let (judged, is_checked) = specs::rehearse(&mut rehearsal, problem, &mut worst)?;
        results.not_checked.extend((!is_checked).then(|| name.clone()));
        let WorstCase { case, solution: in_memory, reference } = worst;
        results.remarks.extend(reference.as_ref().err().map(|why| unchecked(&name, why)));
        let times = reference.ok().zip(in_memory.ok().filter(|_| solution.bin.is_none()));
        results.add(
            &case,
            &judged,
            times.map(|(reference, own)| reference.div_duration_f64(own)),
        )?;
    }
    results.print(&settings, "the spec")
}

/// A brute force that is too slow is routine. One that panics may have met an illegal case.
fn unchecked(case: &str, absence: &Absence) -> String {
    let (style, advice) = match absence {
        Absence::Broke(_) => (DOUBTFUL, "; check the reference, and that the case is legal"),
        _ => (FAINT, ""),
    };
    let why = view::title(&absence.to_string());
    format!("  {style}{case}: the answer is not checked, as the reference {why}{advice}{style:#}")
}
