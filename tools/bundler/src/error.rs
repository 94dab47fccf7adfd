//! Why there is no bundle, and what to do about it.

use std::io;
use std::path::PathBuf;

use crate::edition::Edition;
use crate::obstacle::Obstacle;
use crate::syntax::Location;

/// Why there is no bundle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path is not the manifest of a package, or Cargo cannot read it.
    #[error("cannot use the manifest {}: {reason}", path.display())]
    Manifest {
        /// The path as requested.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The request does not single out one binary.
    #[error("{}", binary_advice(wanted.as_deref(), available))]
    Binary {
        /// The name as requested.
        wanted: Option<String>,
        /// The names of the binaries that exist.
        available: Vec<String>,
    },
    /// Cargo or rustc did not start.
    #[error("cannot run {}: {cause}; check that it is installed and on PATH", program.display())]
    Tool {
        /// The program.
        program: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A file could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// The program does not build even before it is bundled. Holds Cargo's messages.
    #[error("Cargo cannot build the program; fix this first:\n{0}")]
    Cargo(String),
    /// The program needs something that one source file cannot hold.
    #[error("{place}: {obstacle}{advice}")]
    Refused {
        /// The file and line that need it.
        place: String,
        /// What cannot be bundled.
        obstacle: Obstacle,
        /// Further lines, each with a line break before it.
        advice: String,
    },
    /// A crate does not build in the edition of the bundle.
    #[error(
        "`{package}` is written in edition {written} and does not work in edition {bundled}, \
         which the whole bundle must share; change the code so that it suits both:\n{messages}"
    )]
    EditionClash {
        /// The crate's package.
        package: String,
        /// The crate's own edition.
        written: Edition,
        /// The edition of the bundle.
        bundled: Edition,
        /// The compiler's errors, at the original files and lines.
        messages: String,
    },
    /// The judge's compiler rejects the bundle. Holds its errors, at the original files and lines.
    #[error("the bundle does not build with the judge's compiler and flags:\n{0}")]
    Build(String),
    /// The bundle does not build although the program does. Holds the compiler's errors.
    #[error(
        "your code is right, but the bundler could not make one file of it; to get round that, \
         write these places in another way:\n{0}"
    )]
    BundlerFault(String),
}

impl Error {
    /// Whether the request or the set-up is at fault, rather than the program being bundled.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Manifest { .. } | Self::Binary { .. } | Self::Tool { .. })
    }

    pub(crate) fn refusal(obstacle: Obstacle, location: Option<&Location>) -> Self {
        let dependency = match location {
            // Randomness is fixed in the solution, so advice about a dependency would mislead.
            Some(location) if obstacle != Obstacle::Randomness => {
                location.file.via_dependency.as_deref()
            }
            _ => None,
        };
        let place = location.map(Location::to_string).unwrap_or_default();
        Self::Refused { place, obstacle, advice: dependency_advice(dependency) }
    }

    /// Adds lines to a refusal.
    pub(crate) fn with_advice(mut self, lines: &[String]) -> Self {
        if let Self::Refused { advice, .. } = &mut self {
            advice.extend(lines.iter().map(|line| format!("\n{line}")));
        }
        self
    }

    /// A function for `map_err` that turns an I/O error on `path` into an [`Error::File`].
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}

fn dependency_advice(dependency: Option<&str>) -> String {
    let Some(name) = dependency else { return String::new() };
    format!(
        "\nIf you cannot change that code, try `default-features = false` for `{name}`, which \
         brings it in, or a judge that provides `{name}`."
    )
}

fn binary_advice(wanted: Option<&str>, available: &[String]) -> String {
    let names = available.join(", ");
    match wanted {
        _ if available.is_empty() => "the package has no binary; add src/main.rs".to_owned(),
        Some(name) => format!("there is no binary named `{name}`; choose one of: {names}"),
        None => format!("there are several binaries; choose one with --bin: {names}"),
    }
}
