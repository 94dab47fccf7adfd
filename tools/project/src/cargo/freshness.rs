//! Makes sure that what Cargo hands over was built from the sources as they are now.
//!
//! Cargo goes by modification times, so it misses a file that is replaced by an older one, and it
//! mixes up two workspaces that share a target folder. We stamp each artifact that we see it build
//! with a hash of its sources. One that Cargo calls fresh, and that has no such stamp, is built again.

use super::command::{cargo, output_of, refusal};
use super::messages::{Messages, is_local, sources_of};
use crate::files;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

/// Ours, which `cargo arena` builds too. They are in no submission, and take long to build.
const TOOLS: [&str; 5] = ["judge", "judge_compare", "sketch", "spec_protocol", "testkit"];
/// What Cargo would put in a target folder that it made itself.
const CACHE_TAG: (&str, &[u8]) = ("CACHEDIR.TAG", b"Signature: 8a477f597d28d172789f06886806bc55\n");

/// The right to build in one profile. Another `arena` waits until it is dropped.
pub struct Turn<'a> {
    workspace: &'a Workspace,
    profile: &'a [&'a str],
    stamps: PathBuf,
    _lock: File,
}

impl<'a> Turn<'a> {
    /// `profile` is the flags that choose it.
    pub fn take(workspace: &'a Workspace, profile: &'a [&'a str]) -> Result<Self> {
        if !workspace.target().exists() {
            files::replace(&workspace.target().join(CACHE_TAG.0), CACHE_TAG.1)?;
        }
        let stamps = workspace.target().join("arena/.stamps");
        files::create_folder(&stamps)?;
        let lock = File::create(stamps.join(format!("{:016x}.lock", hash(profile))));
        let lock = lock.and_then(|file| file.lock().map(|()| file));
        let lock =
            lock.with_context(|| format!("cannot lock {}", crate::wording::path(&stamps)))?;
        Ok(Self { workspace, profile, stamps, _lock: lock })
    }

    /// Runs `cargo VERB` with what `arguments` adds.
    pub fn run(&self, verb: &str, arguments: impl Fn(&mut Command)) -> Result<Messages> {
        let began = SystemTime::now();
        let run = || {
            let mut cargo = cargo(self.workspace, verb);
            arguments(cargo.args(self.profile));
            Messages::of(self.workspace, cargo)
        };
        let mut messages = run()?;
        let mut clean = cargo(self.workspace, "clean");
        let mut is_any_stale = false;
        for artifact in users(&messages) {
            let (file, stamp) = self.stamp(artifact);
            if !artifact.fresh {
                self.note(artifact, began)?;
            } else if fs::read_to_string(file).ok() != Some(stamp) {
                clean.args(["--package", &artifact.package_id.repr]);
                is_any_stale = true;
            }
        }
        if is_any_stale {
            let cleaned = output_of(clean.arg("--quiet").args(self.profile))?;
            if !cleaned.status.success() {
                return Err(refusal(self.workspace, &String::from_utf8_lossy(&cleaned.stderr)));
            }
            messages = run()?;
            users(&messages).filter(|it| !it.fresh).try_for_each(|it| self.note(it, began))?;
        }
        Ok(messages)
    }

    /// A source that was saved after the build `began` may or may not have got in.
    fn note(&self, artifact: &Artifact, began: SystemTime) -> Result<()> {
        let (file, stamp) = self.stamp(artifact);
        let meanwhile = began..SystemTime::now();
        let was_saved = |source: &PathBuf| {
            let is_generated = source.starts_with(self.workspace.target());
            !is_generated && source.metadata().is_ok_and(|it| meanwhile.contains(&changed_at(&it)))
        };
        if sources_of(artifact, self.workspace).iter().any(was_saved) {
            files::remove(&file)
        } else {
            files::replace(&file, stamp.as_bytes())
        }
    }

    /// Where an artifact's stamp is kept, and what it should say.
    fn stamp(&self, artifact: &Artifact) -> (PathBuf, String) {
        let file = self
            .stamps
            .join(format!("{:016x}", hash((&artifact.manifest_path, &artifact.filenames))));
        // Whoever else builds the artifact changes these.
        let built = artifact.filenames.iter().flat_map(|file| file.metadata());
        let built: Vec<_> = built.map(|file| (file.len(), file.modified().ok())).collect();
        let sources = sources_of(artifact, self.workspace).into_iter();
        let sources: Vec<_> = sources.map(|source| fs::read(source).ok()).collect();
        (file, hash((built, sources)).to_string())
    }
}

fn users(messages: &Messages) -> impl Iterator<Item = &Artifact> {
    let is_ours = |it: &Artifact| it.target.is_lib() && TOOLS.contains(&it.target.name.as_str());
    messages.artifacts.iter().filter(move |it| is_local(&it.package_id) && !is_ours(it))
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Unlike the modification time, this also moves when a file is renamed into place.
#[cfg(unix)]
fn changed_at(file: &Metadata) -> SystemTime {
    use std::os::unix::fs::MetadataExt;
    SystemTime::UNIX_EPOCH + std::time::Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn changed_at(file: &Metadata) -> SystemTime {
    file.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}
