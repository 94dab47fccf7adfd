//! Starts Cargo for a workspace.

use super::refusal::refusal;
use crate::layout::Workspace;
use anyhow::{Context, Result};
use builder::{Builder, Messages};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// One of Cargo's profiles.
#[derive(Clone, Copy)]
pub struct Profile {
    pub name: &'static str,
    /// Settings for `--config`, if the workspace's manifest does not define the profile.
    pub settings: &'static [&'static str],
}

impl Profile {
    /// What solutions are judged in: as fast as on a judge, but an overflow is caught.
    pub const CHECKED: Self = Self { name: "checked", settings: &[] };
    pub const DEV: Self = Self { name: "dev", settings: &[] };
    pub const BENCH: Self = Self { name: "bench", settings: &[] };
    pub const DEBUGGER: Self =
        Self { name: "debugger", settings: &["inherits='dev'", "opt-level=0", "debug=true"] };
    /// At level 0 Cargo asks for no optimisation, so the judge's flags alone decide it. The rest
    /// undoes whatever the workspace has changed in `release`.
    pub const PROFILER: Self = Self {
        name: "profiler",
        settings: &[
            "inherits='release'",
            "opt-level=0",
            "debug='line-tables-only'",
            "split-debuginfo='off'",
            "strip=false",
            "lto=false",
            "debug-assertions=false",
            "overflow-checks=false",
        ],
    };
}

/// Builds in one profile. Until it is dropped, no other command replaces what it has built.
pub struct Cargo<'a> {
    workspace: &'a Workspace,
    manifest: PathBuf,
    profile: Profile,
    builder: Builder,
}

impl<'a> Cargo<'a> {
    pub fn new(workspace: &'a Workspace, profile: Profile) -> Result<Self> {
        Self::in_folder(&workspace.root, workspace, profile)
    }

    /// For the package in `folder`, which is no member of the workspace but shares its target folder.
    pub fn in_folder(folder: &Path, workspace: &'a Workspace, profile: Profile) -> Result<Self> {
        let builder = Builder::new(folder, workspace.target(), profile.name)?;
        Ok(Self { workspace, manifest: folder.join("Cargo.toml"), profile, builder })
    }

    /// Runs `cargo build` with the arguments that `choose` adds.
    pub fn build(&self, choose: impl Fn(&mut Command)) -> Result<Messages> {
        self.run("build", choose)
    }

    /// Runs `cargo check` with the arguments that `choose` adds.
    pub fn check(&self, choose: impl Fn(&mut Command)) -> Result<Messages> {
        self.run("check", choose)
    }

    /// Builds one binary. It may be somebody else's code, so no lint may stop it.
    pub fn build_without_lints(&self, bin: &str) -> Result<Messages> {
        self.run("rustc", |cargo| {
            cargo.args(["--quiet", "--bin", bin, "--", "--cap-lints=allow"]);
        })
    }

    fn run(&self, subcommand: &str, choose: impl Fn(&mut Command)) -> Result<Messages> {
        let build = || {
            let mut cargo = self.command(subcommand);
            choose(cargo.arg("--message-format=json-diagnostic-rendered-ansi"));
            cargo
        };
        self.builder.run(build, || self.command("clean")).map_err(|error| match error {
            builder::Error::Refused(cargo_says) => refusal(self.workspace, &cargo_says),
            other => other.into(),
        })
    }

    fn command(&self, subcommand: &str) -> Command {
        let Profile { name, settings } = self.profile;
        let mut cargo = cargo(subcommand, &self.manifest);
        cargo.arg("--target-dir").arg(self.workspace.target()).args(["--profile", name]);
        cargo.args(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
        cargo
    }
}

/// Adds new problems and their dependencies to Cargo.lock, and changes nothing else in it.
pub fn refresh_lock(workspace: &Workspace) -> Result<()> {
    let update = |flags: &[&str]| {
        let mut cargo = cargo("update", &workspace.manifest());
        let output = cargo.args(["--workspace", "--quiet"]).args(flags).output();
        let output = output.context("cannot start cargo")?;
        if output.status.success() {
            Ok(())
        } else {
            Err(refusal(workspace, &String::from_utf8_lossy(&output.stderr)))
        }
    };
    update(&["--offline"]).or_else(|_| update(&[]))
}

fn cargo(subcommand: &str, manifest: &Path) -> Command {
    let mut cargo = Command::new(builder::cargo_program());
    cargo.args([subcommand, "--manifest-path"]).arg(manifest).stdin(Stdio::null());
    cargo
}
