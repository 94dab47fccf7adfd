//! A problem's helper programs: its checker, interactor, tester, brute force, generator and validator.

mod add;
mod build;

pub use crate::role::Role;
pub use add::{Added, add};
pub use build::{build, build_any_solution};
