//! Turns a Cargo binary and its libraries into one source file, and proves that it builds.
//!
//! The solution comes first, as it was written. Each library follows as a module, without its
//! docs and without what the solution cannot reach.
//!
//! ```no_run
//! let bundle = bundler::bundle(&bundler::Request {
//!     manifest_path: "solution/Cargo.toml".into(),
//!     bin: None,
//!     compiler: bundler::Compiler::default(),
//!     minify: false,
//! })?;
//! print!("{}", bundle.source);
//! # Ok::<(), bundler::Error>(())
//! ```

mod cargo;
mod compiler;
mod conditions;
mod drift;
mod edition;
mod error;
mod link;
mod loader;
mod notice;
mod printer;
mod program;
mod proof;
mod prune;
mod rustc;
mod syntax;

use std::env;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::cargo::Project;
pub use crate::compiler::Compiler;
pub use crate::edition::{Edition, UnknownEdition};
pub use crate::error::{Error, Obstacle};
use crate::program::Program;
use crate::proof::Prover;
use crate::rustc::Rustc;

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
    /// The compiler that built it: the one requested or, if Cargo cannot build the judge's crates
    /// with that, plain `rustc`.
    pub rustc: PathBuf,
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
    let compiler = &request.compiler;
    let mut project = Project::open(&request.manifest_path, request.bin.as_deref())?;
    let Program { crates, provided, proc_macros } = Program::load(&mut project, compiler)?;
    let own = crates[0].edition.max(Edition::E2018);
    let newest = compiler.editions.iter().copied().max();
    let edition =
        newest.filter(|_| !compiler.editions.contains(&own)).unwrap_or(own).max(Edition::E2018);
    let folder = TempDir::new().map_err(Error::file(env::temp_dir()))?;
    let mut rustc = Rustc::new(compiler, folder.path());
    let mut notes = rustc.link(&provided, &project)?;

    let prover = Prover { rustc: &rustc, edition, proc_macros };
    let (source, remarks) = prover.prove(&link::link(crates, edition), request.minify)?;
    notes.extend(remarks);
    let (executable, rustc) = (rustc.executable(), rustc.program);
    Ok(Bundle { name: project.binary, source, edition, rustc, notes, executable, _folder: folder })
}
