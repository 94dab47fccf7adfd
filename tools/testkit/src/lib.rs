//! What a problem's spec is written with.
//!
//! A [`Spec`] joins a solution to a reference that is plainly right, a proptest strategy for small
//! cases and some named worst cases. A case is any type that prints as an input. From that one
//! value come the problem's tests, its stress test and its benchmarks.
//!
//! ```no_run
//! use testkit::prelude::*;
//!
//! fn solve(io: &mut Io) {
//!     let n: u64 = io.read();
//!     writeln!(io, "{}", n * (n + 1) / 2);
//! }
//!
//! fn reference(io: &mut Io) {
//!     let n: u64 = io.read();
//!     writeln!(io, "{}", (1..=n).sum::<u64>());
//! }
//!
//! fn spec() -> Spec<u64> {
//!     Spec::new(solve, reference, 0..100_u64).worst_case("largest", || 1_000_000)
//! }
//!
//! testkit::tests!(spec, "../../../testdata");
//! ```

mod assertions;
#[cfg_attr(not(feature = "bench"), path = "bench_without_criterion.rs")]
mod bench;
mod checker_build;
mod current_problem;
mod judging;
mod panics;
mod rng;
mod scratch;
mod search;
mod solving;
mod spec;
mod stress;
mod trial;
mod watchdog;

pub use bench::bench;
pub use current_problem::with_judges_stack;
pub use proptest;
pub use rng::Rng;
pub use search::examples;
pub use spec::Spec;
pub use stress::stress;

use std::fmt::Display;

/// All that a typical spec names.
pub mod prelude {
    pub use crate::{Rng, Spec, row, rows};
    pub use fastio::Io;
    pub use proptest::collection::vec;
    pub use proptest::prelude::{Just, Strategy, any, prop_oneof};
    pub use std::fmt::{self, Display, Formatter};
}

/// The values with spaces between, as on a line of input.
pub fn row(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

/// Each list as a [`row`], with a newline after it: for edges, queries or a matrix.
///
/// ```
/// assert_eq!(testkit::rows([[1, 2], [2, 3]]), "1 2\n2 3\n");
/// ```
pub fn rows(lists: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>) -> String {
    lists.into_iter().map(|list| row(list) + "\n").collect()
}

/// Declares the tests that every spec has: its saved cases, random cases, and the stress test.
///
/// It takes the function that returns the [`Spec`], and the path from the problem's folder to
/// the one that has a folder of cases for each problem.
#[macro_export]
macro_rules! tests {
    ($spec:path, $testdata:literal) => {
        #[test]
        fn saved_cases_pass() {
            $crate::with_judges_stack(|| {
                $spec().check_saved_cases(concat!($testdata, "/", env!("CARGO_PKG_NAME")))
            });
        }

        /// A few seeded cases, or as many as `arena stress` asks for.
        #[test]
        fn random_cases_agree_with_the_reference() {
            $crate::stress($spec);
        }
    };
}
