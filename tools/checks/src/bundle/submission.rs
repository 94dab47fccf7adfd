//! Bundles a binary for a judge's profile, and builds it as that judge would.

use super::toolchain::{RustcVersion, find_rustc};
use anyhow::{Context, Result, ensure};
use bundler::{Bundle, Compiler, Edition, Request, Stage};
use problem::{Judges, Profile, Settings};
use std::path::{self, Path, PathBuf};
use workspace::{Solution, Workspace, cargo, display, files, pages, target_folder};

#[derive(Default)]
pub struct Options {
    /// The name of a judge, in place of the one in the problem's URL.
    pub judge: Option<String>,
    pub minify: bool,
    /// Hand over any file that builds.
    pub force: bool,
    pub edition: Option<Edition>,
    pub rustc: Option<PathBuf>,
}

/// A binary that is to be bundled.
pub struct Submission {
    /// Where the file goes once it is proved.
    pub file: PathBuf,
    manifest: PathBuf,
    bin: Option<String>,
    /// `None` if the binary is no problem's solution, and so has no cases.
    pub solution: Option<Solution>,
}

/// A bundle that has compiled.
pub struct BuiltBundle {
    pub bundle: Bundle,
    pub judge: Profile,
    /// The version of the compiler that built it here.
    pub rustc_version: RustcVersion,
    /// The problem's settings under that judge, if the binary is a solution.
    pub settings: Option<Settings>,
    judges: Judges,
}

/// A bundle's size, as its judge counts it.
pub struct Size {
    pub count: usize,
    /// What `--minify` would make of it.
    pub minified: usize,
    pub unit: SizeUnit,
    pub limit: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum SizeUnit {
    Bytes,
    Characters,
}

impl Submission {
    pub fn of_solution(solution: &Solution) -> Self {
        Self {
            file: solution.bundle_file(),
            manifest: solution.problem.manifest(),
            bin: Some(solution.target.clone()),
            solution: Some(solution.clone()),
        }
    }

    /// Any Cargo binary. If it proves to be a problem's solution, it is judged as one.
    pub fn of_binary(manifest: &Path, bin: Option<&str>) -> Result<Self> {
        let manifest = if manifest.is_dir() { &manifest.join("Cargo.toml") } else { manifest };
        let name = match bin {
            Some(bin) => bin.to_owned(),
            None => package_name(manifest)?,
        };
        ensure!(!name.contains(['/', '\\']), "`{name}` is not the name of a binary");
        let file_in = |target: &Path| target.join("submit").join(format!("{name}.rs"));

        let manifest = path::absolute(manifest)?;
        let problem = Workspace::around(&manifest).and_then(|around| around.problem_at(&manifest));
        if let Some(problem) = problem.filter(|problem| problem.manifest() == manifest) {
            let solution = Solution::named(&problem, bin)?;
            let file = file_in(problem.workspace.target());
            return Ok(Self { file, ..Self::of_solution(&solution) });
        }
        let file = file_in(&target_folder(&manifest));
        Ok(Self { file, manifest, bin: bin.map(Into::into), solution: None })
    }

    /// The inner error says why this code cannot be bundled. The outer one is of the set-up.
    pub(crate) fn build(
        &self,
        options: &Options,
        on_stage: &dyn Fn(Stage),
    ) -> Result<Result<BuiltBundle, bundler::Error>> {
        let workspace = Workspace::around(&self.manifest).or_else(|| Workspace::find().ok());
        let judges = Judges::load(workspace.map(|workspace| workspace.manifest()).as_deref())?;
        let chosen = options.judge.as_deref().map(|name| judges.named(name)).transpose()?;
        let settings = match (&self.solution, chosen) {
            (Some(solution), Some(judge)) => Some(solution.problem.settings_for(judge)?),
            (Some(solution), None) => Some(solution.problem.settings()?),
            (None, _) => None,
        };
        let judge = chosen.or(settings.as_ref().map(|settings| &settings.judge));
        let judge = judge.cloned().unwrap_or_default();

        let request = Request {
            manifest_path: self.manifest.clone(),
            bin: self.bin.clone(),
            compiler: compiler(&judge, options)?,
            minify: options.minify,
        };
        let mut bundle = match (bundler::bundle_with_progress(&request, on_stage), &self.solution) {
            (Ok(bundle), _) => bundle,
            // The manifest that Cargo stumbles over may be another problem's.
            (Err(bundler::Error::Manifest { reason, .. }), Some(solution)) => {
                return Err(cargo::refusal(&solution.problem.workspace, &reason));
            }
            (Err(error), _) if error.is_usage() => return Err(error.into()),
            (Err(error), _) => return Ok(Err(error)),
        };
        if let Some(Settings { limits, .. }) = &settings {
            judge::set_stack_in_file(bundle.executable(), limits.stack_kib << 10)
                .context("cannot set the stack")?;
        }
        if checks_overflow_in_release(&bundle.root_manifest) && !judge.checks_overflow() {
            bundle.notes.push(
                "your release profile checks for overflows, but the judge's build will not: there, a \
                 number wraps around in silence".into(),
            );
        }
        let rustc_version = RustcVersion::of(&bundle.rustc)?;
        Ok(Ok(BuiltBundle { bundle, judge, rustc_version, settings, judges }))
    }
}

fn compiler(judge: &Profile, options: &Options) -> Result<Compiler> {
    let rustc = find_rustc(judge, options.rustc.as_deref());
    let found = rustc.as_deref().map(RustcVersion::of).transpose()?;
    // A compiler that is not the judge's may know more of std, so the bundler must look for that.
    let version = judge.version.clone().filter(|wanted| !found.is_some_and(|it| it.is(wanted)));
    let editions = match options.edition {
        Some(chosen) => vec![chosen],
        None => judge.editions.iter().map(|year| year.parse()).collect::<Result<_, _>>()?,
    };
    let flags = judge.flags.clone();
    Ok(Compiler {
        rustc,
        version,
        editions,
        flags,
        provided: judge.provides.clone(),
        size_limit: judge.max_characters.into_iter().chain(judge.max_bytes).min(),
    })
}

/// As in Cargo, debug assertions bring overflow checks with them, unless those are set apart.
fn checks_overflow_in_release(root_manifest: &Path) -> bool {
    let manifest = files::read_toml(root_manifest).unwrap_or_default();
    let setting = |key| manifest.get("profile")?.get("release")?.get(key)?.as_bool();
    setting("overflow-checks").or(setting("debug-assertions")).unwrap_or(false)
}

fn package_name(manifest: &Path) -> Result<String> {
    let tables = files::read_toml(manifest)?;
    let name = tables.get("package").and_then(|package| package.get("name")?.as_str());
    name.map(str::to_owned).with_context(|| {
        format!("{} has no [package]; pick one of its binaries with --bin", display::path(manifest))
    })
}

impl BuiltBundle {
    /// The judge's own name for the language, if it has one for the bundle's edition.
    pub fn language(&self) -> Option<&str> {
        let editions = &self.judge.editions;
        let is_offered = editions.is_empty() || editions.contains(&self.bundle.edition.to_string());
        self.judge.language.as_deref().filter(|_| is_offered)
    }

    /// Where to submit it, if the problem has a URL.
    pub fn submit_page(&self) -> Result<Option<String>> {
        let Some(Settings { url: Some(url), title, .. }) = &self.settings else { return Ok(None) };
        Ok(Some(pages::page(&self.judges, url, title)?.submit))
    }

    /// If the judge limits both bytes and characters, this is by the limit that leaves less room.
    pub fn size(&self) -> Size {
        let size_in = |unit: SizeUnit, limit| Size {
            count: unit.count(&self.bundle.source),
            minified: unit.count(&self.bundle.minified),
            unit,
            limit,
        };
        let bytes = size_in(SizeUnit::Bytes, self.judge.max_bytes);
        let characters = size_in(SizeUnit::Characters, self.judge.max_characters);
        if characters.share_of_limit() > bytes.share_of_limit() { characters } else { bytes }
    }
}

impl Size {
    fn share_of_limit(&self) -> f64 {
        self.limit.map_or(0.0, |limit| self.count as f64 / limit as f64)
    }
}

impl SizeUnit {
    fn count(self, text: &str) -> usize {
        match self {
            Self::Bytes => text.len(),
            Self::Characters => text.chars().count(),
        }
    }
}
