//! Judges a spec's worst case.

use super::process::SpecProcess;
use crate::rehearsal::Rehearsal;
use crate::workspace::Problem;
use anyhow::Result;
use judge::{Report, Verdict};
use spec_protocol::{Absence, WorstCase};
use std::time::Duration;

/// With overflow checks on, for one that has answered without them.
const TIME_FOR_THE_REFERENCE: Duration = Duration::from_secs(10);

/// The reference was timed without overflow checks, so before it is believed it runs with them.
/// If it then overflows, `worst` loses its expected output. Also returns what [`Rehearsal::check`] does.
pub fn rehearse(
    rehearsal: &mut Rehearsal,
    problem: &Problem,
    worst: &mut WorstCase,
) -> Result<(Report, bool)> {
    let mut judged = rehearsal.time(&worst.case)?;
    let is_checked = rehearsal.check(&worst.case, &mut judged)?;
    if judged.finding.verdict() == Verdict::WrongAnswer {
        let spec = SpecProcess::build(problem, judged.limits)?;
        let answer =
            spec.ask_reference(&mut rehearsal.runner, &worst.case.input, TIME_FOR_THE_REFERENCE)?;
        if let Err(panic @ Absence::Broke(_)) = answer {
            (worst.reference, worst.case.expected) = (Err(panic), None);
            judged = rehearsal.time(&worst.case)?;
        }
    }
    Ok((judged, is_checked))
}
