//! Decides whether the libraries go below or above the solution.
//!
//! They normally go below. But a `macro_rules!` is in scope in all the text below it, even in other
//! modules, so a macro of the solution could replace one that a library calls.

use std::collections::BTreeSet;

use crate::link::Library;
use crate::syntax::{Attribute, Item, ItemKind, Token, macro_calls, macro_definitions};

/// How many tokens of the `solution` come before the libraries.
pub fn library_position(libraries: &[Library], solution: &[Token]) -> usize {
    let solution_macros: BTreeSet<_> = Item::find_all(solution)
        .iter()
        .filter(|item| item.kind != ItemKind::Function)
        .flat_map(|item| macro_definitions(item.tokens))
        .map(|definition| definition.name)
        .collect();
    let has_clash = libraries
        .iter()
        .flat_map(|library| macro_calls(&library.module))
        .any(|call| call.preceded_by != "::" && solution_macros.contains(call.name));
    if has_clash {
        // The inner attributes and docs of a file must stay at its top.
        Attribute::inner(solution).map(|attribute| attribute.tokens.len()).sum()
    } else {
        solution.len()
    }
}
