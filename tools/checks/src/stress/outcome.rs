//! What a stress test reports, while it runs and at its end.

use super::answers::Commonest;
use super::blame::Failure;
use super::cross_check::Mistake;
use super::doubt::InputDoubt;
use super::planner::Exhaustion;
use super::rejections::{Rejection, Rejections};
use super::setup::Setup;
use crate::input_rules::Illegal;
use crate::ruled_out::RuledOut;
use problem::{Case, PassCounts};
use shape::Reach;
use spec_protocol::NoAnswer;
use std::time::Duration;
use workspace::testdata::Saved;

pub enum Event<'a> {
    /// Everything is built, and the search begins.
    Started {
        setup: &'a Setup,
        compiler_warnings: &'a str,
    },
    /// Earlier runs saved these cases, and they are no longer legal.
    RuledOut(&'a [RuledOut]),
    Progress(&'a Tally),
    Shrinking,
    /// A spec's reference was tried on a saved case, and gave no answer.
    ReferenceGaveNoAnswer(&'a Case, &'a NoAnswer),
}

pub struct Outcome {
    pub setup: Setup,
    pub tally: Tally,
    pub conclusion: Conclusion,
    /// About the input that the conclusion shows, if it shows one.
    pub doubts: Vec<InputDoubt>,
}

/// The inputs that passed, and those that were not run.
#[derive(Clone, Default)]
pub struct Tally {
    pub inputs: u64,
    /// One input may hold many tests.
    pub tests: u64,
    /// How many of the passes are less than sure.
    pub unsure: PassCounts,
    /// The size of the longest input, where that is known.
    pub longest_bytes: Option<usize>,
    pub elapsed: Duration,
    pub rejections: Rejections,
    /// The first of a generator's inputs that passed, but does not fit the shape.
    pub misfit: Option<Illegal>,
    /// The inputs of a generator that it had given before. They were not run again.
    pub repeats: u64,
    /// The inputs on which both the brute force and the solution were stopped for their time.
    pub stopped: u64,
    /// Why the search has ended before its time, if it has.
    pub exhaustion: Option<Exhaustion>,
    /// How far each count and value has got, in the inputs whose answers were checked.
    pub reaches: Vec<(String, Reach)>,
    pub commonest_answer: Option<Commonest>,
}

/// A reason why a pass proves little.
#[derive(Debug, PartialEq, Eq)]
pub enum Weakness {
    FewInputs,
    /// The generator has mostly given inputs that it had given before.
    RepeatedInputs,
    /// Nearly every input has had the same answer.
    OneAnswer,
}

impl Tally {
    pub fn weaknesses(&self) -> Vec<Weakness> {
        const FEW_TESTS: u64 = 150;
        const SAME_ANSWERS: f64 = 0.97;
        let mut weaknesses = Vec::new();
        if self.exhaustion == Some(Exhaustion::AllTried) {
            return weaknesses;
        }
        if self.repeats > 2 * self.inputs {
            weaknesses.push(Weakness::RepeatedInputs);
        } else if self.tests < FEW_TESTS && self.exhaustion.is_none() {
            weaknesses.push(Weakness::FewInputs);
        }
        let commonest = self.commonest_answer.as_ref();
        if commonest
            .is_some_and(|it| it.total >= 20 && it.share() >= SAME_ANSWERS && !it.text.is_empty())
        {
            weaknesses.push(Weakness::OneAnswer);
        }
        weaknesses
    }

    /// Whether the validator has rejected nine inputs in ten, or more.
    pub fn is_nearly_all_rejected(&self) -> bool {
        self.rejections.count > 0 && self.rejections.count >= 9 * self.inputs
    }

    /// Whether the validator has rejected inputs that are far longer than any that it accepted.
    pub fn are_long_inputs_rejected(&self) -> bool {
        self.rejections.longest_bytes > 10 * self.longest_bytes.unwrap_or_default()
    }
}

/// Only `SolutionFails` saves anything.
pub enum Conclusion {
    Passed,
    /// The validator rejected every input, so nothing was run. This is one of them.
    AllRejected(Rejection),
    SolutionFails(SavedFailure),
    /// The generator, the validator, the brute force, the checker or the interactor broke.
    HelperFails(Failure),
    /// The two differ, but the brute force is wrong on a saved case, so that proves nothing.
    BruteIsWrong {
        mistake: Mistake,
        difference: Failure,
    },
    /// The solution fails inside its spec, but passes the same case as a program of its own.
    FailsOnlyInSpec(Failure),
    /// The spec found a failure, but on an input that the validator rejects.
    IllegalInSpec(Rejection),
}

pub struct SavedFailure {
    pub failure: Failure,
    pub saved: Saved,
    /// The answer is wrong, but no right one is known. `test` cannot check the saved case.
    pub lacks_answer: bool,
    /// The input has several tests, and each passes when it is the only one.
    pub tests_pass_alone: bool,
    /// The saved case does not fit the shape, so `test` will leave it unjudged.
    pub is_ruled_out: bool,
}
