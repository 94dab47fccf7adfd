//! Finds the workspace, and the problem that the user means.

use crate::files;
use crate::judges::Judges;
use crate::view::{self, invocation};
use anyhow::{Context, Result, bail, ensure};
use judge::{Judge, Settings};
use std::path::{Path, PathBuf};
use std::{env, fs};
use toml::Value;

const PROBLEMS: &str = "crates/problems";

pub struct Workspace {
    pub root: PathBuf,
    /// Where Cargo builds, and where we keep what can be made again.
    pub target: PathBuf,
}

/// A folder under `crates/problems`. Its name is its crate's.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
    /// For built checkers, failed outputs and benchmark results.
    pub cache: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot read the current folder")?;
        Self::around(&here).with_context(|| {
            format!(
                "found no folder with both Cargo.toml and {PROBLEMS}/ at or above {}\n\
                 Go into a workspace, or bundle any Cargo binary with `{}`.",
                here.display(),
                invocation("bundle --manifest-path PATH"),
            )
        })
    }

    pub fn around(path: &Path) -> Option<Self> {
        let is_root =
            |root: &&Path| root.join("Cargo.toml").is_file() && root.join(PROBLEMS).is_dir();
        let root = path.ancestors().find(is_root)?;
        Some(Self { root: root.to_owned(), target: target_folder(root) })
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// The problem of this name, whether or not it exists.
    pub fn problem(&self, name: &str) -> Problem {
        Problem {
            name: name.to_owned(),
            folder: self.root.join(PROBLEMS).join(name),
            testdata: self.root.join("testdata").join(name),
            cache: self.target.join("arena").join(name),
        }
    }

    pub fn problems(&self) -> Result<Vec<Problem>> {
        let folder = self.root.join(PROBLEMS);
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
        let entries = entries.flatten().filter(|entry| entry.path().is_dir());
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_by(|a, b| judge::natural_order(a, b));
        Ok(names.iter().map(|name| self.problem(name)).collect())
    }

    /// The problem named, or else the one whose folder we are in, or else all.
    pub fn select(&self, query: Option<&str>) -> Result<Vec<Problem>> {
        if let Some(problem) = self.meant(query)? {
            return Ok(vec![problem]);
        }
        let problems = self.problems()?;
        ensure!(
            !problems.is_empty(),
            "there are no problems; start one with `{}`",
            invocation("new NAME")
        );
        Ok(problems)
    }

    /// The problem named, or else the one whose folder we are in.
    pub fn select_one(&self, query: Option<&str>) -> Result<Problem> {
        self.meant(query)?.context("name a problem, or run this inside a problem's folder")
    }

    /// The problem whose crate or cases `path` is in.
    pub fn problem_at(&self, path: &Path) -> Option<Problem> {
        let inside =
            |folder| path.strip_prefix(self.root.join(folder)).ok()?.iter().next()?.to_str();
        let problem = self.problem(inside(PROBLEMS).or_else(|| inside("testdata"))?);
        problem.folder.is_dir().then_some(problem)
    }

    fn meant(&self, query: Option<&str>) -> Result<Option<Problem>> {
        let Some(query) = query else { return Ok(self.problem_at(&env::current_dir()?)) };
        let problems = self.problems()?;
        // A shell completes a name as a path.
        let name = query.trim_end_matches('/').rsplit('/').next().unwrap_or(query);
        ensure!(!name.is_empty(), "the problem's name is empty");
        let tests: [&dyn Fn(&Problem) -> bool; 3] = [
            &|problem| problem.name == name,
            &|problem| self.has_number(problem, name),
            &|problem| problem.name.starts_with(name),
        ];
        for is_meant in tests {
            match &problems.iter().filter(|problem| is_meant(problem)).collect::<Vec<_>>()[..] {
                [] => {}
                [problem] => return Ok(Some((*problem).clone())),
                several => {
                    let names = several.iter().map(|problem| problem.name.as_str());
                    bail!("`{name}` fits several problems: {}", view::list(names));
                }
            }
        }
        let names = problems.iter().map(|problem| problem.name.as_str());
        bail!("there is no problem `{name}`{}", view::nearest(name, names))
    }

    /// `1697` by a URL that ends so, or `1850A` by the name `cf-1850-a`.
    fn has_number(&self, problem: &Problem, number: &str) -> bool {
        let bare = |text: &str| text.replace(['-', '_'], "").to_lowercase();
        let in_name =
            problem.name.split_once('-').is_some_and(|(_, rest)| bare(rest) == bare(number));
        let in_url = || {
            // Few manifests hold the number at all, and only those are parsed.
            let Ok(manifest) = fs::read_to_string(problem.manifest()) else { return false };
            let has_it = |line: &str| line.contains("url") && bare(line).contains(&bare(number));
            let found = || {
                let (judges, url) = (Judges::load(Some(self)).ok()?, problem.settings().ok()?.url?);
                Some(judges.page(&url, "").ok()?.number.is_some_and(|n| bare(&n) == bare(number)))
            };
            // A broken manifest counts as a match, so that the user hears what is wrong with it.
            manifest.lines().any(has_it) && found().unwrap_or(true)
        };
        number.contains(|c: char| c.is_ascii_digit()) && (in_name || in_url())
    }
}

impl Problem {
    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn solution(&self) -> PathBuf {
        self.folder.join("src").join("main.rs")
    }

    pub fn spec(&self) -> PathBuf {
        self.folder.join("tests").join("spec.rs")
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::load(&view::relative(&self.manifest()))?)
    }

    /// Whether the manifest has a table such as `[[bench]]` with this name.
    pub fn declares(&self, kind: &str, name: &str) -> Result<bool> {
        let manifest: Value = files::read_toml(&self.manifest())?;
        let mut targets = manifest.get(kind).and_then(Value::as_array).into_iter().flatten();
        Ok(targets.any(|target| target.get("name").and_then(Value::as_str) == Some(name)))
    }

    pub fn judge(&self, settings: &Settings) -> Result<Judge> {
        Ok(Judge::new(settings, &self.cache)?)
    }

    /// The settings, if the problem is one that can be run in memory.
    pub fn settings_for_memory(&self) -> Result<Settings> {
        let (name, settings) = (&self.name, self.settings()?);
        ensure!(
            settings.interactor.is_none(),
            "{name} is interactive, and a spec cannot hold a dialogue"
        );
        Ok(settings)
    }

    /// The same, if it also has a spec.
    pub fn settings_for_spec(&self) -> Result<Settings> {
        let (name, settings) = (&self.name, self.settings_for_memory()?);
        ensure!(
            self.spec().is_file(),
            "{name} has no spec; add one with `{}`",
            invocation(format!("spec {name}"))
        );
        Ok(settings)
    }
}

/// Cargo's folder for the project at `root`.
pub fn target_folder(root: &Path) -> PathBuf {
    let chosen =
        env::var_os("CARGO_TARGET_DIR").and_then(|folder| std::path::absolute(folder).ok());
    chosen.unwrap_or_else(|| root.join("target"))
}
