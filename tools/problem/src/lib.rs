//! Reads a problem: its [`Settings`], its judge's [`Profile`], and its cases.

mod assurance;
mod cases;
pub mod checker;
mod end;
mod error;
pub mod helper;
mod judges;
mod limits;
mod settings;
mod text;

pub use assurance::{Assurance, PassCounts, tolerated_counts};
pub use cases::{Case, Cases, OUTPUT_EXTENSIONS, find_cases, natural_order};
pub use end::End;
pub use error::{Error, cannot};
pub use judge_compare::{Comparison, Layout};
pub use judges::profile::{PagePattern, Profile};
pub use judges::{Judges, host_of};
pub use limits::Limits;
pub use settings::{
    GeneratorArguments, KEYS, MEMORY_LIMITS_MB, NamedFiles, Objective, Protocol, Settings,
    TIME_LIMITS_MS, TesterArguments, ValueType,
};
pub use text::{Text, decode, read_text};
