//! Libraries follow the solution, unless its macros would then take the place of theirs.
//!
//! A `macro_rules!` is seen by all the text below it, even in other modules.

use std::collections::BTreeSet;

use crate::link::Library;
use crate::syntax::{Attribute, Item, ItemKind, Token, Tokens, is_macro_body, is_macro_input};

/// How many tokens of the `solution` come before the libraries.
pub fn place_of(libraries: &[Library], solution: &[Token]) -> usize {
    let items = Item::among(solution);
    let outside_functions = items.iter().filter(|item| item.kind != ItemKind::Function);
    let defined = outside_functions.flat_map(|item| macros_in(item.tokens)).collect();
    let clashes = libraries.iter().any(|library| calls_any(&library.module, &defined));
    if clashes { header_length(solution) } else { solution.len() }
}

fn macros_in(code: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    code.each_list(&mut |list| {
        let bodies = (0..list.len()).filter(|&at| is_macro_body(list, at));
        names.extend(bodies.map(|at| list.before(at, 1)));
    });
    names
}

/// Whether `code` calls one of the `macros` with no path.
fn calls_any(code: &[Token], macros: &BTreeSet<&str>) -> bool {
    (0..code.len()).any(|at| {
        let is_bare_call = is_macro_input(code, at) && code.before(at, 3) != "::";
        is_bare_call && macros.contains(code.before(at, 2)) || calls_any(&code[at].inner, macros)
    })
}

/// Nothing may precede the inner attributes and docs of a file.
fn header_length(file: &[Token]) -> usize {
    Attribute::inner(file).map(|attribute| attribute.tokens.len()).sum()
}
