//! Parses the text of a shape.
//!
//! `lexer` splits each line into tokens. `statements` is the top of a recursive-descent parser, and
//! `expressions` is its bottom. Then the `analysis` module goes over the finished tree.

mod alphabet;
mod conditions;
mod domains;
mod end_markers;
mod expressions;
mod fields;
mod lexer;
mod rules;
mod scope;
mod statements;
mod token;

use crate::analysis;
use crate::ast::Shape;
use crate::error::Error;
use std::str::FromStr;

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut shape = statements::parse_shape(lexer::tokenize(text)?)?;
        end_markers::find_end_markers(&mut shape.body, true)?;
        analysis::analyse(&mut shape);
        Ok(shape)
    }
}
