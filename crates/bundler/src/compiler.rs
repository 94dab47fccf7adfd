//! The judge's compiler, and what it says of a bundle.

use std::collections::BTreeMap;
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use semver::{Version, VersionReq};
use serde::Deserialize;

use crate::cargo::output_of;
use crate::{Edition, Error};

const SOURCE: &str = "main.rs";

/// How the judge builds the file.
#[derive(Clone, Debug)]
pub struct Compiler {
    /// The program to run.
    pub rustc: PathBuf,
    /// `None` stands for the binary's own edition.
    pub edition: Option<Edition>,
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
        Self { rustc: "rustc".into(), edition: None, flags, provided: BTreeMap::new() }
    }
}

/// One error of the compiler.
pub(crate) struct Complaint {
    code: Option<String>,
    pub message: String,
    /// Where it is in the bundle, in bytes.
    pub offset: Option<usize>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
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

    /// `rustc` in a form that means the same in every folder.
    pub(crate) fn program(&self) -> PathBuf {
        let is_path = self.rustc.components().count() > 1;
        path::absolute(&self.rustc).ok().filter(|_| is_path).unwrap_or_else(|| self.rustc.clone())
    }

    /// Builds `source` as the only source file in `folder`. Gives the executable, or the errors.
    pub(crate) fn build(
        &self,
        source: &str,
        edition: Edition,
        links: &[String],
        folder: &Path,
    ) -> Result<Result<PathBuf, Vec<Complaint>>, Error> {
        let file = folder.join(SOURCE);
        fs::write(&file, source).map_err(Error::file(&file))?;
        let mut command = Command::new(self.program());
        command.current_dir(folder).args([SOURCE, "--error-format=json"]);
        command.arg(format!("--edition={edition}")).args(&self.flags).args(links);
        let output = output_of(&mut command)?;
        if output.status.success() {
            return Ok(Ok(file.with_extension(EXE_EXTENSION)));
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let mut complaints: Vec<_> = stderr.lines().filter_map(Complaint::parse).collect();
        if complaints.is_empty() {
            let message = format!("{} ended with {}", self.rustc.display(), output.status);
            complaints.push(Complaint { code: None, message, offset: None });
        }
        Ok(Err(complaints))
    }
}

impl Complaint {
    /// Whether it is what the compiler says when a procedural macro has been left out.
    pub fn is_unresolved_macro(&self) -> bool {
        match self.code.as_deref() {
            Some(code) => matches!(code, "E0432" | "E0433"),
            None => self.message.starts_with("cannot find"),
        }
    }

    fn parse(line: &str) -> Option<Self> {
        let Ok(Diagnostic { level, mut message, code, spans }) = serde_json::from_str(line) else {
            // A wrong flag, or a crash, is reported in plain text.
            let message = line.trim_start_matches("error: ").to_owned();
            return (!line.is_empty()).then_some(Self { code: None, message, offset: None });
        };
        if !level.starts_with("error") || message.starts_with("aborting due to") {
            return None;
        }
        let primary = spans.iter().find(|span| span.is_primary);
        if let Some(label) = primary.and_then(|span| span.label.as_ref()) {
            message = format!("{message}: {label}");
        }
        // An error inside one of std's macros belongs to the line that calls it.
        let offset = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
            .find(|span| span.file_name == SOURCE)
            .map(|span| span.byte_start);
        Some(Self { code: code.map(|code| code.code), message, offset })
    }
}
