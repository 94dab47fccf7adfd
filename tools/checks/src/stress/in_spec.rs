//! Has a spec search for a failure in memory, and shrink it by its own types.

use super::blame::{Cause, Failure, Suspect};
use super::conclude::Found;
use super::outcome::{Event, Tally};
use super::programs::Programs;
use super::setup::Options;
use crate::spec_process::{SearchRequest, SearchResult, SpecProcess};
use anyhow::Result;
use judge::Runner;
use spec_protocol::{Outcome, Search, Stage};
use std::time::Instant;
use workspace::Solution;

pub fn search(
    spec: &SpecProcess,
    programs: &Programs,
    solution: &Solution,
    options: &Options,
    runner: &mut Runner,
    on_event: &mut dyn FnMut(Event),
) -> Result<(Tally, Option<Found>)> {
    let request = SearchRequest {
        seed: options.seed,
        search: Search::For(options.time),
        // Only the main solution is compiled into the spec.
        solution: solution.bin.as_ref().map(|_| programs.solution.program.command.program.as_ref()),
        checker: programs.judge.checker(),
    };
    let started = Instant::now();
    let tally_of = |passed| Tally {
        inputs: passed,
        tests: passed,
        elapsed: started.elapsed(),
        ..Tally::default()
    };
    let mut result =
        spec.search(runner, request, |passed| on_event(Event::Progress(&tally_of(passed))))?;
    let tally = Tally { unsure: result.case.counts, ..tally_of(result.case.passed) };

    // A process that hangs or crashes cannot shrink its case. Another one tries shorter cases.
    if result.was_cut_short && result.case.stage == Stage::Solution {
        on_event(Event::Shrinking);
        let search = Search::ShorterThan(result.case.input.len());
        let shorter = spec.search(runner, SearchRequest { search, ..request }, |_| {})?;
        if shorter.case.stage == Stage::Solution {
            result = shorter;
        }
    }
    let found = failure_in(result).map(|failure| Found {
        failure,
        was_shrunk_by_shape: false,
        tests_pass_alone: false,
        passing_example: None,
    });
    Ok((tally, found))
}

fn failure_in(SearchResult { case, run, .. }: SearchResult) -> Option<Failure> {
    let cause = match case.outcome {
        Some(Outcome::Passed) => return None,
        Some(Outcome::Wrong { output, message }) => Cause::WrongInSpec { output, message },
        Some(Outcome::Broke(message)) => Cause::Panicked(message),
        Some(Outcome::Hung(time)) => Cause::Hung(time),
        Some(Outcome::Unfinished | Outcome::Printed(_)) | None => Cause::Ended(run),
    };
    let suspect = Suspect::from(case.stage);
    let expected = (suspect == Suspect::Solution).then(|| case.expected.into_bytes());
    Some(Failure { suspect, input: case.input.into_bytes(), expected, cause })
}
