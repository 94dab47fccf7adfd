//! Records in each variable what the generator must know about the steps after it.
//!
//! With that, the generator can write an input from top to bottom, and seldom has to start again.
//! Nothing here changes which inputs a shape accepts.

mod bounds;
mod constraints;
mod outline;
mod preconditions;
mod usage;

pub use outline::Outlines;

use crate::ast::Shape;

pub fn analyse(shape: &mut Shape) {
    constraints::attach_constraints(&mut shape.body, &shape.lists);
    usage::record_usage(shape);
}
