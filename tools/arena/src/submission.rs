//! A file for a judge: bundled for its profile, then held to its size limit and to the cases.

use crate::judges::{Judges, Profile};
use crate::toolchain::Toolchain;
use crate::view::{self, Activity, GOOD, report};
use crate::workspace::{Problem, Workspace, target_folder};
use crate::{files, supervisor, testdata};
use anstream::eprintln;
use anyhow::{Context, Result, bail};
use bundler::{Bundle, Compiler, Edition, Request};
use judge::{Settings, Verdict};
use std::path::{Path, PathBuf};
use std::{fs, io};
use toml::Value;

#[derive(clap::Args, Default)]
pub struct Options {
    /// The judge to build for; by default the one in the problem's URL
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Squeeze the blanks out of libraries; nothing is renamed
    #[arg(long)]
    minify: bool,
    /// Hand over the file even if a case fails or it is too large
    #[arg(long)]
    force: bool,
    /// The edition to build as; by default the binary's own, or else the judge's newest
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// The compiler to prove the file with
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

/// A binary to be bundled.
pub struct Submission {
    /// Where the file goes once it is proved.
    pub file: PathBuf,
    manifest: PathBuf,
    bin: Option<String>,
    /// If it is a problem's solution, and so has cases.
    problem: Option<Problem>,
}

/// A bundle that builds, for whom, and with what.
pub struct Built {
    pub bundle: Bundle,
    judge: Profile,
    toolchain: Toolchain,
    judges: Judges,
    /// If it is a problem's solution.
    settings: Option<Settings>,
}

impl Submission {
    pub fn of_problem(workspace: &Workspace, problem: &Problem) -> Self {
        Self {
            file: file_in(&workspace.target, &problem.name),
            manifest: problem.manifest(),
            bin: Some(problem.name.clone()),
            problem: Some(problem.clone()),
        }
    }

    pub fn of_binary(manifest: &Path, bin: Option<&str>) -> Result<Self> {
        let manifest = if manifest.is_dir() { &manifest.join("Cargo.toml") } else { manifest };
        let name = &bin.map_or_else(|| package_name(manifest), |bin| Ok(bin.to_owned()))?;
        let manifest = std::path::absolute(manifest)?;
        let workspace = Workspace::around(&manifest);
        if let Some(workspace) = &workspace
            && let Some(problem) =
                workspace.problem_at(&manifest).filter(|problem| problem.name == *name)
        {
            return Ok(Self::of_problem(workspace, &problem));
        }
        if name.contains(['/', '\\']) {
            bail!("`{name}` is not the name of a binary");
        }
        let root =
            workspace.as_ref().map(|workspace| workspace.root.as_path()).or(manifest.parent());
        let file = file_in(&target_folder(root.unwrap_or(&manifest)), name);
        Ok(Self { file, manifest, bin: bin.map(Into::into), problem: None })
    }

    /// Bundles and builds. Returns `None` once a failure has been shown.
    pub fn build(&self, options: &Options) -> Result<Option<Built>> {
        let shown = Activity::show("Bundling");
        let judges = Judges::load(
            Workspace::around(&self.manifest).or_else(|| Workspace::find().ok()).as_ref(),
        )?;
        let settings = self.problem.as_ref().map(Problem::settings).transpose()?;
        let url = settings.as_ref().and_then(|settings| settings.url.as_deref());
        let judge = match (&options.judge, url) {
            (Some(name), _) => judges.named(name)?.clone(),
            (None, Some(url)) => judges.page(url, "")?.judge.cloned().unwrap_or_default(),
            (None, None) => Profile::default(),
        };
        let mut toolchain = Toolchain::find(&judge, options.rustc.as_deref())?;
        let compiler = Compiler {
            rustc: toolchain.rustc.clone(),
            editions: options.edition.map_or_else(|| judge.editions.clone(), |chosen| vec![chosen]),
            flags: judge.flags.clone(),
            provided: judge.provides.clone(),
        };
        let (manifest_path, bin) = (self.manifest.clone(), self.bin.clone());
        let bundled =
            bundler::bundle(&Request { manifest_path, bin, compiler, minify: options.minify });
        drop(shown);
        match bundled {
            Ok(bundle) => {
                bundle.notes.iter().for_each(view::note);
                if bundle.rustc != toolchain.rustc {
                    toolchain = Toolchain::find(&judge, Some(&bundle.rustc))?;
                }
                Ok(Some(Built { bundle, judge, toolchain, judges, settings }))
            }
            Err(error) if error.is_usage() => Err(error.into()),
            Err(error) => {
                view::error(format!("{:#}", anyhow::Error::from(error)));
                Ok(None)
            }
        }
    }

    /// Builds, proves and writes the file, and returns it with a line about it.
    /// Returns `None` once a failure has been shown; there is then no file.
    pub fn write(&self, options: &Options) -> Result<Option<(Built, String)>> {
        // First of all, so that no way of failing leaves an old file to be submitted by mistake.
        match fs::remove_file(&self.file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                bail!("cannot remove {}: {error}", view::path(&self.file))
            }
            _ => {}
        }
        let Some(built) = self.build(options)? else { return Ok(None) };
        let (size, oversize) = built.size(options.minify);
        let (cases, failures) = self.prove(&built)?;
        let faults: Vec<_> = oversize.into_iter().chain(failures).collect();
        if !faults.is_empty() {
            let (name, faults) = (&built.bundle.name, faults.join(", and "));
            if !options.force {
                view::error(format!(
                    "the bundle of {name} {faults}\nNo file was written; --force writes it anyway."
                ));
                return Ok(None);
            }
            view::warn(format!("the bundle of {name} {faults}"));
        }
        files::replace(&self.file, built.bundle.source.as_bytes())?;
        let (file, compiler) = (view::path(&self.file), built.compiler());
        Ok(Some((built, format!("{GOOD}{file}{GOOD:#}: {size}; {compiler}; {cases}"))))
    }

    /// Runs the cases on the bundle's own binary. Returns how that went, and any fault.
    fn prove(&self, built: &Built) -> Result<(String, Option<String>)> {
        let (Some(problem), Some(settings)) = (&self.problem, &built.settings) else {
            return Ok(("no cases to run".into(), None));
        };
        let cases = testdata::cases(problem)?;
        let (judge, mut runner) = (problem.judge(settings)?, supervisor::start()?);
        let (mut passed, mut failed) = (0, 0);
        for case in &cases {
            let judged = judge.judge(&mut runner, built.bundle.executable(), case)?;
            let verdict = judged.finding.verdict();
            if verdict == Verdict::Accepted {
                passed += 1;
                continue;
            }
            eprintln!("{}", report::line(case, &judged, 0));
            failed += usize::from(verdict != Verdict::Unchecked);
            if verdict != Verdict::Unchecked && failed == 1 {
                eprintln!("{}", report::indented(&report::reasons(case, &judged)));
            }
        }
        if passed + failed == 0 {
            view::warn(format!(
                "no case checks {}; {}",
                problem.name,
                testdata::how_to_add(problem)
            ));
        }
        let all = view::count(cases.len(), "case");
        Ok((
            format!("{passed} of {all} passed"),
            (failed > 0).then(|| format!("fails {failed} of {all}")),
        ))
    }
}

fn package_name(manifest: &Path) -> Result<String> {
    let tables: Value = files::read_toml(manifest)?;
    let name = tables.get("package").and_then(|package| package.get("name")?.as_str());
    name.map(str::to_owned).with_context(|| {
        format!("{} has no [package]; pick one of its binaries with --bin", view::path(manifest))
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

    /// The size against the judge's limit, and the fault if it is over.
    fn size(&self, is_minified: bool) -> (String, Option<String>) {
        let source = &self.bundle.source;
        let (size, limit, unit) = match self.judge.max_characters {
            Some(limit) => (source.chars().count(), Some(limit), "characters"),
            None => (source.len(), self.judge.max_bytes, "bytes"),
        };
        let shown = view::number(size as u64);
        let Some(limit) = limit else { return (format!("{shown} {unit}"), None) };
        let (most, judge) = (view::number(limit as u64), &self.judge.name);
        let advice = if is_minified { "" } else { " (try --minify)" };
        let fault = (size > limit)
            .then(|| format!("has {shown} {unit}, over {judge}'s limit of {most}{advice}"));
        (format!("{shown} of {most} {unit}"), fault)
    }

    fn compiler(&self) -> String {
        let Self { bundle, judge, toolchain, .. } = self;
        let theirs = match &judge.version {
            Some(version) if toolchain.is_version(version) => format!(" (as on {})", judge.name),
            Some(version) => format!(" ({} has {version})", judge.name),
            None => String::new(),
        };
        format!("edition {} on rustc {}{theirs}", bundle.edition, toolchain.version)
    }
}
