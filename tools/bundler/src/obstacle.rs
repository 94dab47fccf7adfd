//! The kinds of code that the bundler refuses, each with advice for the user.

/// Something that one source file cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A call of a procedural macro that could not be expanded.
    #[error(
        "cannot expand the procedural macro `{name}`: {reason}; write out the code that it \
         generates, or choose a judge that provides it"
    )]
    ProcMacro {
        /// The macro.
        name: String,
        /// What went wrong.
        reason: String,
    },
    /// Code that the build script of this package generates.
    #[error(
        "`{0}` uses the output of its build script (OUT_DIR), which cannot be bundled; save the \
         generated code as a source file"
    )]
    BuildOutput(String),
    /// An environment variable that is read at compile time.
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
    /// A large package that has not been loaded yet. The bundler loads it and starts again, so
    /// callers never see this.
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
        /// The code in the macro that its callers disagree on.
        part: String,
    },
}
