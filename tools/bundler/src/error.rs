//! Why there is no bundle, and what to do about it.

use std::io;
use std::path::PathBuf;

use crate::edition::Edition;
use crate::syntax::Place;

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
        /// The binaries that there are.
        available: Vec<String>,
    },
    /// Cargo or rustc did not start.
    #[error("cannot run {}: {cause}; check that it is installed and on PATH", program.display())]
    Tool {
        /// The program.
        program: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The program does not build even before it is bundled. Holds Cargo's messages.
    #[error("Cargo cannot build the program; fix this first:\n{0}")]
    Cargo(String),
    /// The program needs something that one source file cannot hold.
    #[error("{place}: {obstacle}{}", dependency.as_deref().map(dependency_advice).unwrap_or_default())]
    Refused {
        /// The file and line that need it.
        place: String,
        /// What it is.
        obstacle: Obstacle,
        /// If the code is not the user's, the dependency of theirs that brings it in.
        dependency: Option<String>,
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
}

impl Error {
    /// Whether the request or the set-up is at fault, rather than the program being bundled.
    pub fn is_usage(&self) -> bool {
        matches!(self, Self::Manifest { .. } | Self::Binary { .. } | Self::Tool { .. })
    }

    pub(crate) fn refusal(obstacle: Obstacle, place: Option<&Place>) -> Self {
        // The way out of that one is in the solution, whatever crate asks.
        let is_advised = obstacle == Obstacle::Randomness;
        let dependency = place.and_then(|at| at.file.comes_with.clone()).filter(|_| !is_advised);
        Self::Refused {
            place: place.map(Place::to_string).unwrap_or_default(),
            obstacle,
            dependency,
        }
    }

    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}

/// Something that one source file cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A crate of procedural macros.
    #[error(
        "`{0}` is a procedural macro crate, which cannot be bundled; write out the code that it \
         generates, or choose a judge that provides it"
    )]
    ProcMacro(String),
    /// Code that the build script of this package generates.
    #[error(
        "`{0}` uses the output of its build script (OUT_DIR), which cannot be bundled; save the \
         generated code as a source file"
    )]
    BuildOutput(String),
    /// A variable of the environment, read at compile time.
    #[error("the judge will not have the variable `{0}` at compile time; write its value instead")]
    Variable(String),
    /// A dependency that only other platforms use.
    #[error(
        "`{0}` is a dependency for another platform only, so Cargo has not resolved it here; \
         move it to [dependencies]"
    )]
    OtherPlatform(String),
    /// A module or included file that cannot be read.
    #[error("cannot bundle {0}; create or repair the file, or remove the code that names it")]
    Unreadable(String),
    /// The system's source of randomness.
    #[error(
        "`getrandom`, which asks the system for randomness, cannot be bundled; in place of \
         `thread_rng()`, `rng()` or `from_entropy()`, seed a generator yourself, as in \
         `SmallRng::seed_from_u64(RandomState::new().hash_one(0))`"
    )]
    Randomness,
    /// A package that is not read until it proves to be needed. The bundler then starts again.
    #[doc(hidden)]
    #[error("`{0}` has not been read")]
    Unread(String),
    /// `#![feature(…)]`.
    #[error("`#![feature]` needs a nightly compiler, and judges have stable ones; remove it")]
    Unstable,
    /// A file, module or feature whose name only macro expansion would tell.
    #[error("the name in this `{0}` is computed by a macro; write it out in full")]
    Computed(String),
    /// An exported macro that expands differently in two of the crates that call it.
    #[error(
        "{part} in `{name}!` means different things where that is called, and a bundle has one \
         copy of it; in the macro, write paths from `$crate` or `::std`, and leave `cfg` outside"
    )]
    CallerDependent {
        /// The macro.
        name: String,
        /// What its callers disagree on.
        part: String,
    },
}

fn dependency_advice(name: &str) -> String {
    format!(
        "\nIf you cannot change that code, try `default-features = false` for `{name}`, which brings \
         it in, or a judge that provides `{name}`."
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
