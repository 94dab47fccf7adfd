//! What has happened in this copy of a workspace. It is kept in `.arena/`, which git ignores and
//! `cargo clean` leaves alone.

use super::{Problem, Workspace};
use crate::files;
use anyhow::Result;
use judge::Verdict;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;

const FOLDER: &str = ".arena";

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
pub struct Standing {
    /// Of the last time that all its cases were judged.
    pub verdict: Option<String>,
    /// What it was of.
    solution: Fingerprint,
    pub is_submitted: bool,
}

impl Standing {
    pub fn of(problem: &Problem) -> Self {
        read(&problem.workspace, &Self::file(problem)).unwrap_or_default()
    }

    /// Whether that has been edited since.
    pub fn is_outdated(&self, problem: &Problem) -> bool {
        self.verdict.is_some() && self.solution != Fingerprint::of(problem)
    }

    /// `solution` is from before the build, as a file may be saved while it is judged.
    pub fn note_verdict(problem: &Problem, solution: Fingerprint, verdict: Verdict) -> Result<()> {
        Self { verdict: Some(verdict.to_string()), solution, ..Self::of(problem) }.save(problem)
    }

    pub fn note_submission(problem: &Problem) -> Result<()> {
        Self { is_submitted: true, ..Self::of(problem) }.save(problem)
    }

    /// For a new problem that takes the name of a deleted one.
    pub fn forget(problem: &Problem) -> Result<()> {
        files::remove(&problem.workspace.root.join(FOLDER).join(Self::file(problem)))
    }

    fn save(&self, problem: &Problem) -> Result<()> {
        write(&problem.workspace, &Self::file(problem), self)
    }

    fn file(problem: &Problem) -> String {
        format!("problems/{}.json", problem.name)
    }
}

/// Of a problem's solution, settings and cases.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(problem: &Problem) -> Self {
        let cases = super::testdata::find(problem).unwrap_or_default().cases;
        // Cases may be large, so they go by their dates.
        let dates = cases.iter().flat_map(|case| [&case.input].into_iter().chain(&case.expected));
        let dates =
            dates.map(|file| format!("{:?}", file.metadata().and_then(|it| it.modified())).into());
        let texts =
            [problem.solution(), problem.manifest()].map(|file| fs::read(file).unwrap_or_default());
        Self(files::fingerprint(&texts.into_iter().chain(dates).collect::<Vec<_>>().concat()))
    }
}

fn read<T: DeserializeOwned>(workspace: &Workspace, file: &str) -> Option<T> {
    serde_json::from_slice(&fs::read(workspace.root.join(FOLDER).join(file)).ok()?).ok()
}

fn write(workspace: &Workspace, file: &str, entry: &impl Serialize) -> Result<()> {
    files::replace(&folder(workspace)?.join(file), &serde_json::to_vec(entry)?)
}

/// Makes the folder, if it is not there.
pub fn folder(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.root.join(FOLDER);
    if !folder.join(".gitignore").exists() {
        files::replace(&folder.join(".gitignore"), b"*\n")?;
    }
    Ok(folder)
}
