//! What has happened in this copy of a workspace. It is kept in `.arena/`, which git ignores and
//! `cargo clean` leaves alone.

use crate::layout::{Problem, STATE_FOLDER, Workspace};
use crate::{files, testdata};
use anyhow::Result;
use builder::Sources;
use judge::Verdict;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::{fs, iter};

/// The contest that was imported last.
#[derive(Default, Serialize, Deserialize)]
pub struct LastContest {
    pub name: String,
    /// In the order in which they arrived.
    pub problems: Vec<String>,
}

impl LastContest {
    const FILE: &str = "contest.json";

    pub fn of(workspace: &Workspace) -> Option<Self> {
        read(workspace, Self::FILE)
    }

    /// Makes `contest` the last one, with `problem` as its newest.
    pub fn note(contest: &str, problem: &Problem) -> Result<()> {
        let same = Self::of(&problem.workspace).filter(|last| last.name == contest);
        let mut problems = same.unwrap_or_default().problems;
        if !problems.contains(&problem.name) {
            problems.push(problem.name.clone());
        }
        write(&problem.workspace, Self::FILE, &Self { name: contest.into(), problems })
    }
}

/// How far a problem has got.
#[derive(Default, Serialize, Deserialize)]
pub struct ProblemStatus {
    /// The verdict from the last time that all its cases were judged.
    pub verdict: Option<String>,
    /// The settings, the cases and the checker that this verdict was given for.
    #[serde(flatten)]
    setup: SetupFingerprint,
    /// The solution's files and its libraries' at that time. Format version 2 did not store them.
    sources: Option<Sources>,
    /// The names of the cases that were left unjudged at that time, because they were not legal.
    #[serde(default)]
    ruled_out: Vec<String>,
    pub is_submitted: bool,
}

impl ProblemStatus {
    pub fn of(problem: &Problem) -> Self {
        read(&problem.workspace, &Self::file(problem)).unwrap_or_default()
    }

    /// Whether anything that the verdict was given for has been edited since. `ruled_out` names
    /// the cases that would be left unjudged now.
    pub fn is_outdated(&self, problem: &Problem, ruled_out: &[String]) -> bool {
        let root = &problem.workspace.root;
        self.verdict.is_some()
            && (!self.setup.is_current(problem)
                || self.ruled_out != ruled_out
                || self.sources.as_ref().is_some_and(|sources| !sources.are_unchanged(root)))
    }

    /// `setup` must be taken before the cases are judged, as a file may be saved meanwhile.
    pub fn record_verdict(
        problem: &Problem,
        verdict: Verdict,
        setup: SetupFingerprint,
        sources: Sources,
        ruled_out: Vec<String>,
    ) -> Result<()> {
        let verdict = Some(verdict.to_string());
        Self { verdict, setup, sources: Some(sources), ruled_out, ..Self::of(problem) }
            .save(problem)
    }

    pub fn record_submission(problem: &Problem) -> Result<()> {
        Self { is_submitted: true, ..Self::of(problem) }.save(problem)
    }

    /// For a new problem that takes the name of a deleted one.
    pub fn forget(problem: &Problem) -> Result<()> {
        files::remove(&problem.workspace.root.join(STATE_FOLDER).join(Self::file(problem)))
    }

    fn save(&self, problem: &Problem) -> Result<()> {
        write(&problem.workspace, &Self::file(problem), self)
    }

    fn file(problem: &Problem) -> String {
        format!("problems/{}.json", problem.name)
    }
}

/// Hashes of what a solution is judged by.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SetupFingerprint {
    /// It also covers `src/main.rs`, as it did in format version 2, so that a verdict which was
    /// stored then is still current.
    #[serde(rename = "solution")]
    manifest_and_cases: u64,
    /// The checker, the interactor and the tester. Format version 2 did not store them.
    helpers: Option<u64>,
}

impl SetupFingerprint {
    pub fn of(problem: &Problem) -> Self {
        let mut bytes = Vec::new();
        for file in [problem.solution(), problem.manifest()] {
            bytes.extend(fs::read(file).unwrap_or_default());
        }
        // Cases may be large, so they go by their dates.
        for case in testdata::find(problem).unwrap_or_default().cases {
            for file in iter::once(&case.input).chain(&case.expected) {
                let date = file.metadata().and_then(|metadata| metadata.modified());
                bytes.extend(format!("{date:?}").bytes());
            }
        }
        let helpers = problem.settings().map(|it| [it.checker, it.interactor, it.tester]);
        let helpers = helpers.unwrap_or_default().into_iter().flatten();
        let helpers: Vec<u8> =
            helpers.flat_map(|file| fs::read(file).unwrap_or_default()).collect();
        Self {
            manifest_and_cases: files::fingerprint(&bytes),
            helpers: Some(files::fingerprint(&helpers)),
        }
    }

    fn is_current(&self, problem: &Problem) -> bool {
        let now = Self::of(problem);
        self.manifest_and_cases == now.manifest_and_cases
            && (self.helpers.is_none() || self.helpers == now.helpers)
    }
}

fn read<T: DeserializeOwned>(workspace: &Workspace, file: &str) -> Option<T> {
    serde_json::from_slice(&fs::read(workspace.root.join(STATE_FOLDER).join(file)).ok()?).ok()
}

fn write(workspace: &Workspace, file: &str, entry: &impl Serialize) -> Result<()> {
    files::replace(&workspace.state_folder()?.join(file), &serde_json::to_vec(entry)?)
}
