//! Macros that write `mod name;`. The file depends on the call, so such calls are written out.

use std::collections::BTreeMap;

use crate::syntax::{Kind, Token, Tokens, calls, expand, is_macro_body, is_macro_input};

/// The rules of each such macro of a crate, by its name.
#[derive(Default)]
pub struct Declarers(BTreeMap<String, Vec<Token>>);

impl Declarers {
    pub fn among(tree: &[Token]) -> Self {
        let (mut macros, mut found) = (Vec::new(), BTreeMap::new());
        tree.each_list(&mut |list| {
            let bodies = (0..list.len()).filter(|&at| is_macro_body(list, at));
            macros.extend(bodies.map(|at| (list.before(at, 1), &list[at].inner)));
        });
        // One may leave it to another.
        while let Some(index) = macros.iter().position(|(_, rules)| {
            let mut declares = calls(rules).iter().any(|(name, _)| found.contains_key(*name));
            rules.each_list(&mut |list| {
                declares |= (0..list.len()).any(|at| ends_file_module(list, at));
            });
            declares
        }) {
            let (name, rules) = macros.swap_remove(index);
            found.insert(name.to_owned(), rules.clone());
        }
        Self(found)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// If `list[input]` is the input of one of them: where the call starts, and what it writes.
    pub fn expand(&self, list: &[Token], input: usize) -> Option<(usize, Vec<Token>)> {
        let rules = self.0.get(list.before(input, 2)).filter(|_| is_macro_input(list, input))?;
        let mut items = expand(rules, &list[input].inner)?;
        unrefuse(&mut items);
        let mut start = input - 2;
        while list.before(start, 1) == "::" {
            start = start.checked_sub(2)?;
        }
        Some((start, items))
    }
}

/// Whether `list[at]` is the `;` of `mod name;` or `mod $name;`.
pub fn ends_file_module(list: &[Token], at: usize) -> bool {
    let keyword = 2 + usize::from(list.before(at, 2) == "$");
    list[at].is(";") && list.before(at, keyword) == "mod" && list.before(at, keyword + 1) != "$"
}

/// In the macro itself, each `mod name;` has been refused.
fn unrefuse(tokens: &mut [Token]) {
    for token in tokens {
        if token.is(";") {
            token.kind = Kind::Punct;
        }
        unrefuse(&mut token.inner);
    }
}
