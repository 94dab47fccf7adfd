//! A failure, and the rules for whose fault it is.

use judge::{End, Report, Run, Verdict};
use spec_protocol::Stage;
use std::time::Duration;

/// What Rust, Python and C++ say when they are refused memory.
const OUT_OF_MEMORY: [&str; 5] =
    ["memory allocation of", "capacity overflow", "MemoryError", "bad_alloc", "length_error"];
/// Python's own stack overflow, which by default comes at a depth of only 1000 calls.
const OUT_OF_DEPTH: &str = "RecursionError";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspect {
    Generator,
    Validator,
    /// The brute force, or a spec's reference.
    Brute,
    /// The checker or the interactor.
    Jury,
    Solution,
}

impl Suspect {
    /// Who is at fault when a run of the solution fails with this verdict.
    pub(super) fn for_verdict(verdict: Verdict) -> Self {
        if verdict == Verdict::JuryFailed { Self::Jury } else { Self::Solution }
    }
}

impl From<Stage> for Suspect {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Generator => Self::Generator,
            Stage::Reference => Self::Brute,
            Stage::Solution => Self::Solution,
            Stage::Checker => Self::Jury,
        }
    }
}

pub struct Failure {
    pub suspect: Suspect,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub cause: Cause,
}

pub enum Cause {
    /// The judge's report on the solution.
    Judged(Box<Report>),
    /// How the process of a generator, a validator, a brute force or a spec ended.
    Ended(Run),
    /// A function in a spec panicked or refused its input, with this message.
    Panicked(String),
    /// A function in a spec ran for this long without an end.
    Hung(Duration),
    /// The solution in a spec printed a wrong `output`. If there is a checker, `message` is from it.
    WrongInSpec { output: Vec<u8>, message: String },
}

/// What shrinking must keep of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symptom {
    suspect: Suspect,
    verdict: Option<Verdict>,
    is_hang: bool,
}

impl Failure {
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.cause {
            Cause::Judged(report) => Some(report.finding.verdict()),
            _ => None,
        }
    }

    pub fn is_hang(&self) -> bool {
        match &self.cause {
            Cause::Judged(report) => report.run.end.is_out_of_time(),
            Cause::Ended(run) => run.end.is_out_of_time(),
            Cause::Hung(_) => true,
            Cause::Panicked(_) | Cause::WrongInSpec { .. } => false,
        }
    }

    pub(super) fn symptom(&self) -> Symptom {
        Symptom { suspect: self.suspect, verdict: self.verdict(), is_hang: self.is_hang() }
    }
}

impl Symptom {
    /// Whether a smaller input with the symptom `other` may take the place of one with this.
    ///
    /// A fault of the solution must not be shrunk into one of the brute force, nor a quick failure
    /// into a slow one. If the smaller input `may_be_illegal`, any new verdict is a sign that it is.
    pub fn may_shrink_to(self, other: Self, may_be_illegal: bool) -> bool {
        let is_alike = if may_be_illegal {
            other.verdict == self.verdict
        } else {
            self.is_hang || !other.is_hang
        };
        other.suspect == self.suspect && is_alike
    }
}

/// Whether a brute force that did not succeed merely lacked the time, the memory or the stack.
pub(super) fn is_out_of_resources(end: &End, stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    !matches!(end, End::Exited(_) | End::Crashed(_))
        || OUT_OF_MEMORY.iter().any(|words| stderr.contains(words))
        || stderr.contains(OUT_OF_DEPTH)
}

/// Python exits with 0 even if the thread that was to print the answer died of its recursion.
pub(super) fn has_thread_out_of_depth(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    stderr.contains("Exception in thread") && stderr.contains(OUT_OF_DEPTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(verdict: Verdict) -> Symptom {
        let suspect = Suspect::for_verdict(verdict);
        Symptom { suspect, verdict: Some(verdict), is_hang: verdict == Verdict::TimeLimit }
    }

    #[test]
    fn shrinking_keeps_the_suspect_and_makes_no_hang() {
        let wrong = judged(Verdict::WrongAnswer);
        let crash = judged(Verdict::RuntimeError);
        let hang = judged(Verdict::TimeLimit);
        let broken_brute = Symptom { suspect: Suspect::Brute, verdict: None, is_hang: false };
        assert!(wrong.may_shrink_to(crash, false));
        assert!(hang.may_shrink_to(wrong, false));
        for other in [hang, broken_brute, judged(Verdict::JuryFailed)] {
            assert!(!wrong.may_shrink_to(other, false), "{other:?}");
        }
    }

    #[test]
    fn an_input_that_may_be_illegal_must_keep_its_verdict() {
        let wrong = judged(Verdict::WrongAnswer);
        assert!(wrong.may_shrink_to(wrong, true));
        assert!(!wrong.may_shrink_to(judged(Verdict::RuntimeError), true));
    }

    #[test]
    fn a_brute_force_that_runs_out_of_something_is_not_broken() {
        for (end, stderr, is_excused) in [
            (End::CpuLimit, "", true),
            (End::StackOverflow, "", true),
            (End::Exited(1), "Traceback\nMemoryError", true),
            (End::Crashed("SIGABRT".into()), "what(): std::bad_alloc", true),
            (End::Exited(1), "Traceback\nRecursionError: maximum recursion depth exceeded", true),
            (End::Exited(1), "Traceback\nIndexError", false),
            (End::Crashed("SIGSEGV".into()), "", false),
        ] {
            assert_eq!(is_out_of_resources(&end, stderr.as_bytes()), is_excused, "{end} {stderr}");
        }
    }
}
