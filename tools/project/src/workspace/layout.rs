//! Where things are.

use crate::judges::Judges;
use crate::wording::{self, invocation};
use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use judge::{Judge, Settings};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};

/// The folder of problems, from a workspace's root.
pub const PROBLEMS: &str = "crates/problems";

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Asked of Cargo when it is first needed.
    target: Arc<OnceLock<PathBuf>>,
}

/// A folder under `crates/problems`. Its name is its crate's.
#[derive(Clone)]
pub struct Problem {
    pub workspace: Workspace,
    pub name: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot read the current folder")?;
        Self::around(&here).with_context(|| {
            format!(
                "found no folder with both Cargo.toml and {PROBLEMS}/ at or above {}\n\
                 Make a workspace with `arena init DIR`, or bundle any Cargo binary with `{}`.",
                here.display(),
                invocation("bundle --manifest-path PATH"),
            )
        })
    }

    pub fn around(path: &Path) -> Option<Self> {
        let is_root =
            |root: &&Path| root.join("Cargo.toml").is_file() && root.join(PROBLEMS).is_dir();
        path.ancestors().find(is_root).map(Self::at)
    }

    pub(crate) fn at(root: &Path) -> Self {
        Self { root: root.to_owned(), target: Arc::default() }
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// Where Cargo builds, and where we keep what can be made again.
    pub fn target(&self) -> &Path {
        self.target.get_or_init(|| target_folder(&self.manifest()))
    }

    pub fn judges(&self) -> Result<Judges> {
        Judges::load(Some(&self.manifest()))
    }

    /// The problem of this name, whether or not it exists.
    pub fn problem(&self, name: &str) -> Problem {
        Problem {
            workspace: self.clone(),
            name: name.to_owned(),
            folder: self.root.join(PROBLEMS).join(name),
            testdata: self.root.join("testdata").join(name),
        }
    }

    /// In natural order.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let folder = self.root.join(PROBLEMS);
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
        let mut names: Vec<_> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_by(|a, b| judge::natural_order(a, b));
        Ok(names.iter().map(|name| self.problem(name)).filter(Problem::exists).collect())
    }

    /// The problem whose crate or cases `path` is in.
    pub fn problem_at(&self, path: &Path) -> Option<Problem> {
        let inside =
            |folder| path.strip_prefix(self.root.join(folder)).ok()?.iter().next()?.to_str();
        Some(self.problem(inside(PROBLEMS).or_else(|| inside("testdata"))?)).filter(Problem::exists)
    }
}

impl Problem {
    /// Half a crate is a problem too, if a broken one. Any other folder is none of our business.
    fn exists(&self) -> bool {
        self.manifest().exists() || self.folder.join("src").is_dir()
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn solution(&self) -> PathBuf {
        self.folder.join("src").join("main.rs")
    }

    pub fn spec(&self) -> PathBuf {
        self.folder.join("tests").join("spec.rs")
    }

    /// For built checkers, failed outputs and benchmark results.
    pub fn cache(&self) -> PathBuf {
        self.workspace.target().join("arena").join(&self.name)
    }

    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::load(&wording::relative(&self.manifest()))?)
    }

    pub fn judge(&self, settings: &Settings) -> Result<Judge> {
        Ok(Judge::new(settings, &self.cache())?)
    }
}

/// Where Cargo builds the project of this manifest.
pub fn target_folder(manifest: &Path) -> PathBuf {
    let root = manifest.parent().unwrap_or(manifest);
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|folder| path::absolute(folder).ok());
    chosen.unwrap_or_else(|| {
        let metadata = MetadataCommand::new().current_dir(root).no_deps().exec();
        // If Cargo cannot read the project, the build that follows says why.
        metadata.map_or_else(|_| root.join("target"), |found| found.target_directory.into())
    })
}
