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
mod cfg;
mod compiler;
mod compiler_cache;
mod diagnosis;
mod diagnostic;
mod edition;
mod error;
mod link;
mod llvm_ir;
mod loader;
mod migration;
mod notice;
mod obstacle;
mod printer;
mod proc_macros;
mod program;
mod progress;
mod proof;
mod prune;
mod rustc;
mod syntax;
mod too_new;

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::cargo::Project;
pub use crate::compiler::Compiler;
pub use crate::edition::{Edition, UnknownEdition};
pub use crate::error::Error;
use crate::migration::EditionFixes;
pub use crate::obstacle::Obstacle;
use crate::printer::Style;
use crate::program::{Program, SOLUTION};
pub use crate::progress::Stage;
use crate::proof::{Proof, Prover};
use crate::rustc::Rustc;
use crate::too_new::TooNewApi;

/// What to bundle, and for which compiler.
#[derive(Clone, Debug)]
pub struct Request {
    /// The `Cargo.toml` of the binary's package.
    pub manifest_path: PathBuf,
    /// The binary's name, if the package has several.
    pub bin: Option<String>,
    /// How the judge builds the file.
    pub compiler: Compiler,
    /// Whether to remove needless whitespace from the libraries. Nothing is renamed.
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
    /// The compiler that built it. This is Cargo's usual compiler if no other was requested, or if
    /// Cargo cannot build the judge's crates with the requested one.
    pub rustc: PathBuf,
    /// What the user should know about it, a line each.
    pub notes: Vec<String>,
    /// Where it uses parts of std that the judge's version of Rust lacks, a line each.
    pub too_new: Vec<String>,
    /// The packages of its libraries and the bytes that each takes, the largest first.
    pub shares: Vec<(String, usize)>,
    /// The minified source, whether or not that was requested.
    pub minified: String,
    /// The root manifest of the binary's Cargo workspace.
    pub root_manifest: PathBuf,
    executable: PathBuf,
    _folder: TempDir,
}

impl Bundle {
    /// The executable that was built from the source. It is deleted when the bundle is dropped.
    pub fn executable(&self) -> &Path {
        &self.executable
    }
}

/// Bundles a binary, and builds the result as the judge would.
pub fn bundle(request: &Request) -> Result<Bundle, Error> {
    bundle_with_progress(request, &|_| {})
}

/// Like [`bundle`], but says what it is busy with.
pub fn bundle_with_progress(request: &Request, on_stage: &dyn Fn(Stage)) -> Result<Bundle, Error> {
    let judge_editions = &request.compiler.editions;
    let outcome = bundle_for_editions(request, judge_editions, on_stage);
    // If a library does not build in the chosen edition, the bundle may build in the library's own.
    if let Err(Error::EditionClash { package, written, bundled, .. }) = &outcome {
        let other = Edition::E2018.max(*written);
        let judge_has_it = judge_editions.is_empty() || judge_editions.contains(&other);
        if judge_has_it && let Ok(mut bundle) = bundle_for_editions(request, &[other], on_stage) {
            bundle.notes.push(format!(
                "`{package}` does not build in edition {bundled}, so submit this as {other}"
            ));
            return Ok(bundle);
        }
    }
    outcome
}

/// Some large packages are not loaded at first. This starts again whenever one proves to be needed.
fn bundle_for_editions(
    request: &Request,
    editions: &[Edition],
    on_stage: &dyn Fn(Stage),
) -> Result<Bundle, Error> {
    let mut needed_lazy_packages = Vec::new();
    loop {
        match try_bundle(request, editions, &needed_lazy_packages, on_stage) {
            Err(Error::Refused { obstacle: Obstacle::Unread(package), .. }) => {
                needed_lazy_packages.push(package);
            }
            outcome => return outcome,
        }
    }
}

fn try_bundle(
    request: &Request,
    editions: &[Edition],
    needed_lazy_packages: &[String],
    on_stage: &dyn Fn(Stage),
) -> Result<Bundle, Error> {
    let compiler = &request.compiler;
    let mut project = Project::open(&request.manifest_path, request.bin.as_deref())?;
    let program = Program::load(&mut project, compiler, needed_lazy_packages, on_stage)?;
    let edition = choose_edition(program.crates[SOLUTION].edition, editions);
    let folder = TempDir::new().map_err(Error::file(env::temp_dir()))?;
    let mut rustc = Rustc::new(compiler, &project, folder.path())?;
    let mut notes = rustc.add_provided(&program.provided, &project)?;

    let linked = link::link(program.crates, edition);
    let mut prover = Prover {
        rustc: &rustc,
        edition,
        linked: &linked,
        size_limit: compiler.size_limit,
        on_stage,
        style: if request.minify { Style::Minified } else { Style::Plain },
        fixes: EditionFixes::default(),
        may_prune_by_use: true,
    };
    let checked = match &compiler.version {
        Some(version) => prove_for_version(&mut prover, version, &mut notes),
        None => prover.prove().map(|proof| CheckedProof { proof, too_new: Vec::new() }),
    };
    let CheckedProof { proof, too_new } =
        checked.map_err(|error| error.with_advice(&program.other_versions))?;
    notes.extend(program.other_versions);
    rustc.cache.remove_unused();
    notes.extend(proof.notes);
    let mut shares = proof.text.library_sizes;
    shares.sort_by_key(|&(_, bytes)| Reverse(bytes));
    Ok(Bundle {
        root_manifest: project.root().join("Cargo.toml"),
        name: project.binary,
        source: proof.text.source,
        minified: prover.print(&proof.libraries, Style::Minified).source,
        shares,
        edition,
        notes,
        too_new: too_new.into_iter().map(|api| api.message).collect(),
        executable: rustc.executable(),
        rustc: rustc.build_compiler,
        _folder: folder,
    })
}

/// The solution's own edition if the judge has it, or else the judge's newest. Never 2015.
fn choose_edition(solution_edition: Edition, judge_editions: &[Edition]) -> Edition {
    let own = solution_edition.max(Edition::E2018);
    match judge_editions.iter().max() {
        Some(&newest) if !judge_editions.contains(&own) => newest.max(Edition::E2018),
        _ => own,
    }
}

/// A bundle that builds locally, and what the judge's version of Rust lacks to build it.
struct CheckedProof {
    proof: Proof,
    too_new: Vec<TooNewApi>,
}

fn prove_for_version(
    prover: &mut Prover,
    version: &str,
    notes: &mut Vec<String>,
) -> Result<CheckedProof, Error> {
    loop {
        let proof = prover.prove()?;
        let Some(mut too_new) =
            TooNewApi::find_all(prover.rustc, &proof.text, prover.edition, version)?
        else {
            notes
                .push(format!("without clippy, what Rust {version} lacks could not be looked for"));
            return Ok(CheckedProof { proof, too_new: Vec::new() });
        };
        let found = too_new.len();
        too_new.retain(|api| !api.has_polyfill(prover.linked));
        let needs_polyfill = too_new.len() < found;
        if !needs_polyfill || !prover.may_prune_by_use {
            return Ok(CheckedProof { proof, too_new });
        }
        // The local compiler calls std's method and not the polyfill, so pruning by use has
        // removed the polyfill. Pruning by name keeps it for the judge.
        prover.may_prune_by_use = false;
    }
}
