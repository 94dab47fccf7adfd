//! What `test` prints.

use super::json::JsonLine;
use super::report::{self, indented};
use super::terminal::{Activity, BAD, DOUBTFUL, FAINT, GOOD, STRONG, error, say, warn};
use super::words::{count, invocation, number, pad};
use super::{advice, cases, missing, scores};
use anstream::{eprint, println};
use anstyle::Style;
use anyhow::Result;
use checks::ruled_out::Screening;
use checks::test::{Details, Event, JudgedCase, Outcome, ProblemOutcome, Subtask, Tally};
use judge::{Doubt, Finding, Verdict};
use unicode_width::UnicodeWidthStr;
use workspace::display::{list, path, visible};
use workspace::{CompileError, Problem};

/// Of more cases than this, only those that need explaining get a line.
pub(super) const MAX_CASES_LISTED: usize = 100;

pub struct TestView {
    is_json: bool,
    /// The width of the longest name among the cases of the current problem.
    name_width: usize,
    case_count: usize,
    cases_done: usize,
    activity: Option<Activity>,
}

impl TestView {
    pub fn new(is_json: bool) -> Self {
        Self {
            is_json,
            name_width: 0,
            case_count: 0,
            cases_done: 0,
            activity: Some(Activity::show("Building")),
        }
    }

    pub fn show(&mut self, event: &Event) -> Result<()> {
        self.activity = None;
        match *event {
            Event::FoundCases(problem, saved) => cases::print_warnings(problem, saved),
            Event::Started(solution, settings) => {
                self.say(&report::heading(&solution.label(), settings));
            }
            Event::DoesNotCompile(solution, CompileError(errors)) => {
                self.say(&format!("  {BAD}CE{BAD:#}   does not compile\n{}", errors.trim_end()));
                if self.is_json {
                    JsonLine::without_case(&solution.problem.name, Verdict::CompileError)
                        .print()?;
                }
            }
            Event::Compiled { warnings, cases } => {
                eprint!("{warnings}");
                let widths = cases.iter().map(|case| visible(&case.name).width());
                self.name_width = widths.max().unwrap_or(0);
                self.case_count = cases.len();
                self.cases_done = 0;
            }
            Event::BadShape(reason) => warn(format!("{reason:#}")),
            Event::Screened(problem, screening) => {
                self.show_screening(problem, screening)?;
                self.show_progress();
            }
            Event::Judged(judged) => {
                self.show_case(judged)?;
                self.cases_done += 1;
                self.show_progress();
            }
            Event::Subtasks(subtasks) => self.show_subtasks(subtasks),
            Event::Scored(summary) => self.say(&scores::summary(summary).join("\n")),
            Event::Finished(_, ProblemOutcome::NotJudged(reason)) => {
                error(missing::with_remedy(reason));
            }
            Event::Finished(solution, ProblemOutcome::Failed { failures_without_details: 1.. })
                if !self.is_json =>
            {
                let command = invocation(format!("test {} --case NAME", solution.arguments()));
                println!("  {FAINT}`{command}` explains any other failure{FAINT:#}");
            }
            Event::Built(_) | Event::Finished(..) => {}
        }
        Ok(())
    }

    /// `problem_count` is how many problems were asked for.
    pub fn show_summary(&self, Outcome { tally, problems }: &Outcome, problem_count: usize) {
        if tally.verdicts.is_empty() {
            return;
        }
        let troubled = problems.iter().filter(|(_, it)| !matches!(it, ProblemOutcome::Passed));
        let troubled: Vec<_> = troubled.map(|(problem, _)| problem.name.as_str()).collect();
        let style = match troubled[..] {
            [] => style_of_pass(tally),
            _ => BAD,
        };
        let see = if problem_count > 1 && !troubled.is_empty() {
            format!("; see {}", visible(list(troubled.into_iter())))
        } else {
            String::new()
        };
        self.say(&format!("{style}{}{style:#}{see}", cases::summary(tally)));
    }

    fn show_screening(&self, problem: &Problem, screening: &Screening) -> Result<()> {
        cases::warn_of_validator(screening);
        cases::print_ruled_out(&screening.ruled_out);
        if self.is_json {
            for ruled_out in &screening.ruled_out {
                JsonLine::of_ruled_out(&problem.name, ruled_out).print()?;
            }
        }
        Ok(())
    }

    fn show_case(&self, judged: &JudgedCase) -> Result<()> {
        if self.is_json {
            JsonLine::of_case(judged).print()?;
        } else if self.case_count <= MAX_CASES_LISTED || judged.details.is_some() {
            let line = report::line(judged.case, judged.report, self.name_width);
            println!("{line}{}", judged.score.map(scores::against_best).unwrap_or_default());
        }
        let lines = judged.details.as_ref().map(|it| details(judged, it)).unwrap_or_default();
        if !lines.is_empty() {
            self.say(&indented(&lines));
        }
        Ok(())
    }

    fn show_progress(&mut self) {
        self.activity = Some(Activity::show(progress(self.cases_done, self.case_count)));
    }

    fn show_subtasks(&self, subtasks: &[Subtask]) {
        let name = |subtask: &Subtask| match subtask.folder.as_str() {
            "" => "(no folder)".into(),
            folder => format!("{}/", visible(folder)),
        };
        let width = subtasks.iter().map(|subtask| name(subtask).width()).max().unwrap_or(0);
        for subtask in subtasks {
            let Subtask { tally, lowest_partial_score, .. } = subtask;
            let style = if tally.failures > 0 { BAD } else { style_of_pass(tally) };
            // A failure without a score makes the subtask worth 0, so no lowest score is shown.
            let failures_with_score = tally.count(Verdict::Scored) - tally.scored;
            let lowest = lowest_partial_score
                .filter(|_| tally.failures == failures_with_score)
                .map(|points| format!("; the lowest score is {points}"));
            self.say(&format!(
                "  {}  {style}{}{style:#}{}",
                pad(&name(subtask), width),
                cases::summary(tally),
                lowest.unwrap_or_default()
            ));
        }
    }

    fn say(&self, text: &str) {
        say(text, self.is_json);
    }
}

pub fn progress(done: usize, all: usize) -> String {
    format!("Judged {} of {}", number(done as u64), count(all, "case"))
}

fn style_of_pass(tally: &Tally) -> Style {
    if tally.count(Verdict::Accepted) + tally.scored == tally.cases() { GOOD } else { DOUBTFUL }
}

/// The lines that go under a case's own.
pub(super) fn details(judged: &JudgedCase, details: &Details) -> Vec<String> {
    let JudgedCase { solution, settings, case, report, .. } = *judged;
    let mut lines = match (&report.finding, &details.failing_test) {
        (Finding::Accepted | Finding::Unchecked(Doubt::Transcript), _) => {
            report::other_output(report)
        }
        (_, Some(test)) => [report::explanation(report), report::failing_test(test)].concat(),
        (_, None) => [report::input(case), report::explanation(report)].concat(),
    };
    if let Some(file) = &judged.output_file {
        lines.push(format!("{STRONG}whole output:{STRONG:#} {}", path(file)));
    }
    lines.extend(advice::for_case(solution, settings, case, report));
    lines
}
