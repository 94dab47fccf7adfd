//! Judges one solution on its cases, and looks into the first few that fail.

use super::caveat::Caveat;
use super::failing_test::FailingTest;
use super::outcome::{Details, Event, JudgedCase, Options, ProblemOutcome, Subtask};
use super::schedule::{Schedule, Task};
use super::scoreboard::Scoreboard;
use super::tally::Tally;
use crate::input_rules::InputRules;
use crate::judging::ProblemJudge;
use crate::outputs;
use crate::shape_file::ShapeFile;
use crate::validator::Validator;
use anyhow::Result;
use judge::{Finding, Verdict};
use problem::helper::CommandLine;
use problem::{Case, Settings};
use workspace::{Problem, Solution};

/// Of a problem's failures, this many get [`Details`].
const FAILURES_IN_DETAIL: usize = 3;

pub struct CaseRun<'a> {
    pub solution: &'a Solution,
    pub settings: &'a Settings,
    pub program: &'a CommandLine,
    pub options: &'a Options<'a>,
    /// The user has asked for this one case, and so is shown all about it.
    pub is_single_case: bool,
}

impl CaseRun<'_> {
    /// The verdicts are added to the `tally`.
    pub fn judge(
        &self,
        cases: &[Case],
        tally: &mut Tally,
        on_event: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<NotAccepted> {
        let Self { solution, settings, program, options, .. } = *self;
        let problem = &solution.problem;
        let judge = ProblemJudge::new(problem, settings)?;
        let mut rules = InputRules { shape: shape(problem, cases, on_event)?, validator: None };
        let mut not_accepted = NotAccepted::default();
        let mut subtasks = Vec::new();
        let mut scoreboard = Scoreboard::new(solution, settings, options.case);

        let schedule = Schedule::new(&judge, options.jobs);
        schedule.judge(&Task::one_per_case(program, cases), |case, report| {
            let finding = &report.finding;
            tally.add(finding);
            add_to_subtask(&mut subtasks, case, finding);
            let is_notable = not_accepted.add(finding)
                || self.is_single_case
                || Caveat::of(&report, settings).is_some();
            let is_wanted = options.wants_details || finding.verdict() == Verdict::JuryFailed;

            let mut details = None;
            if is_notable && is_wanted {
                let mut failing_test = None;
                if finding.is_failure() && add_validator(&mut rules, problem, settings) {
                    failing_test = FailingTest::find(&rules, &judge, program, case, &report)?;
                }
                details = Some(Details { failing_test });
            }
            let score = scoreboard.add(case, &report)?;
            let mut output_file = None;
            if details.is_some() || score.is_some() || settings.is_optimisation() {
                output_file = outputs::keep(solution, case, &report)?;
            }
            let report = &report;
            let judged =
                JudgedCase { solution, settings, case, report, score, output_file, details };
            on_event(Event::Judged(&judged))
        })?;

        if subtasks.len() > 1 {
            on_event(Event::Subtasks(&subtasks))?;
        }
        if let Some(summary) = scoreboard.finish(outputs::folder(solution))? {
            on_event(Event::Scored(&summary))?;
        }
        Ok(not_accepted)
    }
}

/// The verdicts of a problem's cases that were not accepted, in order.
#[derive(Default)]
pub struct NotAccepted {
    /// A case that lacks its expected output counts here, since the user can mend that.
    failures: Vec<Verdict>,
    /// The cases of which nothing here can say whether they are right.
    doubts: Vec<Verdict>,
}

impl NotAccepted {
    /// Returns whether the case is early enough among its kind to be looked into.
    fn add(&mut self, finding: &Finding) -> bool {
        if *finding == Finding::Accepted {
            false
        } else if finding.is_failure() || finding.lacks_answer() {
            self.failures.push(finding.verdict());
            self.failures.len() <= FAILURES_IN_DETAIL
        } else {
            self.doubts.push(finding.verdict());
            // A score is all that there is to say about its case.
            self.doubts.len() == 1 && finding.points().is_none()
        }
    }

    pub fn verdict(&self) -> Verdict {
        // A missing answer must not hide a wrong one.
        let failure = self.failures.iter().min_by_key(|verdict| **verdict == Verdict::Unchecked);
        *failure.or(self.doubts.first()).unwrap_or(&Verdict::Accepted)
    }

    pub fn outcome(&self) -> ProblemOutcome {
        match self.failures.len() {
            0 => ProblemOutcome::Passed,
            count => ProblemOutcome::Failed {
                failures_without_details: count.saturating_sub(FAILURES_IN_DETAIL),
            },
        }
    }
}

fn add_to_subtask(subtasks: &mut Vec<Subtask>, case: &Case, finding: &Finding) {
    let folder = case.name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let index = subtasks.iter().position(|subtask| subtask.folder == folder).unwrap_or_else(|| {
        let tally = Tally::default();
        subtasks.push(Subtask { folder: folder.into(), tally, lowest_partial_score: None });
        subtasks.len() - 1
    });
    let subtask = &mut subtasks[index];
    subtask.tally.add(finding);
    if let Finding::Scored { score, .. } = finding
        && score.is_partial
    {
        let lowest = subtask.lowest_partial_score.unwrap_or(score.points);
        subtask.lowest_partial_score = Some(lowest.min(score.points));
    }
}

fn shape(
    problem: &Problem,
    cases: &[Case],
    on_event: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<Option<ShapeFile>> {
    let (shape, check) = match ShapeFile::load(problem) {
        Ok(Some(file)) => {
            let check = file.check_cases(cases);
            (Some(file), check)
        }
        other => (None, other.map(drop)),
    };
    if let Err(error) = check {
        on_event(Event::BadShape(&error))?;
    }
    Ok(shape)
}

/// Returns whether the rules are now whole, so that parts of a case can be held to them. The
/// validator is built this late because a run without a failure has no use for it.
fn add_validator(rules: &mut InputRules, problem: &Problem, settings: &Settings) -> bool {
    if rules.shape.is_some() && rules.validator.is_none() {
        rules.validator = Validator::build(problem, settings).unwrap_or_default();
    }
    rules.validator.is_some() == settings.validator.is_some()
}
