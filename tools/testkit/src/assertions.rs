//! What a test can assert about a spec.

use crate::current_problem;
use crate::panics::or_panic;
use crate::search::Plan;
use crate::solving::output_of;
use crate::spec::Spec;
use crate::trial::{Passes, has_failed};
use spec_protocol::{Outcome, Progress, Stage};
use std::fmt::{Debug, Display};
use std::path::Path;

impl<Case: Debug + Display + 'static> Spec<Case> {
    /// Asserts that the solution and the reference agree on a case.
    #[track_caller]
    pub fn check(&self, case: &Case) {
        assert_passed(&self.trial(|| case.to_string(), Passes::default(), &mut |_| {}));
    }

    /// Asserts that they agree on every worst case.
    #[track_caller]
    pub fn check_worst_cases(&self) {
        for worst in &self.worst_cases {
            self.check(&(worst.make)());
        }
    }

    /// Asserts that the solution passes every case in `folder`, which is relative to the problem's.
    ///
    /// # Panics
    /// If it does not, or if no case there has an expected output.
    pub fn check_saved_cases(&self, folder: impl AsRef<Path>) {
        let folder = current_problem::folder().join(folder);
        let cases = or_panic(problem::find_cases(&folder)).cases;
        let has_any = cases.iter().any(|case| case.expected.is_some());
        assert!(has_any, "{} has no case with an expected output", folder.display());
        for case in cases {
            let Some(expected) = case.expected else { continue };
            let input = or_panic(problem::read_text(&case.input));
            let expected = or_panic(problem::read_text(&expected));
            let judged = match output_of(self.solution, &input) {
                Ok(output) => self.judge_output(&input, &expected, output),
                Err(message) => Err(Outcome::Broke(message)),
            };
            if let Err(failure) = judged {
                panic!("{}: {}", case.name, describe(&failure));
            }
        }
    }

    /// The shortest input on which a quick, seeded search finds the solution wrong.
    /// With [`Spec::with_solution`], this proves that a spec catches a mistake.
    ///
    /// # Panics
    /// If the spec itself breaks.
    pub fn counterexample(&self) -> Option<String> {
        let found = self.search(Plan::QUICK, &mut |_| {});
        if found.stage != Stage::Solution {
            assert_passed(&found);
        }
        has_failed(&found).then_some(found.input)
    }
}

#[track_caller]
pub(crate) fn assert_passed(progress: &Progress) {
    let Progress { stage, input, expected, outcome, .. } = progress;
    assert!(
        !has_failed(progress),
        "{stage:?}: {}\ninput:\n{input:.1000}\nexpected:\n{expected:.1000}",
        outcome.as_ref().map(describe).unwrap_or_default(),
    );
}

fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Passed => "passed".into(),
        Outcome::Wrong { output, message } => {
            format!("wrong answer {message}\n{:.1000}", String::from_utf8_lossy(output))
        }
        Outcome::Broke(message) => message.clone(),
        Outcome::Hung(time) => format!("no answer after {time:?}"),
        Outcome::Printed(line) => format!("printed {line:?}"),
        Outcome::Unfinished => "the spec is unfinished: replace each todo!()".into(),
    }
}
