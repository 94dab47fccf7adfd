//! Generates valid inputs: random ones, and those that a recipe describes.
//!
//! The work has two sides. A `Chooser` proposes values, and need not know the shape's conditions.
//! The `Builder` follows the shape, and has `fields` move each proposal to a nearby valid value.
//! Conditions are built in by three mechanisms:
//!
//! - A condition on single numbers narrows each number as it is chosen: see `solver`.
//! - `distinct` skips the values that are taken: see `distinct`.
//! - Any other condition on a list edits that list, and its block is built again: see `mend`.
//!
//! When the builder gets stuck all the same, it retries the row, and in the end the whole input.

mod all_inputs;
mod builder;
mod chooser;
mod distinct;
mod failure;
mod fields;
mod generator;
mod list;
mod mend;
mod nearest;
mod output;
mod pair_graph;
mod proposer;
mod random;
mod recipe_chooser;
mod sizing;
mod solver;
mod summary;
mod worst_cases;

pub use generator::{Generator, Made, NumberField};
pub use random::{Extent, Scale};
pub use sizing::Size;
