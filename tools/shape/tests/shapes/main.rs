//! Shapes, through the library's own surface.

mod drafting;
mod making;
mod reading;
