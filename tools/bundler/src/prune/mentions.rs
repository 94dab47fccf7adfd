//! The names that a piece of code uses, each sorted by what it can mean there.

use std::collections::{HashMap, HashSet};
use std::ptr;

use super::index::Index;
use super::needs::Fact;
use crate::syntax::{Kind, STD_MACROS, Token, Tokens, is_macro_input};

pub const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// Runs of tokens, each as the address of its first token and its length.
pub type Ranges = HashMap<*const Token, usize>;

pub struct Scanner<'a, 'b> {
    pub index: &'b Index<'a>,
    /// Parts that stay or go by themselves.
    pub skipped: &'b Ranges,
}

impl<'a> Scanner<'a, '_> {
    pub fn scan(&self, tokens: &'a [Token], facts: &mut HashSet<Fact<'a>>) {
        self.list(tokens, true, facts);
    }

    fn list(&self, list: &'a [Token], is_top: bool, facts: &mut HashSet<Fact<'a>>) {
        let mut at = 0;
        while let Some(token) = list.get(at) {
            if let Some(length) = self.skipped.get(&ptr::from_ref(token)).filter(|_| !is_top) {
                at += length;
                continue;
            }
            if let Some(name) = token.word() {
                self.word(list, at, name, is_top, facts);
            } else if token.kind == Kind::Literal {
                facts.extend(format_arguments(&token.text).map(Fact::Name));
            } else if is_macro_input(list, at) && !self.is_std_macro(list.before(at, 2)) {
                // The macro may put any of its input in any position.
                for word in token.inner.words() {
                    facts.extend([Fact::Name(word), Fact::Member(word), Fact::Macro(word)]);
                }
            }
            self.list(&token.inner, false, facts);
            at += 1;
        }
    }

    fn word(
        &self,
        list: &[Token],
        at: usize,
        name: &'a str,
        is_top: bool,
        facts: &mut HashSet<Fact<'a>>,
    ) {
        let next = list.text(at + 1);
        match list.before(at, 1) {
            "$" | "mod" => {}
            "fn" => facts.extend((!is_top).then_some(Fact::OfTrait(name))),
            "." if list.before(at, 2) != "." => match next {
                "(" if list[at + 1].inner.text(0) != "$" => {
                    let has_arguments = !list[at + 1].body().is_empty();
                    facts.insert(Fact::Call { name, has_arguments });
                }
                "(" | "::" | "$" => _ = facts.insert(Fact::Member(name)),
                _field => {}
            },
            _ if next == "!" && list.text(at + 2) != "=" => {
                facts.insert(Fact::Macro(name));
                facts.extend(name.starts_with("write").then_some(Fact::Member("write_fmt")));
            }
            previous => {
                // In `pair.0. len()`, the last dot is part of a literal.
                if previous.ends_with('.') && previous != "." {
                    facts.insert(Fact::Member(name));
                }
                let leads = next == "::" && list.text(at + 2) != "<" && self.is_module(name);
                facts.insert(if leads { Fact::Module(name) } else { Fact::Name(name) });
                if previous == "::" {
                    facts.extend(self.member(list, at, name));
                }
            }
        }
    }

    /// What `owner::name`, which ends at `at`, says about members.
    fn member(&self, list: &[Token], at: usize, name: &'a str) -> Option<Fact<'a>> {
        let (index, owner) = (self.index, list.before(at, 2));
        let is_parameter = owner.len() == 1 && owner.starts_with(char::is_uppercase);
        let is_outside = is_parameter || is_primitive(owner) || index.foreign.contains(owner);
        // Whatever they are called, `$owner` and `Self::Owner` can be any type.
        let is_open = match list.before(at, 3) {
            "::" => !self.is_module(list.before(at, 4)) && !self.is_module(owner),
            other => other == "$",
        };
        if !is_open && self.is_module(owner) {
            None
        } else if !is_open && is_outside && !index.may_be_own_type(owner) {
            Some(Fact::OfTrait(name))
        } else {
            Some(Fact::Member(name))
        }
    }

    fn is_module(&self, name: &str) -> bool {
        let index = self.index;
        let is_std = index.foreign.contains(name) && name.starts_with(char::is_lowercase);
        (is_std || index.modules.contains(name))
            && !is_primitive(name)
            && !index.may_be_own_type(name)
    }

    fn is_std_macro(&self, name: &str) -> bool {
        STD_MACROS.contains(&name) && !self.index.macros.contains_key(name)
    }
}

fn is_primitive(name: &str) -> bool {
    INTEGERS.contains(&name) || matches!(name, "f32" | "f64" | "bool" | "char" | "str")
}

/// The words of a literal that a format string could capture, as in `{LIMIT:WIDTH$}`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
}
