//! A shape describes the input of a problem in a few lines. From the shape alone, this crate checks
//! inputs, generates them, shrinks them, and splits them into their tests.
//!
//! ```
//! use shape::{Extent, Generator, Scale, Shape};
//!
//! let shape: Shape = "n in 1..=2e5\na[n] in -1e9..=1e9".parse()?;
//! assert!(shape.check(b"2\n5 -7\n").is_ok());
//!
//! let generator = Generator::new(&shape)?;
//! let input = generator.random(1, Scale { size: 50, reach: 1000, extent: Extent::Full })?.text;
//! let has_a_negative = |input: &str| Some(input.contains('-'));
//! assert_eq!(generator.shrink(&input, has_a_negative), "1\n-1\n");
//! # Ok::<(), shape::Error>(())
//! ```
//!
//! The language is described in `docs/shapes.md`. To read the code, start with `ast`, which defines
//! a parsed shape. Each of these modules then does one job:
//!
//! | Module | From | To |
//! |---|---|---|
//! | `parse` | The text of a shape | A [`Shape`] |
//! | `analysis` | That shape | What the generator must know of each variable's future |
//! | `read` | An input | Its values as a tree of nodes, or a [`Misfit`] |
//! | `recipe` | A shape | Descriptions of inputs, with a pattern for each part |
//! | `generate` | A seed, a recipe, or nodes that were edited | A valid input |
//! | `shrink` | An input that fails | A smaller input that still fails |
//! | `mutate` | An input | A valid input that is nearly the same |
//! | `extremes` | Inputs | How close their values came to the bounds |
//! | `draft` | Sample inputs | The text of a shape |

mod analysis;
mod ast;
mod brackets;
mod collection;
mod domain;
mod draft;
mod error;
mod expression;
mod extremes;
mod for_all;
mod generate;
mod graph;
mod mutate;
mod node;
mod number;
mod parse;
mod pick;
mod position;
mod range;
mod read;
mod recipe;
mod regex;
mod shrink;
mod variables;

pub use ast::Shape;
pub use draft::{Sample, draft};
pub use error::{Error, Place};
pub use extremes::{Extremes, Reach};
pub use generate::{Extent, Generator, Made, NumberField, Scale, Size};
pub use read::{Misfit, Tests};
pub use recipe::{Cookbook, Recipe};
