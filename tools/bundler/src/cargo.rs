//! What Cargo knows: the packages, and the features with which it builds each one.
//!
//! `cargo metadata` merges the features of a whole workspace, so it is asked only what manifests
//! say. The messages of `cargo check` describe exactly the one build that matters.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, mem};

use builder::{Builder, Messages};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Artifact, BuildScript, Dependency, Metadata, Package, Target};

use crate::error::Error;

/// The extensions of the files that `--extern` takes.
const LIBRARY_FILES: [&str; 5] = ["rlib", "rmeta", "so", "dylib", "dll"];

/// One run of Cargo over a binary and everything that it depends on.
pub struct Build(Messages);

/// One binary of a Cargo project.
pub struct Project {
    pub package: Package,
    pub binary: String,
    known: Metadata,
    has_asked_for_all: bool,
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
        let packages = own.map_or(&known.packages[..], std::slice::from_ref);
        let binaries: Vec<_> = packages
            .iter()
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .filter(|(_, target)| target.is_bin())
            .collect();
        let mut fitting =
            binaries.iter().filter(|(_, target)| wanted.is_none_or(|name| name == target.name));
        let (Some(&(package, target)), None) = (fitting.next(), fitting.next()) else {
            let available = binaries.iter().map(|(_, target)| target.name.clone()).collect();
            return Err(Error::Binary { wanted: wanted.map(str::to_owned), available });
        };
        Ok(Self {
            package: package.clone(),
            binary: target.name.clone(),
            known,
            has_asked_for_all: false,
        })
    }

    /// The package that `artifact` was compiled from.
    pub fn package_of(&mut self, artifact: &Artifact) -> Result<Package, Error> {
        let path = artifact.manifest_path.as_std_path();
        let is_known = |known: &Metadata| known.packages.iter().any(|it| it.manifest_path == path);
        if !is_known(&self.known) && !mem::replace(&mut self.has_asked_for_all, true) {
            // One question is much quicker than one for each package. It fails if a download is missing.
            let own = self.package.manifest_path.as_std_path();
            let flags = ["--offline", "--filter-platform", &host_of(&self.rustc()?)?];
            self.known.packages.extend(
                metadata(folder_of(own), own, &flags).into_iter().flat_map(|all| all.packages),
            );
        }
        if !is_known(&self.known) {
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

    /// The folder of the Cargo workspace.
    pub fn root(&self) -> &Path {
        self.known.workspace_root.as_std_path()
    }

    /// In a folder apart, or our builds and the user's would keep undoing each other's work.
    pub fn target_folder(&self) -> PathBuf {
        self.known.target_directory.join("bundler").into()
    }

    pub fn check(&self) -> Result<Build, Error> {
        self.run("check", "dev", |_| {})
    }

    /// The compiler that `rustc` stands for in the project's folder, where a `rust-toolchain.toml`
    /// may have a say.
    pub fn rustc(&self) -> Result<PathBuf, Error> {
        let mut command = Command::new(builder::rustc_program());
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
        let host = &host_of(rustc)?;
        let build = self.run("build", "release", |cargo| {
            cargo.env("RUSTC", rustc).env("CARGO_ENCODED_RUSTFLAGS", "").args(["--target", host]);
            cargo.args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
        })?;
        let compiled = libraries.iter().filter_map(|library| {
            let compiled = build.0.artifacts.iter().find(|built| is_same(built, library))?;
            Some((crate_name(&library.target), compiled))
        });
        Ok(build.link_flags(compiled))
    }

    /// Checks or builds the binary, from the sources as they are now.
    fn run(
        &self,
        verb: &str,
        profile: &str,
        configure: impl Fn(&mut Command),
    ) -> Result<Build, Error> {
        let manifest = self.package.manifest_path.as_std_path();
        let target_folder = self.target_folder();
        let command = |verb| {
            let mut cargo = cargo(folder_of(manifest), verb, manifest);
            cargo.args(["--profile", profile, "--target-dir"]).arg(&target_folder);
            configure(&mut cargo);
            cargo
        };
        let build = || {
            let mut cargo = command(verb);
            cargo.args(["--quiet", "--message-format=json", "--bin", &self.binary]);
            cargo
        };
        let messages = Builder::new(self.root(), &target_folder, profile)
            .and_then(|builder| builder.run(build, || command("clean")))
            .map_err(from_builder)?;
        let errors: String =
            messages.errors().filter_map(|error| error.message.rendered.as_deref()).collect();
        if !errors.is_empty() {
            return Err(Error::Cargo(errors.trim_end().into()));
        }
        Ok(Build(messages))
    }
}

/// The system that `rustc` builds for by default.
fn host_of(rustc: &Path) -> Result<String, Error> {
    let about = version_of(rustc)?;
    Ok(about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default().to_owned())
}

pub fn version_of(compiler: &Path) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&output_of(Command::new(compiler).arg("-vV"))?.stdout).into_owned())
}

fn from_builder(error: builder::Error) -> Error {
    match error {
        builder::Error::Start(cause) => {
            Error::Tool { program: builder::cargo_program().into(), cause }
        }
        builder::Error::Write { path, cause } => Error::File { path, cause },
        builder::Error::Refused(_) | builder::Error::StillStale(_) => {
            Error::Cargo(error.to_string())
        }
    }
}

impl Build {
    pub fn binary(&self) -> Option<&Artifact> {
        self.0.artifacts.iter().find(|artifact| artifact.target.is_bin())
    }

    /// The libraries of a check that the binary can use. Those that serve build scripts and
    /// procedural macros may have other features; they are compiled in full, which gives them away.
    pub fn libraries(&self) -> impl Iterator<Item = &Artifact> {
        self.0.artifacts.iter().filter(|artifact| {
            let is_only_checked =
                artifact.filenames.iter().all(|file| file.extension() == Some("rmeta"));
            is_only_checked && !artifact.target.is_bin() || artifact.target.is_proc_macro()
        })
    }

    /// The library that `dependency` resolved to, if it was built.
    pub fn resolve(&self, dependency: &Dependency) -> Option<&Artifact> {
        resolve_among(self.libraries(), dependency)
    }

    /// The same for a dependency of a procedural macro, which is compiled in full.
    pub fn resolve_for_macro(&self, dependency: &Dependency) -> Option<&Artifact> {
        let is_compiled = |artifact: &&Artifact| {
            artifact.target.is_proc_macro()
                || artifact.filenames.iter().any(|file| file.extension() == Some("rlib"))
        };
        resolve_among(self.0.artifacts.iter().filter(is_compiled), dependency)
    }

    /// The flags with which rustc finds these `libraries` of the build, each under its name.
    pub fn link_flags<'a>(
        &self,
        libraries: impl Iterator<Item = (String, &'a Artifact)>,
    ) -> Vec<String> {
        let mut flags = Vec::new();
        for (name, library) in libraries {
            // Cargo may keep a library's metadata out of its `.rlib`, so rustc gets every file.
            for file in &library.filenames {
                if file.extension().is_some_and(|extension| LIBRARY_FILES.contains(&extension)) {
                    flags.push(format!("--extern={name}={file}"));
                }
            }
        }
        let files = self.0.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.map(folder_of).collect();
        flags.extend(folders.iter().map(|folder| format!("-Ldependency={}", folder.display())));
        flags
    }

    /// What the build script of the package of `artifact` has set, if there is one.
    pub fn script_of(&self, artifact: &Artifact) -> Option<&BuildScript> {
        self.0.scripts.iter().rfind(|script| script.package_id == artifact.package_id)
    }
}

fn resolve_among<'a>(
    libraries: impl Iterator<Item = &'a Artifact>,
    dependency: &Dependency,
) -> Option<&'a Artifact> {
    let wanted = &dependency.req;
    let fitting = libraries.filter(|library| match &dependency.path {
        Some(path) => folder_of(&library.manifest_path) == path,
        None => identity(library).is_some_and(|(name, version)| {
            name == dependency.name && (*wanted == VersionReq::STAR || wanted.matches(&version))
        }),
    });
    fitting.max_by_key(|library| (identity(library), &library.package_id))
}

/// What a crate's code calls this `library`, which is its `dependency`.
pub fn extern_name(dependency: &Dependency, library: &Artifact) -> String {
    dependency.rename.as_ref().map_or(crate_name(&library.target), |name| name.replace('-', "_"))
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
    let mut command = Command::new(builder::cargo_program());
    command.current_dir(folder).args([verb, "--color=never", "--manifest-path"]).arg(manifest);
    if let Some(target) = env::var_os("CARGO_TARGET_DIR").and_then(|dir| path::absolute(dir).ok()) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}
