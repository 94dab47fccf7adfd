//! Benchmarks a spec's worst cases with criterion, solution beside reference.
//!
//! Criterion cannot stop a function, and a brute force may never end at full size. So each
//! program is first probed: it is tried on each case in a child process, under limits.

mod measure;
mod probe;

use crate::current_problem::with_judges_stack;
use crate::panics::{self, or_panic};
use crate::scratch::Scratch;
use crate::spec::Spec;
use spec_protocol::{Journal, NoAnswer, Request, Survey, WorstCase};
use std::fmt::{Debug, Display};
use std::path::Path;
use std::time::{Duration, Instant};

/// How long the whole benchmark may take when arena asks it to hurry.
const HURRIED_TIME: Duration = Duration::from_secs(20);

/// The whole of a benchmark's `main`. Criterion's own arguments apply.
pub fn bench<Case: Debug + Display + 'static>(spec: fn() -> Spec<Case>) {
    match Request::received() {
        Some(Request::Answer { question, journal }) => {
            let timing = probe::answer_within_limits(spec, question);
            or_panic(or_panic(Journal::create(&journal)).write(&timing));
        }
        Some(Request::Survey { folder, hurry }) => {
            let deadline = if hurry { Some(Instant::now() + HURRIED_TIME) } else { None };
            let survey = with_judges_stack(|| run(spec, &folder, deadline));
            or_panic(or_panic(Journal::create(&folder.join(Survey::FILE))).write(&survey));
        }
        Some(Request::Stress { .. }) | None => {
            assert_solved(with_judges_stack(|| run(spec, Scratch::default().path(), None)));
        }
    }
}

/// Saves the worst cases in `folder`, probes both programs on them, and then measures them.
fn run<Case: Display>(
    spec: fn() -> Spec<Case>,
    folder: &Path,
    deadline: Option<Instant>,
) -> Survey {
    let probed = panics::catch(|| {
        let spec = spec();
        let cases = probe::worst_cases(&spec, folder);
        (spec, cases)
    });
    match probed {
        Err(message) if panics::is_todo(&message) => Survey::Unfinished,
        Err(message) => Survey::Broke(message),
        Ok((_, cases)) if cases.iter().any(has_unfinished_reference) => Survey::Unfinished,
        Ok((spec, cases)) => {
            measure::with_criterion(&spec, &cases, deadline);
            Survey::Cases(cases)
        }
    }
}

fn has_unfinished_reference(worst: &WorstCase) -> bool {
    matches!(&worst.reference, Err(NoAnswer::Broke(message)) if panics::is_todo(message))
}

fn assert_solved(survey: Survey) {
    match survey {
        Survey::Unfinished => panic!("the spec is unfinished: replace each todo!()"),
        Survey::Broke(message) => panic!("the spec {message}"),
        Survey::Cases(cases) => {
            assert!(cases.iter().all(|case| case.solution.is_ok()), "the solution failed a case");
        }
    }
}
