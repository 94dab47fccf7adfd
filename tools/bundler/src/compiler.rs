//! The judge's compiler, as the caller describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cargo_metadata::semver::{Version, VersionReq};

use crate::edition::Edition;

/// How the judge builds the file.
#[derive(Clone, Debug)]
pub struct Compiler {
    /// The program to run, if not the one that Cargo uses for the binary.
    pub rustc: Option<PathBuf>,
    /// The judge's version of Rust, if the program may be of a later one.
    pub version: Option<String>,
    /// Those that the judge offers. The binary's own is used if it is among them or there are
    /// none, and otherwise the newest. If a library does not build in that, its own is tried.
    /// A bundle is never older than 2018.
    pub editions: Vec<Edition>,
    /// Such as `-O`.
    pub flags: Vec<String>,
    /// The packages that the judge links by itself, and their versions. One is left out of the
    /// bundle if the version in use is compatible.
    pub provided: BTreeMap<String, String>,
}

/// Plain `rustc -O`.
impl Default for Compiler {
    fn default() -> Self {
        let flags = vec!["-O".to_owned()];
        Self { rustc: None, version: None, editions: Vec::new(), flags, provided: BTreeMap::new() }
    }
}

impl Compiler {
    pub(crate) fn provides(&self, package: &str, version: &Version) -> bool {
        // Cargo's own rule: the first part that is not zero must agree.
        let series = |offered: &String| {
            let offered = VersionReq::parse(offered).ok()?.comparators.pop()?;
            Some(match (offered.major, offered.minor) {
                (0, Some(0)) => offered.matches(version),
                (0, Some(minor)) => (version.major, version.minor) == (0, minor),
                (major, _) => version.major == major,
            })
        };
        self.provided.get(package).and_then(series).unwrap_or(false)
    }
}
