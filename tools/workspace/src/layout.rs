//! Where the files of a workspace and of its problems are.

use crate::missing::Missing;
use crate::{backups, display, files};
use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use problem::{Judges, Profile, Settings};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};
use toml_edit::DocumentMut;

/// The folder of problems, from a workspace's root.
pub const PROBLEMS: &str = "crates/problems";
/// The folder for what has happened in this copy of the workspace.
pub(crate) const STATE_FOLDER: &str = ".arena";

/// A folder that has a Cargo.toml and `crates/problems`.
#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target folder. It is found when it is first needed.
    target: Arc<OnceLock<PathBuf>>,
}

/// A folder under `crates/problems`. Its crate has the same name as the folder.
#[derive(Clone)]
pub struct Problem {
    pub workspace: Workspace,
    pub name: String,
    /// What the user has called it, such as `a`. The commands that we suggest use this name.
    pub alias: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
}

impl Workspace {
    /// The workspace that holds the current folder.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot read the current folder")?;
        Self::around(&here).context(Missing::Workspace(here))
    }

    /// The workspace that holds `path`.
    pub fn around(path: &Path) -> Option<Self> {
        let is_root =
            |root: &&Path| root.join("Cargo.toml").is_file() && root.join(PROBLEMS).is_dir();
        path.ancestors().find(is_root).map(Self::at)
    }

    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned(), target: Arc::default() }
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// Where Cargo builds, and where we keep what can be made again.
    pub fn target(&self) -> &Path {
        self.target.get_or_init(|| {
            // Asking Cargo takes as long as a build with nothing to do, so we avoid it if we can.
            if self.target_may_be_elsewhere() {
                target_folder(&self.manifest())
            } else {
                self.root.join("target")
            }
        })
    }

    /// Whether a variable or one of Cargo's config files may choose another target folder.
    fn target_may_be_elsewhere(&self) -> bool {
        let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];
        if variables.iter().any(|name| env::var_os(name).is_some()) {
            return true;
        }
        // A config file may also `include` another one that sets it.
        let mut configs = self.cargo_config_files().into_iter().flat_map(fs::read_to_string);
        configs.any(|config| config.contains("target-dir") || config.contains("include"))
    }

    /// Every place where Cargo looks for a config file.
    fn cargo_config_files(&self) -> Vec<PathBuf> {
        let mut folders: Vec<_> = self.root.ancestors().map(|above| above.join(".cargo")).collect();
        if let Some(cargo_home) = env::var_os("CARGO_HOME") {
            folders.push(cargo_home.into());
        } else if let Some(home) = env::home_dir() {
            folders.push(home.join(".cargo"));
        }
        folders
            .iter()
            .flat_map(|folder| [folder.join("config.toml"), folder.join("config")])
            .collect()
    }

    /// The folder `.arena/`, for what belongs only to this copy of the workspace. Git ignores it,
    /// and `cargo clean` leaves it alone. It is made if it is missing.
    pub fn state_folder(&self) -> Result<PathBuf> {
        let folder = self.root.join(STATE_FOLDER);
        let gitignore = folder.join(".gitignore");
        if !gitignore.exists() {
            files::replace(&gitignore, b"*\n")?;
        }
        Ok(folder)
    }

    /// The judges' profiles, with this workspace's overrides.
    pub fn judges(&self) -> Result<Judges> {
        Ok(Judges::load(Some(&display::relative(&self.manifest())))?)
    }

    /// The problem of this name, whether or not it exists.
    pub fn problem(&self, name: &str) -> Problem {
        Problem {
            workspace: self.clone(),
            name: name.to_owned(),
            alias: name.to_owned(),
            folder: self.root.join(PROBLEMS).join(name),
            testdata: self.root.join("testdata").join(name),
        }
    }

    /// All problems, in the natural order of their names.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        let folder = self.root.join(PROBLEMS);
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?;
        let mut names: Vec<_> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_by(|a, b| problem::natural_order(a, b));
        Ok(names.iter().map(|name| self.problem(name)).filter(Problem::exists).collect())
    }

    /// The problem whose crate or cases `path` is in.
    pub fn problem_at(&self, path: &Path) -> Option<Problem> {
        let inside =
            |folder| path.strip_prefix(self.root.join(folder)).ok()?.iter().next()?.to_str();
        let problem = self.problem(inside(PROBLEMS).or_else(|| inside("testdata"))?);
        if problem.exists() { Some(problem) } else { None }
    }
}

impl Problem {
    /// A folder with sources but no manifest counts as a problem, so that the user is told what
    /// is missing. A folder that holds only an editor's backups does not count.
    fn exists(&self) -> bool {
        let sources = self.folder.join("src");
        self.manifest().exists() || (sources.is_dir() && !backups::holds_only_backups(&sources))
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn solution(&self) -> PathBuf {
        self.folder.join("src").join("main.rs")
    }

    pub fn shape(&self) -> PathBuf {
        self.folder.join("input.shape")
    }

    /// The error for a command that needs a shape, and has found none.
    pub fn missing_shape(&self) -> Missing {
        let empty_file = Some(self.shape()).filter(|file| file.exists());
        Missing::Shape { name: self.name.clone(), alias: self.alias.clone(), empty_file }
    }

    pub fn spec(&self) -> PathBuf {
        self.folder.join("tests").join("spec.rs")
    }

    /// The folder for built checkers, failed outputs and benchmark results.
    pub fn cache(&self) -> PathBuf {
        self.workspace.target().join("arena").join(&self.name)
    }

    /// Where `bench` keeps the slowest input that it has found.
    pub fn slowest_input(&self) -> PathBuf {
        self.cache().join("slowest.in")
    }

    /// The problem's settings, for the judge that its URL names.
    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::load(&display::relative(&self.manifest()))?)
    }

    /// The problem's settings as they would be on another judge.
    pub fn settings_for(&self, judge: &Profile) -> Result<Settings> {
        Ok(Settings::load_for(&display::relative(&self.manifest()), judge)?)
    }

    /// Fails if the problem is interactive and has no interactor or tester, since nothing can judge it then.
    pub fn ensure_can_be_judged(&self, settings: &Settings) -> Result<()> {
        ensure!(
            !settings.is_interactive || settings.has_dialogue_partner(),
            Missing::Interactor { name: self.name.clone(), alias: self.alias.clone() }
        );
        Ok(())
    }
}

/// The folder of a library in a workspace's `[workspace.dependencies]`, if it names one.
pub fn library_folder<'a>(manifest: &'a DocumentMut, library: &str) -> Option<&'a str> {
    manifest.get("workspace")?.get("dependencies")?.get(library)?.get("path")?.as_str()
}

/// Where Cargo builds the project of this manifest.
pub fn target_folder(manifest: &Path) -> PathBuf {
    if let Some(chosen) = env::var_os("CARGO_TARGET_DIR")
        && let Ok(chosen) = path::absolute(chosen)
    {
        return chosen;
    }
    let root = manifest.parent().unwrap_or(manifest);
    match MetadataCommand::new().current_dir(root).no_deps().exec() {
        Ok(metadata) => metadata.target_directory.into(),
        // Cargo cannot read the project. The build that follows will say why.
        Err(_) => root.join("target"),
    }
}
