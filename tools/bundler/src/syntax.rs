//! Rust source as a tree of tokens that keeps its comments, its layout and where it came from.
//!
//! A syntax tree would stop at every macro, and much of a contest library is inside macros.

mod fragment;
mod import;
mod item;
mod rules;
mod token;

pub use self::import::{Import, Leaf, STD_CRATES, Shape, path_at};
pub use self::item::{
    Attribute, Item, ItemKind, STD_MACROS, calls, is_exported, is_macro_body, is_macro_input,
    item_start,
};
pub use self::rules::{expand, templates};
pub use self::token::{
    File, Kind, Place, Serial, Token, Tokens, lex, number, quote, remove, replace, words_of,
};
