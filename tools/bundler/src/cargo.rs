//! What Cargo knows: the packages, and the features with which it builds each one.
//!
//! A full `cargo metadata` would merge the features of a whole workspace and download every
//! dev-dependency. The messages of `cargo check` describe exactly the one build that matters.

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};

use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, BuildScript, Dependency, Message, Metadata, Package, Target};

use crate::error::Error;

/// One run of Cargo over a binary and everything that it depends on.
#[derive(Default)]
pub struct Build {
    artifacts: Vec<Artifact>,
    scripts: Vec<BuildScript>,
}

/// One binary of a Cargo project.
pub struct Project {
    pub package: Package,
    pub binary: String,
    known: Metadata,
}

impl Project {
    /// Finds the binary in the package at `manifest` or, for a bare workspace, in its members.
    pub fn open(manifest: &Path, wanted: Option<&str>) -> Result<Self, Error> {
        if !manifest.is_file() {
            let reason = "there is no such file; give the path of a Cargo.toml".to_owned();
            return Err(Error::Manifest { path: manifest.to_owned(), reason });
        }
        let manifest = path::absolute(manifest).map_err(Error::file(manifest))?;
        let known = metadata(folder_of(&manifest), &manifest, &["--no-deps"])?;
        let real = manifest.canonicalize().ok();
        let own = known.packages.iter().find(|p| p.manifest_path.canonicalize().ok() == real);
        let wanted = wanted.or(own.and_then(|package| package.default_run.as_deref()));
        let binaries: Vec<_> = (own.map_or(&known.packages[..], std::slice::from_ref).iter())
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .filter(|(_, target)| target.is_bin())
            .collect();
        let mut fitting =
            binaries.iter().filter(|(_, target)| wanted.is_none_or(|name| name == target.name));
        let (Some(&(package, target)), None) = (fitting.next(), fitting.next()) else {
            let available = binaries.iter().map(|(_, target)| target.name.clone()).collect();
            return Err(Error::Binary { wanted: wanted.map(str::to_owned), available });
        };
        Ok(Self { package: package.clone(), binary: target.name.clone(), known })
    }

    /// The package that `artifact` was compiled from.
    pub fn package_of(&mut self, artifact: &Artifact) -> Result<Package, Error> {
        let path = artifact.manifest_path.as_std_path();
        if !self.known.packages.iter().any(|package| package.manifest_path == path) {
            let own = self.package.manifest_path.as_std_path();
            let folder = folder_of(own);
            // Cargo does not read a vendored manifest by itself if a workspace surrounds it.
            let more =
                metadata(folder, path, &["--no-deps"]).or_else(|_| metadata(folder, own, &[]));
            self.known.packages.extend(more?.packages);
        }
        let found = self.known.packages.iter().find(|package| package.manifest_path == path);
        let reason = "it describes no package".to_owned();
        found.cloned().ok_or(Error::Manifest { path: path.to_owned(), reason })
    }

    pub fn check(&self) -> Result<Build, Error> {
        Build::run(&mut self.command("check"))
    }

    /// The compiler that `rustc` stands for in the project's folder, where a `rust-toolchain.toml`
    /// may have a say.
    pub fn rustc(&self) -> Result<PathBuf, Error> {
        let mut command = Command::new("rustc");
        command.current_dir(folder_of(&self.package.manifest_path)).arg("--print=sysroot");
        let sysroot = String::from_utf8_lossy(&output_of(&mut command)?.stdout).into_owned();
        Ok(Path::new(sysroot.trim_end()).join("bin").join("rustc"))
    }

    /// Builds `libraries` with `rustc` as a judge does, whatever the user's settings for Cargo say,
    /// and gives the flags to link them.
    pub fn link_flags(&self, libraries: &[Artifact], rustc: &Path) -> Result<Vec<String>, Error> {
        const PROFILE: [&str; 5] = [
            "opt-level=3",
            "panic='unwind'",
            "lto=false",
            "debug-assertions=false",
            "overflow-checks=false",
        ];
        let about = output_of(Command::new(rustc).arg("-vV"))?.stdout;
        let about = String::from_utf8_lossy(&about);
        let host = about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
        let mut command = self.command("build");
        command.env("RUSTC", rustc).env("CARGO_ENCODED_RUSTFLAGS", "");
        command.args(["--release", "--target", host]);
        command.args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
        // In a folder apart, or these builds and the user's would keep undoing each other's work.
        command.arg("--target-dir").arg(self.known.target_directory.join("bundler"));
        let build = Build::run(&mut command)?;
        let externs = libraries.iter().filter_map(|library| {
            let file = linkable(build.artifacts.iter().find(|built| is_same(built, library))?)?;
            Some(format!("--extern={}={file}", crate_name(&library.target)))
        });
        let folders: BTreeSet<_> =
            build.artifacts.iter().filter_map(linkable).map(folder_of).collect();
        let searches =
            folders.into_iter().map(|folder| format!("-Ldependency={}", folder.display()));
        Ok(externs.chain(searches).collect())
    }

    fn command(&self, verb: &str) -> Command {
        let manifest = self.package.manifest_path.as_std_path();
        let mut command = cargo(folder_of(manifest), verb, manifest);
        command.args(["--quiet", "--message-format=json-render-diagnostics", "--bin"]);
        command.arg(&self.binary);
        command
    }
}

impl Build {
    fn run(command: &mut Command) -> Result<Self, Error> {
        let output = output_of(command)?;
        if !output.status.success() {
            return Err(Error::Cargo(stderr_of(&output)));
        }
        let mut build = Self::default();
        for message in Message::parse_stream(&output.stdout[..]) {
            match message {
                Ok(Message::CompilerArtifact(artifact)) => build.artifacts.push(artifact),
                Ok(Message::BuildScriptExecuted(script)) => build.scripts.push(script),
                // Other kinds of message, and whatever procedural macros print, UTF-8 or not.
                _ => {}
            }
        }
        Ok(build)
    }

    pub fn binary(&self) -> Option<&Artifact> {
        self.artifacts.iter().find(|artifact| artifact.target.is_bin())
    }

    /// The libraries of a check that the binary can use. Those that serve build scripts and
    /// procedural macros may have other features; they are compiled in full, which gives them away.
    pub fn libraries(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| {
            let checked = linkable(artifact).is_none() && !artifact.target.is_bin();
            checked || artifact.target.is_proc_macro()
        })
    }

    /// The library that `dependency` resolved to, if it was built.
    pub fn resolve(&self, dependency: &Dependency) -> Option<&Artifact> {
        let wanted = &dependency.req;
        let fitting = self.libraries().filter(|library| match &dependency.path {
            Some(path) => folder_of(&library.manifest_path) == path,
            None => identity(library).is_some_and(|(name, version)| {
                name == dependency.name && (*wanted == VersionReq::STAR || wanted.matches(&version))
            }),
        });
        fitting.max_by_key(|library| (identity(library), &library.package_id))
    }

    /// What the build script of the package of `artifact` has set, if there is one.
    pub fn script_of(&self, artifact: &Artifact) -> Option<&BuildScript> {
        self.scripts.iter().rfind(|script| script.package_id == artifact.package_id)
    }
}

pub fn crate_name(target: &Target) -> String {
    target.name.replace('-', "_")
}

/// The name and version of the package, from an id such as `source#name@1.0.0`. The id
/// leaves the name out when the source ends in it.
pub fn identity(artifact: &Artifact) -> Option<(&str, Version)> {
    let (source, fragment) = artifact.package_id.repr.rsplit_once('#')?;
    let implied = source.split('?').next()?.rsplit('/').next()?;
    let (name, version) = fragment.split_once('@').unwrap_or((implied, fragment));
    Some((name, version.parse().ok()?))
}

pub fn is_same(one: &Artifact, other: &Artifact) -> bool {
    one.package_id == other.package_id
        && one.target.kind == other.target.kind
        && one.features == other.features
}

/// The compiled library, unless the crate was only checked.
fn linkable(artifact: &Artifact) -> Option<&Utf8PathBuf> {
    artifact.filenames.iter().find(|file| file.extension() != Some("rmeta"))
}

pub fn folder_of(file: &(impl AsRef<Path> + ?Sized)) -> &Path {
    let file = file.as_ref();
    file.parent().unwrap_or(file)
}

pub fn output_of(command: &mut Command) -> Result<Output, Error> {
    command.output().map_err(|cause| Error::Tool { program: command.get_program().into(), cause })
}

fn stderr_of(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim_end().to_owned()
}

fn metadata(folder: &Path, manifest: &Path, flags: &[&str]) -> Result<Metadata, Error> {
    let mut command = cargo(folder, "metadata", manifest);
    let output = output_of(command.arg("--format-version=1").args(flags))?;
    serde_json::from_slice(&output.stdout).map_err(|cause| Error::Manifest {
        path: manifest.to_owned(),
        reason: if output.status.success() { cause.to_string() } else { stderr_of(&output) },
    })
}

/// Cargo runs in the project's `folder`, where it finds the project's own configuration.
fn cargo(folder: &Path, verb: &str, manifest: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder).args([verb, "--color=never", "--manifest-path"]).arg(manifest);
    if let Some(target) = env::var_os("CARGO_TARGET_DIR").and_then(|dir| path::absolute(dir).ok()) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}
