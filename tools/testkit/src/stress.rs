//! The test that tries random cases, by itself or as arena requests.

use crate::assertions::assert_passed;
use crate::current_problem::with_judges_stack;
use crate::panics::or_panic;
use crate::search::Plan;
use crate::spec::Spec;
use crate::watchdog::{Journals, watch};
use spec_protocol::{Journal, Request, Search};
use std::fmt::{Debug, Display};

/// Asserts that solution and reference agree on random cases. [`tests!`](crate::tests) calls it.
#[doc(hidden)]
pub fn stress<Case: Debug + Display + 'static>(spec: fn() -> Spec<Case>) {
    match Request::received() {
        Some(Request::Stress { seed, search, step, result, program, checker, .. }) => {
            watch(Some(Journals::start(&step, &result)), move |on_progress| {
                let spec = Spec { program, given_checker: checker, ..spec() };
                match search {
                    Search::For(duration) => {
                        spec.search(Plan { seed, cases: u64::MAX, duration }, on_progress)
                    }
                    Search::ShorterThan(bytes) => spec.search_shorter(seed, bytes, on_progress),
                }
            });
        }
        Some(Request::Answer { question, journal }) => {
            let timing = with_judges_stack(|| spec().answer(&question));
            or_panic(or_panic(Journal::create(&journal)).write(&timing));
        }
        Some(Request::Survey { .. }) | None => {
            assert_passed(&watch(None, move |on_progress| spec().search(Plan::QUICK, on_progress)));
        }
    }
}
