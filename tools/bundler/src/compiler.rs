//! The judge's compiler, as the caller describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cargo_metadata::semver::{Version, VersionReq};

use crate::edition::Edition;

/// How the judge builds the file.
#[derive(Clone, Debug)]
pub struct Compiler {
    /// The compiler to run. `None` for the one that Cargo uses for the binary.
    pub rustc: Option<PathBuf>,
    /// The judge's version of Rust. Set it if the compiler that is run may be newer.
    pub version: Option<String>,
    /// The editions that the judge offers. The binary's own edition is used if it is listed or the
    /// list is empty, and otherwise the newest. If a library does not build in that edition, the
    /// library's own is tried. A bundle is never older than 2018.
    pub editions: Vec<Edition>,
    /// The judge's flags for rustc, such as `-O`.
    pub flags: Vec<String>,
    /// The packages that the judge links by itself, and their versions. Such a package is left out
    /// of the bundle if the version in use is compatible.
    pub provided: BTreeMap<String, String>,
    /// The most bytes that the judge takes. Pruning stops sooner if the file is far below that.
    pub size_limit: Option<usize>,
}

/// Plain `rustc -O`.
impl Default for Compiler {
    fn default() -> Self {
        let flags = vec!["-O".to_owned()];
        Self {
            rustc: None,
            version: None,
            editions: Vec::new(),
            flags,
            provided: BTreeMap::new(),
            size_limit: None,
        }
    }
}

impl Compiler {
    /// Whether the judge has `package` in a version that is compatible with `version`.
    pub(crate) fn provides(&self, package: &str, version: &Version) -> bool {
        let Some(provided) = self.provided.get(package) else { return false };
        let Ok(requirement) = VersionReq::parse(provided) else { return false };
        let Some(provided) = requirement.comparators.last() else { return false };
        // As in Cargo, two versions are compatible if they agree up to the first non-zero number.
        match (provided.major, provided.minor) {
            (0, Some(0)) => provided.matches(version),
            (0, Some(minor)) => version.major == 0 && version.minor == minor,
            (major, _) => version.major == major,
        }
    }
}
