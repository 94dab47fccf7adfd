//! A file for a judge: bundled for its profile, and built as the judge would build it.

mod toolchain;

pub use toolchain::Toolchain;

use crate::judges::{Judges, Profile};
use crate::workspace::{Solution, Workspace, target_folder};
use crate::{cargo, files, wording};
use anyhow::{Context, Result, ensure};
use bundler::{Bundle, Compiler, Edition, Request};
use judge::Settings;
use std::path::{Path, PathBuf};

/// What the user may choose in place of the judge's profile.
#[derive(Default)]
pub struct Choices {
    pub judge: Option<String>,
    pub minify: bool,
    pub edition: Option<Edition>,
    pub rustc: Option<PathBuf>,
}

/// A binary to be bundled.
pub struct Submission {
    /// Where the file goes once it is proved.
    pub file: PathBuf,
    manifest: PathBuf,
    bin: Option<String>,
    /// If it is a problem's solution, and so has cases.
    pub solution: Option<Solution>,
}

/// A bundle that builds, for whom, and with what.
pub struct Built {
    pub bundle: Bundle,
    pub judge: Profile,
    pub toolchain: Toolchain,
    /// If it is a problem's solution.
    pub settings: Option<Settings>,
    judges: Judges,
}

/// A bundle's size, as its judge counts.
pub struct Size {
    pub count: usize,
    /// What `--minify` would make of it.
    pub minified: usize,
    pub unit: &'static str,
    pub limit: Option<usize>,
}

impl Submission {
    pub fn of_solution(solution: &Solution) -> Self {
        Self {
            file: file_in(solution.problem.workspace.target(), &solution.name()),
            manifest: solution.problem.manifest(),
            bin: Some(solution.target.clone()),
            solution: Some(solution.clone()),
        }
    }

    pub fn of_binary(manifest: &Path, bin: Option<&str>) -> Result<Self> {
        let manifest = if manifest.is_dir() { &manifest.join("Cargo.toml") } else { manifest };
        let name = &bin.map_or_else(|| package_name(manifest), |bin| Ok(bin.to_owned()))?;
        let manifest = std::path::absolute(manifest)?;
        let problem = Workspace::around(&manifest).and_then(|around| around.problem_at(&manifest));
        ensure!(!name.contains(['/', '\\']), "`{name}` is not the name of a binary");
        if let Some(problem) = problem.filter(|problem| problem.manifest() == manifest) {
            let file = file_in(problem.workspace.target(), name);
            return Ok(Self { file, ..Self::of_solution(&Solution::named(&problem, bin)?) });
        }
        let file = file_in(&target_folder(&manifest), name);
        Ok(Self { file, manifest, bin: bin.map(Into::into), solution: None })
    }

    /// Bundles and builds. What the bundler objects to comes back as its own error.
    pub fn build(&self, choices: &Choices) -> Result<Built> {
        let workspace = Workspace::around(&self.manifest).or_else(|| Workspace::find().ok());
        let judges = Judges::load(workspace.map(|workspace| workspace.manifest()).as_deref())?;
        let mut settings = self.solution.as_ref().map(|it| it.problem.settings()).transpose()?;
        let judge = match &choices.judge {
            Some(name) => judges.named(name)?.clone(),
            None => judges.at(settings.as_ref().and_then(|settings| settings.url.as_deref())),
        };
        if let Some(Settings { limits, .. }) = &mut settings {
            *limits = judge.bound(*limits);
        }
        let rustc = toolchain::find(&judge, choices.rustc.as_deref());
        let version = rustc.as_deref().map(Toolchain::of).transpose()?;
        // A compiler that is not the judge's may know more of std than that does.
        let is_unlike = |wanted: &String| !version.is_some_and(|it| it.is_version(wanted));
        let compiler = Compiler {
            rustc,
            version: judge.version.clone().filter(is_unlike),
            editions: choices.edition.map_or_else(|| judge.editions.clone(), |chosen| vec![chosen]),
            flags: judge.flags.clone(),
            provided: judge.provides.clone(),
        };
        let (manifest_path, bin) = (self.manifest.clone(), self.bin.clone());
        let bundle =
            self.bundle(&Request { manifest_path, bin, compiler, minify: choices.minify })?;
        if let Some(Settings { limits, .. }) = &settings {
            judge::set_stack_in_file(bundle.executable(), limits.stack_kib << 10)
                .context("cannot set the stack")?;
        }
        let toolchain = Toolchain::of(&bundle.rustc)?;
        Ok(Built { bundle, judge, toolchain, settings, judges })
    }

    fn bundle(&self, request: &Request) -> Result<Bundle> {
        match (bundler::bundle(request), &self.solution) {
            // The manifest that Cargo stumbles over may be another problem's.
            (Err(bundler::Error::Manifest { reason, .. }), Some(solution)) => {
                Err(cargo::refusal(&solution.problem.workspace, &reason))
            }
            // The bundler reads the sources itself, but Cargo may object to them for a stale library.
            (Err(bundler::Error::Cargo(_)), Some(solution)) => {
                cargo::check(solution)?;
                Ok(bundler::bundle(request)?)
            }
            (bundled, _) => Ok(bundled?),
        }
    }
}

fn package_name(manifest: &Path) -> Result<String> {
    let tables = files::read_toml(manifest)?;
    let name = tables.get("package").and_then(|package| package.get("name")?.as_str());
    name.map(str::to_owned).with_context(|| {
        format!("{} has no [package]; pick one of its binaries with --bin", wording::path(manifest))
    })
}

fn file_in(target: &Path, name: &str) -> PathBuf {
    target.join("submit").join(format!("{name}.rs"))
}

impl Built {
    /// What to pick on the submit page. The profile's name for it holds only for its own editions.
    pub fn language(&self) -> String {
        let Self { bundle, judge, .. } = self;
        let is_theirs = judge.editions.is_empty() || judge.editions.contains(&bundle.edition);
        let named = judge.language.clone().filter(|_| is_theirs);
        named.unwrap_or_else(|| format!("Rust (edition {})", bundle.edition))
    }

    /// Where to submit it, if the problem has a URL.
    pub fn submit_page(&self) -> Result<Option<String>> {
        let Some(Settings { url: Some(url), title, .. }) = &self.settings else { return Ok(None) };
        Ok(Some(self.judges.page(url, title)?.submit))
    }

    pub fn size(&self) -> Size {
        let Bundle { source, minified, .. } = &self.bundle;
        let (unit, limit, count): (_, _, fn(&str) -> usize) = match self.judge.max_characters {
            limit @ Some(_) => ("characters", limit, |text| text.chars().count()),
            None => ("bytes", self.judge.max_bytes, str::len),
        };
        Size { count: count(source), minified: count(minified), unit, limit }
    }
}
