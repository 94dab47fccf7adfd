//! The scores that a problem has had. They are kept in `.arena/scores/`, which `cargo clean` leaves alone.

use crate::layout::{Problem, STATE_FOLDER};
use crate::solution::Solution;
use crate::{display, files};
use anyhow::{Context, Result};
use problem::{Case, Objective, read_text};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

/// A hash of a case's input. Scores go by this and not by the name, so they do not carry over to
/// an input that has been edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InputId(u64);

impl InputId {
    pub fn of(case: &Case) -> Result<Self> {
        Ok(Self(files::fingerprint(&read_text(&case.input)?)))
    }
}

/// The lowest and the highest score on each input, so that `objective` can be set at any time.
///
/// The file has a line for each new extreme, and is only ever added to. So an interrupt loses
/// nothing, and two runs at once cannot undo each other.
pub struct Bests {
    problem: Problem,
    extremes: HashMap<InputId, Extremes>,
}

#[derive(Clone, Copy)]
struct Extremes {
    lowest: f64,
    highest: f64,
}

impl Bests {
    pub fn of(problem: &Problem) -> Self {
        let mut bests = Self { problem: problem.clone(), extremes: HashMap::new() };
        let text = fs::read(bests.file()).unwrap_or_default();
        // A line that a crash has cut short is not valid JSON.
        for (input, points) in text.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice) {
            bests.widen(input, points);
        }
        bests
    }

    pub fn get(&self, input: InputId, objective: Objective) -> Option<f64> {
        self.extremes.get(&input).map(|extremes| match objective {
            Objective::Max => extremes.highest,
            Objective::Min => extremes.lowest,
        })
    }

    /// The points must be those of a case that has not failed.
    pub fn record(&mut self, input: InputId, points: f64) -> Result<()> {
        if self.extremes.is_empty() {
            self.problem.workspace.state_folder()?;
            files::create_folder(&folder(&self.problem))?;
        }
        if self.widen(input, points) {
            // The newline comes first, to end any line that was cut short.
            let line = format!("\n{}", serde_json::to_string(&(input, points))?);
            let log = File::options().append(true).create(true).open(self.file());
            log.and_then(|mut log| log.write_all(line.as_bytes()))
                .with_context(|| format!("cannot write {}", display::path(&self.file())))?;
        }
        Ok(())
    }

    fn file(&self) -> PathBuf {
        folder(&self.problem).join("bests.jsonl")
    }

    /// Returns whether the points are a new extreme.
    fn widen(&mut self, input: InputId, points: f64) -> bool {
        let none = Extremes { lowest: f64::INFINITY, highest: f64::NEG_INFINITY };
        let extremes = self.extremes.entry(input).or_insert(none);
        let is_new = !(extremes.lowest..=extremes.highest).contains(&points);
        extremes.lowest = extremes.lowest.min(points);
        extremes.highest = extremes.highest.max(points);
        is_new
    }
}

/// The points on each input in one whole run. A case that failed has none.
pub type RunScores = HashMap<InputId, Option<f64>>;

/// The last run of one solution on one choice of cases.
pub struct LastRun(PathBuf);

impl LastRun {
    /// `chosen` is what `--case` named.
    pub fn of(solution: &Solution, chosen: Option<&str>) -> Self {
        let choice =
            files::fingerprint(chosen.unwrap_or_default().trim_end_matches('/').as_bytes());
        Self(folder(&solution.problem).join(format!("last-{}-{choice:x}.json", solution.target)))
    }

    pub fn load(&self) -> RunScores {
        let json = fs::read(&self.0).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub fn replace(&self, scores: &RunScores) -> Result<()> {
        files::replace(&self.0, &serde_json::to_vec(scores)?)
    }
}

fn folder(problem: &Problem) -> PathBuf {
    problem.workspace.root.join(STATE_FOLDER).join("scores").join(&problem.name)
}
