//! Turns a Cargo binary and its libraries into one source file, and proves that it builds.
#![allow(dead_code)]

mod cargo;
mod compiler;
mod edition;
mod error;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub use crate::compiler::Compiler;
pub use crate::edition::{Edition, UnknownEdition};
pub use crate::error::{Error, Obstacle};

/// What to bundle, and for which compiler.
#[derive(Clone, Debug)]
pub struct Request {
    /// The `Cargo.toml` of the binary's package.
    pub manifest_path: PathBuf,
    /// The binary's name, if the package has several.
    pub bin: Option<String>,
    /// How the judge builds the file.
    pub compiler: Compiler,
    /// Whether to squeeze the blanks out of libraries. Nothing is renamed.
    pub minify: bool,
}

/// One source file that is known to build.
#[derive(Debug)]
pub struct Bundle {
    /// The binary's name.
    pub name: String,
    /// The text to submit.
    pub source: String,
    /// The edition that it was built as.
    pub edition: Edition,
    /// What the user should know about it, a line each.
    pub notes: Vec<String>,
    executable: PathBuf,
    _folder: TempDir,
}

impl Bundle {
    /// The program that the source gave when built alone. It is deleted with the bundle.
    pub fn executable(&self) -> &Path {
        &self.executable
    }
}

/// Bundles a binary, and builds the result as the judge would.
pub fn bundle(request: &Request) -> Result<Bundle, Error> {
    let project = cargo::Project::open(&request.manifest_path, request.bin.as_deref())?;
    let build = project.check()?;
    let binary = build.binary().ok_or_else(|| Error::Cargo("it built no binary".into()))?;
    let read = |path: &Path| std::fs::read_to_string(path).map_err(Error::file(path));
    let mut source = read(&binary.target.src_path)?;
    for library in build.libraries() {
        let (name, text) = (library.target.crate_name(), read(&library.target.src_path)?);
        _ = write!(source, "\n#[allow(warnings)]\nmod {name} {{\n{text}}}\n");
    }
    let edition = request.compiler.edition.unwrap_or(binary.target.edition);
    let folder = TempDir::new().map_err(Error::file(std::env::temp_dir()))?;
    let executable = (request.compiler.build(&source, edition, &[], folder.path())?)
        .map_err(|complaints| Error::Build(complaints[0].message.clone()))?;
    Ok(Bundle { name: project.binary, source, edition, notes: vec![], executable, _folder: folder })
}
