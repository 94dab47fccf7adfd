//! Keeps a macro's own variables apart from its caller's.
//!
//! A variable with a "mixed site" span is hidden from the caller's code, even if both use one name.
//! The dispatcher gives every name with such a span a suffix. Here that is taken off again, except
//! from variables. If we take something else for a variable, the bundle does not build, so a wrong
//! guess is never silent.

use std::collections::HashSet;

use crate::syntax::{Token, TokenSlice};

pub const SUFFIX: &str = "_of_macro";

const NOT_VARIABLES: &str = "_ as async await break const continue crate dyn else enum extern false fn \
    for if impl in let loop match mod move mut pub ref return self static struct super trait true type \
    unsafe use where while bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

pub fn restore_names(output: &mut [Token]) {
    let callers_names: HashSet<_> = output.idents().into_iter().collect();
    let mut variables = HashSet::new();
    for list in output.nested_lists() {
        for (at, token) in list.iter().enumerate() {
            let Some(name) = token.ident().and_then(|name| name.strip_suffix(SUFFIX)) else {
                continue;
            };
            let previous = list.text_before(at, 1).trim_end_matches(SUFFIX);
            let is_declared = matches!(previous, "let" | "mut" | "for");
            let may_clash =
                callers_names.contains(name) && !matches!(list.text_at(at + 1), "(" | "!");
            let can_be_variable = !name.starts_with(char::is_uppercase)
                && !NOT_VARIABLES.split_whitespace().any(|word| word == name)
                && !is_member_or_in_path(list, at);
            if can_be_variable && (is_declared || may_clash) {
                variables.insert(token.text.clone());
            }
        }
    }
    remove_suffixes(output, &variables);
}

fn remove_suffixes(list: &mut [Token], variables: &HashSet<String>) {
    for at in 0..list.len() {
        let is_variable = variables.contains(&list[at].text) && !is_member_or_in_path(list, at);
        if !is_variable && let Some(name) = list[at].text.strip_suffix(SUFFIX) {
            let length = name.len();
            list[at].text.truncate(length);
        }
        remove_suffixes(&mut list[at].inner, variables);
    }
}

fn is_member_or_in_path(list: &[Token], at: usize) -> bool {
    let is_range_end = list.text_before(at, 2) == ".";
    list.text_before(at, 1) == "." && !is_range_end
        || list.text_before(at, 1) == "::"
        || list.text_at(at + 1) == "::"
}
