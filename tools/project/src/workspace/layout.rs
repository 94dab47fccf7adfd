//! Where things are.

use crate::judges::Judges;
use crate::wording::{self, invocation};
use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use judge::{Judge, Library, Settings, Workshop};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};
use toml_edit::DocumentMut;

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
    /// What the user calls it, such as `a`: for the commands that we suggest.
    pub alias: String,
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
        // Asking Cargo takes as long as a build with nothing to do.
        let usual = || self.root.join("target");
        self.target.get_or_init(|| {
            if self.may_move_target() { target_folder(&self.manifest()) } else { usual() }
        })
    }

    fn may_move_target(&self) -> bool {
        let home = env::var_os("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cargo")));
        let folders = self.root.ancestors().map(|folder| folder.join(".cargo")).chain(home);
        let files =
            folders.flat_map(|folder| ["config.toml", "config"].map(|name| folder.join(name)));
        ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"]
            .iter()
            .any(|name| env::var_os(name).is_some())
            || files
                .flat_map(fs::read_to_string)
                .any(|it| it.contains("target-dir") || it.contains("include"))
    }

    /// The root file of `fastio`.
    fn fastio(&self) -> PathBuf {
        let manifest = crate::files::read_toml(&self.manifest()).unwrap_or_default();
        let folder = library_folder(&manifest, "fastio").unwrap_or("crates/fastio");
        self.root.join(folder).join("src/lib.rs")
    }

    pub fn judges(&self) -> Result<Judges> {
        Judges::load(Some(&self.manifest()))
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

    pub fn shape(&self) -> PathBuf {
        self.folder.join("input.shape")
    }

    pub fn spec(&self) -> PathBuf {
        self.folder.join("tests").join("spec.rs")
    }

    /// For built checkers, failed outputs and benchmark results.
    pub fn cache(&self) -> PathBuf {
        self.workspace.target().join("arena").join(&self.name)
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::load(&wording::relative(&self.manifest()))?;
        if settings.url.is_some() {
            let judge = self.workspace.judges()?.at(settings.url.as_deref());
            settings.limits = judge.bound(settings.limits);
        }
        Ok(settings)
    }

    /// Fails for a problem that no input can be judged for.
    pub fn ensure_playable(&self, settings: &Settings) -> Result<()> {
        ensure!(
            !settings.is_interactive || settings.interactor.is_some(),
            "{} is interactive, and needs an interactor: `{}`",
            self.name,
            invocation(format!("add {} interactor", self.alias)),
        );
        Ok(())
    }

    pub fn judge(&self, settings: &Settings) -> Result<Judge> {
        let fastio = Library::Source(self.workspace.fastio());
        let libraries = vec![("fastio".into(), fastio)];
        Ok(Judge::new(settings, &Workshop::new(self.cache(), libraries))?)
    }
}

/// The folder of a library in a workspace's `[workspace.dependencies]`, if it names one.
pub fn library_folder<'a>(manifest: &'a DocumentMut, library: &str) -> Option<&'a str> {
    manifest.get("workspace")?.get("dependencies")?.get(library)?.get("path")?.as_str()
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
