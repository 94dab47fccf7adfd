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
mod crossing;
mod edition;
mod error;
mod link;
mod loader;
mod notice;
mod novelty;
mod printer;
mod probe;
mod program;
mod proof;
mod prune;
mod rustc;
mod syntax;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, mem};

use tempfile::TempDir;

use crate::cargo::Project;
pub use crate::compiler::Compiler;
use crate::crossing::Mends;
pub use crate::edition::{Edition, UnknownEdition};
pub use crate::error::{Error, Obstacle};
use crate::novelty::Novelty;
use crate::printer::Style;
use crate::program::Program;
use crate::proof::{Proof, Prover};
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
    /// The compiler that built it: the one requested or, if none is or Cargo cannot build the
    /// judge's crates with it, the one that Cargo uses.
    pub rustc: PathBuf,
    /// What the user should know about it, a line each.
    pub notes: Vec<String>,
    /// Where it uses parts of std that the judge's version of Rust lacks, a line each.
    pub too_new: Vec<String>,
    /// The packages of its libraries and the bytes that each takes, the largest first.
    pub shares: Vec<(String, usize)>,
    /// What the source would be, or is, when minified.
    pub minified: String,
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
    let offered = &request.compiler.editions;
    let clash = match bundle_in(offered, request) {
        Err(clash @ Error::EditionClash { .. }) => clash,
        outcome => return outcome,
    };
    if let Error::EditionClash { package, written, bundled, .. } = &clash
        && let other = Edition::E2018.max(*written)
        && (offered.is_empty() || offered.contains(&other))
        && let Ok(mut bundle) = bundle_in(&[other], request)
    {
        let note =
            format!("`{package}` does not build in edition {bundled}, so submit this as {other}");
        bundle.notes.push(note);
        return Ok(bundle);
    }
    Err(clash)
}

fn bundle_in(editions: &[Edition], request: &Request) -> Result<Bundle, Error> {
    let mut needed = Vec::new();
    loop {
        match attempt(editions, request, &needed) {
            Err(Error::Refused { obstacle: Obstacle::Unread(package), .. }) => needed.push(package),
            outcome => return outcome,
        }
    }
}

fn attempt(editions: &[Edition], request: &Request, needed: &[String]) -> Result<Bundle, Error> {
    let compiler = &request.compiler;
    let mut project = Project::open(&request.manifest_path, request.bin.as_deref())?;
    let Program { crates, provided, proc_macros } = Program::load(&mut project, compiler, needed)?;
    let own = crates[0].edition.max(Edition::E2018);
    let newest = editions.iter().copied().max().filter(|_| !editions.contains(&own));
    let edition = newest.unwrap_or(own).max(Edition::E2018);
    let folder = TempDir::new().map_err(Error::file(env::temp_dir()))?;
    let mut rustc = Rustc::new(compiler, &project, folder.path())?;
    let mut notes = rustc.link(&provided, &project)?;

    let (linked, mends) = (&link::link(crates, edition), Mends::default());
    let style = if request.minify { Style::Minified } else { Style::Plain };
    let mut prover =
        Prover { rustc: &rustc, edition, linked, proc_macros, style, mends, trusts_calls: true };
    let (Proof { libraries, mut text, notes: remarks }, novelties) = loop {
        let proof = prover.prove()?;
        let Some(version) = &compiler.version else { break (proof, Vec::new()) };
        let Some(found) = Novelty::all(&rustc, &proof.text, edition, version)? else {
            notes
                .push(format!("without clippy, what Rust {version} lacks could not be looked for"));
            break (proof, Vec::new());
        };
        let (covered, lacking): (Vec<_>, _) =
            found.into_iter().partition(|it| it.has_stand_in(linked));
        // A stand-in is not called here, so it stays only if pruning goes by names.
        if covered.is_empty() || !mem::take(&mut prover.trusts_calls) {
            break (proof, lacking);
        }
    };
    notes.extend(remarks);
    text.shares.sort_by_key(|&(_, bytes)| Reverse(bytes));
    Ok(Bundle {
        name: project.binary,
        minified: prover.print(&libraries, Style::Minified).source,
        source: text.source,
        shares: text.shares,
        edition,
        notes,
        too_new: novelties.into_iter().map(|novelty| novelty.message).collect(),
        executable: rustc.executable(),
        rustc: rustc.program,
        _folder: folder,
    })
}
