//! Runs Cargo until what it hands over was built from the sources as they are now.
//!
//! Cargo goes by modification times. So it misses a file that is replaced by an older one, and it
//! mixes up two workspaces that share a target folder. We stamp each artifact that we see it build
//! with a fingerprint of its sources. If Cargo later calls an artifact fresh, and the stamp does
//! not agree, the package is cleaned and built again.

use crate::error::Error;
use crate::lock::BuildLock;
use crate::messages::{Messages, is_local};
use crate::sources::{Fingerprint, Sources};
use cargo_metadata::Artifact;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

/// Arena's own libraries, which `cargo arena` builds too. They are in no submission and take long
/// to build, so Cargo is trusted with them.
const ARENAS_LIBRARIES: [&str; 6] =
    ["judge", "judge_compare", "problem", "sketch", "spec_protocol", "testkit"];

/// What Cargo writes into a target folder that it makes itself, so that backups leave it out.
const CACHE_TAG: &[u8] = b"Signature: 8a477f597d28d172789f06886806bc55\n";

/// Builds in one profile of one target folder. No other `Builder` does so while this one exists.
pub struct Builder {
    /// The folder of the Cargo workspace.
    root: PathBuf,
    target_folder: PathBuf,
    _lock: BuildLock,
}

impl Builder {
    /// Waits until no other process builds in `profile`.
    pub fn new(root: &Path, target_folder: &Path, profile: &str) -> Result<Self, Error> {
        let is_new = !target_folder.exists();
        let lock = BuildLock::acquire(&stamps_in(target_folder).join(format!("{profile}.lock")))?;
        if is_new {
            let tag = target_folder.join("CACHEDIR.TAG");
            fs::write(&tag, CACHE_TAG).map_err(Error::writing(&tag))?;
        }
        Ok(Self { root: root.to_owned(), target_folder: target_folder.to_owned(), _lock: lock })
    }

    /// Runs the command that `build` makes, which must ask for messages in JSON.
    /// `clean` makes a `cargo clean` for the same manifest, profile and target folder.
    pub fn run(
        &self,
        build: impl Fn() -> Command,
        clean: impl Fn() -> Command,
    ) -> Result<Messages, Error> {
        let started = SystemTime::now();
        let messages = Messages::collect(&mut build())?;
        self.stamp_new_artifacts(&messages, started)?;
        let stale: Vec<_> = users_artifacts(&messages)
            .filter(|artifact| artifact.fresh && !self.has_current_stamp(artifact))
            .collect();
        if stale.is_empty() {
            return Ok(messages);
        }

        clean_packages(clean(), &stale)?;
        let rebuilt = Messages::collect(&mut build())?;
        self.stamp_new_artifacts(&rebuilt, started)?;
        let was_stale =
            |artifact: &Artifact| stale.iter().any(|it| it.filenames == artifact.filenames);
        match rebuilt.artifacts.iter().find(|artifact| artifact.fresh && was_stale(artifact)) {
            Some(artifact) => Err(Error::StillStale(artifact.target.name.clone())),
            None => Ok(rebuilt),
        }
    }

    fn stamp_new_artifacts(&self, messages: &Messages, started: SystemTime) -> Result<(), Error> {
        for artifact in users_artifacts(messages).filter(|artifact| !artifact.fresh) {
            let file = self.stamp_file(artifact);
            let stamp = self.stamp(artifact, started).unwrap_or_default();
            fs::write(&file, stamp).map_err(Error::writing(&file))?;
        }
        Ok(())
    }

    fn has_current_stamp(&self, artifact: &Artifact) -> bool {
        let stored = fs::read_to_string(self.stamp_file(artifact)).ok();
        stored.is_some() && stored == self.stamp(artifact, SystemTime::now())
    }

    fn stamp_file(&self, artifact: &Artifact) -> PathBuf {
        let identity = format!("{} {:?}", artifact.manifest_path, artifact.filenames);
        stamps_in(&self.target_folder).join(Fingerprint::of(identity).to_string())
    }

    /// `None` if a source has been saved since `build_start`.
    fn stamp(&self, artifact: &Artifact, build_start: SystemTime) -> Option<String> {
        let files = Messages::source_files(artifact, &self.root);
        let sources = Sources::read(files, &self.root, &self.target_folder, build_start);
        // If another workspace builds over the artifact, its size or its date changes.
        let outputs = artifact.filenames.iter().flat_map(|file| file.metadata());
        let outputs: Vec<_> = outputs.map(|file| (file.len(), file.modified().ok())).collect();
        Some(format!("{} {outputs:?}", sources.fingerprint()?))
    }
}

/// The Cargo that started this process, or else the one on the `PATH`.
pub fn cargo_program() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

/// The compiler that Cargo uses, unless its configuration names another.
pub fn rustc_program() -> OsString {
    env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())
}

fn stamps_in(target_folder: &Path) -> PathBuf {
    target_folder.join("arena").join(".stamps")
}

fn users_artifacts(messages: &Messages) -> impl Iterator<Item = &Artifact> {
    messages.artifacts.iter().filter(|artifact| {
        let target = &artifact.target;
        let is_arenas = target.is_lib() && ARENAS_LIBRARIES.contains(&target.name.as_str());
        is_local(&artifact.package_id) && !is_arenas
    })
}

fn clean_packages(mut clean: Command, stale: &[&Artifact]) -> Result<(), Error> {
    for artifact in stale {
        clean.args(["--package", &artifact.package_id.repr]);
    }
    // Before 1.97, `cargo clean --package` ignores the setting `build.target`.
    for triple in target_triples(stale) {
        clean.args(["--target", &triple]);
    }
    let output = clean.arg("--quiet").output().map_err(Error::Start)?;
    if !output.status.success() {
        return Err(Error::Refused(String::from_utf8_lossy(&output.stderr).trim_end().into()));
    }
    Ok(())
}

/// What Cargo builds for a `--target`, it puts in a folder of that name.
fn target_triples(artifacts: &[&Artifact]) -> Vec<String> {
    let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let folders: BTreeSet<_> = files.flat_map(|file| file.iter()).collect();
    let mut rustc = Command::new(rustc_program());
    let known = rustc.arg("--print=target-list").stdin(Stdio::null()).output();
    let known = known.map(|output| output.stdout).unwrap_or_default();
    let known = String::from_utf8_lossy(&known);
    known.lines().filter(|triple| folders.contains(triple)).map(Into::into).collect()
}
