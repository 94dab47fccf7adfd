//! A trial: one input taken through the generator, the reference, the solution and the checker.

use crate::panics;
use crate::solving::output_of;
use crate::spec::Spec;
use problem::{Assurance, PassCounts};
use spec_protocol::{Outcome, Progress, Stage};

/// Is called before each stage of a trial, and for each failure that is the shortest so far.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(&Progress);

/// The cases that have passed before a trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passes {
    total: u64,
    counts: PassCounts,
}

impl Passes {
    pub fn of(progress: &Progress) -> Self {
        Self { total: progress.passed, counts: progress.counts }
    }
}

pub(crate) fn has_failed(trial: &Progress) -> bool {
    trial.outcome != Some(Outcome::Passed)
}

impl<Case> Spec<Case> {
    /// Makes an input, and runs both programs on it. If it passes, it is added to the counts.
    pub(crate) fn trial(
        &self,
        make_input: impl FnOnce() -> String,
        earlier: Passes,
        on_progress: OnProgress,
    ) -> Progress {
        let mut progress =
            Progress { passed: earlier.total, counts: earlier.counts, ..Progress::default() };
        match self.run_stages(make_input, &mut progress, on_progress) {
            Ok(assurance) => {
                progress.passed += 1;
                progress.counts.add(assurance);
                progress.outcome = Some(Outcome::Passed);
            }
            Err(failure) => progress.outcome = Some(failure),
        }
        progress
    }

    /// After a failure, `progress.stage` is the stage that is to blame.
    fn run_stages(
        &self,
        make_input: impl FnOnce() -> String,
        progress: &mut Progress,
        on_progress: OnProgress,
    ) -> Result<Assurance, Outcome> {
        let mut begin = |progress: &mut Progress, stage| {
            progress.stage = stage;
            on_progress(progress);
        };

        begin(progress, Stage::Generator);
        progress.input = panics::catch(make_input).map_err(panics::spec_outcome)?;
        if !progress.input.ends_with('\n') {
            progress.input.push('\n');
        }

        begin(progress, Stage::Reference);
        let expected =
            output_of(self.reference, progress.input.as_bytes()).map_err(panics::spec_outcome)?;
        progress.expected = String::from_utf8_lossy(&expected).into();

        begin(progress, Stage::Solution);
        let input = progress.input.as_bytes();
        let output = match &self.program {
            Some(program) => self.output_of_program(program, input)?,
            None => output_of(self.solution, input).map_err(Outcome::Broke)?,
        };

        if self.settings.checker.is_some() {
            begin(progress, Stage::Checker);
        }
        let judged = self.judge_output(progress.input.as_bytes(), &expected, output);
        let has_checker_broken = matches!(judged, Err(Outcome::Broke(_)));
        if !has_checker_broken {
            progress.stage = Stage::Solution;
        }
        judged
    }
}
