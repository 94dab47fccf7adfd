//! Finds the compiler on this machine that is most like a judge's.

use crate::judges::Profile;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Toolchain {
    /// Such as `1.73.0`.
    pub version: String,
}

/// The one that the user points to, or else rustup's of the judge's version.
pub fn find(judge: &Profile, chosen: Option<&Path>) -> Option<PathBuf> {
    let chosen = chosen.or(judge.rustc.as_deref()).map(Path::to_owned);
    chosen.or_else(|| from_rustup(judge.version.as_ref()?))
}

impl Toolchain {
    pub fn of(rustc: &Path) -> Result<Self> {
        let line = stdout_of(rustc, &["--version"]);
        let version = line.and_then(|line| Some(line.split(' ').nth(1)?.to_owned()));
        let version = version.with_context(|| {
            format!("`{} --version` gives no compiler's version", rustc.display())
        })?;
        Ok(Self { version })
    }

    pub fn is_version(&self, version: &str) -> bool {
        starts_with_version(&self.version, version)
    }
}

/// Only what is installed is asked for, since rustup would download the rest.
fn from_rustup(version: &str) -> Option<PathBuf> {
    let installed = stdout_of("rustup", &["toolchain", "list"])?;
    let name = installed.split_whitespace().rfind(|name| starts_with_version(name, version))?;
    stdout_of("rustup", &["which", "--toolchain", name, "rustc"]).map(Into::into)
}

fn starts_with_version(text: &str, version: &str) -> bool {
    text.strip_prefix(version).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn stdout_of(program: impl AsRef<OsStr>, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
