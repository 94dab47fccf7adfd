//! Runs Cargo, and makes sure that what it builds comes from the sources as they are now.
//!
//! [`Sources`] is the one rule for whether code has changed: for a build, for a helper program,
//! and for a verdict that `list` shows. A [`Builder`] holds Cargo to that rule.

mod builder;
mod error;
mod lock;
mod messages;
mod sources;

pub use builder::{Builder, cargo_program, rustc_program};
pub use error::Error;
pub use lock::BuildLock;
pub use messages::{Messages, is_local};
pub use sources::{Fingerprint, Sources, read_dep_info};
