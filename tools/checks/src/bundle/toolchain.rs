//! Finds the compiler on this machine that is most like a judge's.

use anyhow::{Context, Result};
use problem::Profile;
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Such as `1.73.0`.
pub struct RustcVersion(String);

impl RustcVersion {
    pub(super) fn of(rustc: &Path) -> Result<Self> {
        let line = stdout_of(rustc, &["--version"]).unwrap_or_default();
        let version = line.split(' ').nth(1).with_context(|| {
            format!("`{} --version` gives no compiler's version", rustc.display())
        })?;
        Ok(Self(version.into()))
    }

    /// Whether this is a release of `version`, which may leave out the last number.
    pub fn is(&self, version: &str) -> bool {
        starts_with_version(&self.0, version)
    }
}

impl fmt::Display for RustcVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The compiler that the user has `chosen` or that the profile names, or else rustup's of the
/// judge's version.
pub fn find_rustc(judge: &Profile, chosen: Option<&Path>) -> Option<PathBuf> {
    match chosen.or(judge.rustc.as_deref()) {
        Some(rustc) => Some(rustc.into()),
        None => from_rustup(judge.version.as_ref()?),
    }
}

/// Only a toolchain that is installed is asked for, since rustup would download any other.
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

#[cfg(test)]
mod tests {
    use super::starts_with_version;

    #[test]
    fn a_version_matches_whole_numbers_only() {
        assert!(starts_with_version("1.73.0-x86_64-unknown-linux-gnu", "1.73"));
        assert!(starts_with_version("1.73", "1.73"));
        assert!(!starts_with_version("1.73.0", "1.7"));
    }
}
