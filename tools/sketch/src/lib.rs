//! Drawing helpers for explaining a search, in the terminal and as SVG.
//!
//! A problem's `examples/explain.rs` implements [`Picture`] and calls [`run`]. Text and tables are
//! written once, on a [`Canvas`], and appear in both formats. Only the figure is drawn twice.

mod canvas;
mod geometry;
pub mod inspect;
mod page;
mod picture;
mod style;
mod svg;
mod text;

pub use canvas::Canvas;
pub use geometry::{Curve, Point};
pub use picture::{Format, Picture, check_limit, run};
pub use style::{Color, Style};
pub use svg::Svg;
pub use text::{counted, letter};
