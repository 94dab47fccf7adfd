//! Holds the scores of a run against the best ever, and against the run before.

use crate::comparison::{Comparison, better, share_of_best};
use anyhow::Result;
use judge::Report;
use problem::{Case, Objective, Settings};
use std::path::PathBuf;
use workspace::Solution;
use workspace::scores::{Bests, InputId, LastRun, RunScores};

/// A solution that waited for a core for this share of its time would have scored more alone.
const STARVED_SHARE: f64 = 0.1;
/// The wait is known only from samples, so it means nothing for a shorter run.
const MIN_SECONDS_TO_STARVE: f64 = 0.2;
const WORST_CASES: usize = 3;

/// How one case did.
#[derive(Clone)]
pub struct CaseScore {
    pub case: String,
    /// `None` if it failed.
    pub points: Option<f64>,
    /// The best score ever on this input, this run included.
    pub best: Option<f64>,
    /// Its share of that, from 0 to 1.
    pub share: f64,
    /// The input had a score before this run.
    pub has_earlier_best: bool,
    /// It has beaten an earlier best.
    pub is_new_best: bool,
    /// Its score in the previous run, unless it failed then or was not run.
    pub previous: Option<f64>,
}

pub struct ScoreSummary {
    /// The sum over the cases that have a score.
    pub total: f64,
    pub scored: usize,
    pub failed: usize,
    /// The mean share of the best, in which a failure counts as 0. `None` if no input had a best yet.
    pub mean_share: Option<f64>,
    pub new_bests: usize,
    /// The worst comes first.
    pub worst: Vec<CaseScore>,
    /// Over the inputs that the previous run had too.
    pub with_previous: Comparison,
    /// How many cases had to wait for a core.
    pub starved: usize,
    pub output_folder: PathBuf,
}

pub struct Scoreboard {
    objective: Objective,
    bests: Bests,
    last_run: LastRun,
    previous: RunScores,
    current: RunScores,
    scores: Vec<CaseScore>,
    with_previous: Comparison,
    starved: usize,
}

impl Scoreboard {
    /// `chosen` is what `--case` named.
    pub fn new(solution: &Solution, settings: &Settings, chosen: Option<&str>) -> Self {
        let last_run = LastRun::of(solution, chosen);
        Self {
            objective: settings.objective.unwrap_or_default(),
            bests: Bests::of(&solution.problem),
            previous: last_run.load(),
            last_run,
            current: RunScores::new(),
            scores: Vec::new(),
            with_previous: Comparison::default(),
            starved: 0,
        }
    }

    /// Returns how the case did, if it has a score.
    pub fn add(&mut self, case: &Case, report: &Report) -> Result<Option<&CaseScore>> {
        let points = report.finding.points();
        if points.is_none() && !report.finding.is_solutions_failure() {
            return Ok(None);
        }
        let input = InputId::of(case)?;
        self.current.insert(input, points);
        let previous = self.previous.get(&input).copied();
        if let Some(previous) = previous {
            self.with_previous.add(self.objective, previous, points);
        }
        let old_best = self.bests.get(input, self.objective);
        let mut score = CaseScore {
            case: case.name.clone(),
            points,
            best: None,
            share: 0.0,
            has_earlier_best: old_best.is_some(),
            is_new_best: false,
            previous: previous.flatten(),
        };
        if let Some(points) = points {
            self.bests.record(input, points)?;
            let best = better(self.objective, old_best.unwrap_or(points), points);
            score.best = Some(best);
            score.share = share_of_best(self.objective, Some(points), best);
            score.is_new_best = old_best.is_some_and(|old| old.total_cmp(&best).is_ne());
        }
        self.starved += usize::from(has_starved(report));
        self.scores.push(score);
        Ok(self.scores.last().filter(|score| score.points.is_some()))
    }

    /// Stores the run as the last one. There is no summary if neither it nor the one before has a score.
    pub fn finish(mut self, output_folder: PathBuf) -> Result<Option<ScoreSummary>> {
        if self.current.values().all(Option::is_none) && self.with_previous.new_failures == 0 {
            return Ok(None);
        }
        self.last_run.replace(&self.current)?;

        // In a first run every share is 1, so the points decide which cases are the worst.
        let by_points = |score: &CaseScore| share_of_best(self.objective, score.points, 1.0);
        self.scores.sort_by(|a, b| {
            a.share.total_cmp(&b.share).then(by_points(a).total_cmp(&by_points(b)))
        });
        let cases = &self.scores;
        let points = cases.iter().filter_map(|score| score.points);
        let scored = points.clone().count();
        let mean_share = cases.iter().map(|it| it.share).sum::<f64>() / cases.len() as f64;
        Ok(Some(ScoreSummary {
            total: points.sum(),
            scored,
            failed: cases.len() - scored,
            mean_share: cases.iter().any(|it| it.has_earlier_best).then_some(mean_share),
            new_bests: cases.iter().filter(|score| score.is_new_best).count(),
            worst: cases.iter().take(WORST_CASES).cloned().collect(),
            with_previous: self.with_previous,
            starved: self.starved,
            output_folder,
        }))
    }
}

fn has_starved(Report { run, .. }: &Report) -> bool {
    run.wall.as_secs_f64() > MIN_SECONDS_TO_STARVE
        && run.starved.div_duration_f64(run.wall) > STARVED_SHARE
}
