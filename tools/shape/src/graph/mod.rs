//! Checks and builds graphs. A graph is a list of edges, and its vertices are numbered from 0.

mod build;
mod check;
mod dsu;
mod rules;
mod style;

pub use build::{BuiltGraph, Landmarks, build};
pub use check::find_violation;
pub use dsu::Dsu;
pub use rules::{Edge, GraphRules};
pub use style::{ExtraEdges, FirstEnd, GraphStyle, Labels, Listing, TreeKind};
