//! A recipe describes an input without its size, as in "a star, and every query at its centre".
//!
//! Real bugs and real worst cases come from combinations. So a shape is cut into `parts`, and a
//! recipe gives each part a pattern of its own. Numbers, letters and the branches of an `either` all
//! use one kind of pattern: a `palette` says which values occur, and a `progression` in which order.
//!
//! The [`Cookbook`] invents and varies recipes. `generate` turns one into an input.

mod amount;
mod cookbook;
mod describe;
mod edge_cases;
mod graph_trap;
mod invent;
mod magnitudes;
mod palette;
mod parts;
mod pattern;
mod point;
mod progression;

pub use amount::Amount;
pub use cookbook::Cookbook;
pub use palette::Palette;
pub use parts::{Part, PartId, PartKind, Parts, Role, has_rows_that_share_a_sum};
pub use pattern::{Count, Pattern, Recipe, Values};
pub use point::{Base, Context, History, Point};
pub use progression::{Dice, Progression};
