//! A shape is a statement's input section in a few lines. From it alone, inputs are checked, made,
//! shrunk, and cut into their tests.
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

mod draft;
mod error;
mod expression;
mod grammar;
mod graph;
mod make;
mod parse;
mod read;
mod shrink;

pub use draft::{Sample, draft};
pub use error::{Error, Place};
pub use grammar::Shape;
pub use make::{Extent, Generator, Made, Scale};
pub use read::{Misfit, Tests};
