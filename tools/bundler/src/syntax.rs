//! Rust source as a tree of tokens that keeps its comments, its layout and where it came from.
//!
//! A syntax tree would stop at every macro, and much of a contest library is inside macros.
//!
//! A *list* is a slice of sibling tokens: the top level of a file, or the inside of a pair of
//! brackets. Most functions here take a list and an index, so that they can look at the neighbours.

mod attribute;
mod edit;
mod fragment;
mod item;
mod lexer;
mod macro_rules;
mod macros;
mod token;
mod use_tree;

pub use self::attribute::Attribute;
pub use self::edit::{insert_before_close, remove, replace};
pub use self::item::{Item, ItemKind, item_start};
pub use self::lexer::{lex, lex_in_place_of, quote, words_in_text};
pub use self::macro_rules::{expand_macro, transcribers};
pub use self::macros::{
    MacroDefinition, STD_MACROS, is_exported_macro, is_macro_body, is_macro_input, macro_calls,
    macro_definitions,
};
pub use self::token::{Location, SourceFile, Token, TokenId, TokenKind, TokenSlice, assign_ids};
pub use self::use_tree::{Import, STD_CRATES, UseTree, UseTreeKind, path_at};
