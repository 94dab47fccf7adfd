//! Recognises the calls and definitions of macros.

use super::attribute::Attribute;
use super::token::{Token, TokenKind, TokenSlice};

/// The macros that every crate has, and that take ordinary expressions.
pub const STD_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "concat",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

/// `name!(input)`
pub struct MacroCall<'a> {
    pub name: &'a str,
    pub input: &'a [Token],
    /// The text of the token before the name: `::` after a path, and `$` for a metavariable.
    pub preceded_by: &'a str,
}

/// `macro_rules! name { rules }`
pub struct MacroDefinition<'a> {
    pub name: &'a str,
    pub rules: &'a [Token],
}

/// Whether `list[index]` is the group that holds the arguments of a macro call.
pub fn is_macro_input(list: &[Token], index: usize) -> bool {
    // After these keywords, `!(…)` is a negation.
    const KEYWORDS: [&str; 7] = ["if", "while", "match", "return", "break", "in", "mut"];
    list[index].kind == TokenKind::Group
        && list.text_before(index, 1) == "!"
        && index.checked_sub(2).is_some_and(|name| list[name].kind == TokenKind::Ident)
        && !KEYWORDS.contains(&list.text_before(index, 2))
}

/// Whether `list[index]` is the group that holds the rules of a `macro_rules!`.
pub fn is_macro_body(list: &[Token], index: usize) -> bool {
    if list[index].kind != TokenKind::Group {
        return false;
    }
    let name_length = if list.text_before(index, 2) == "$" { 2 } else { 1 };
    list.text_before(index, name_length + 2) == "macro_rules"
}

/// Whether the macro whose rules are in `list[body]` has `#[macro_export]`.
pub fn is_exported_macro(list: &[Token], body: usize) -> bool {
    let start = Attribute::range_before(list, body - 3).start;
    Attribute::outer(&list[start..]).any(|attribute| attribute.name() == "macro_export")
}

/// Every macro call in `code`, at any depth.
pub fn macro_calls(code: &[Token]) -> Vec<MacroCall<'_>> {
    let mut calls = Vec::new();
    for list in code.nested_lists() {
        for at in (0..list.len()).filter(|&at| is_macro_input(list, at)) {
            calls.push(MacroCall {
                name: list.text_before(at, 2),
                input: &list[at].inner,
                preceded_by: list.text_before(at, 3),
            });
        }
    }
    calls
}

/// Every `macro_rules!` in `code`, at any depth.
pub fn macro_definitions(code: &[Token]) -> Vec<MacroDefinition<'_>> {
    let mut definitions = Vec::new();
    for list in code.nested_lists() {
        for at in (0..list.len()).filter(|&at| is_macro_body(list, at)) {
            let name = list.text_before(at, 1);
            definitions.push(MacroDefinition { name, rules: &list[at].inner });
        }
    }
    definitions
}
