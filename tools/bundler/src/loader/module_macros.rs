//! Macros whose expansion contains `mod name;`.
//!
//! Which file that names depends on the call, so the loader replaces each call with its expansion.

use std::collections::BTreeMap;

use crate::syntax::{
    Token, TokenKind, TokenSlice, expand_macro, is_macro_input, macro_calls, macro_definitions,
};

/// The macros of one crate that declare a module in another file.
#[derive(Default)]
pub struct ModuleMacros {
    rules_by_name: BTreeMap<String, Vec<Token>>,
}

pub struct Expansion {
    /// The index of the first token of the call's path.
    pub call_start: usize,
    pub tokens: Vec<Token>,
}

impl ModuleMacros {
    pub fn find(tree: &[Token]) -> Self {
        let mut found = Self::default();
        let mut others = macro_definitions(tree);
        // A macro that calls one of these also declares a module, so each find can lead to another.
        while let Some(index) = others.iter().position(|other| found.declares_module(other.rules)) {
            let definition = others.swap_remove(index);
            found.rules_by_name.insert(definition.name.to_owned(), definition.rules.to_vec());
        }
        found
    }

    fn declares_module(&self, rules: &[Token]) -> bool {
        let has_declaration = |list: &[Token]| (0..list.len()).any(|at| ends_file_module(list, at));
        macro_calls(rules).iter().any(|call| self.rules_by_name.contains_key(call.name))
            || rules.nested_lists().into_iter().any(has_declaration)
    }

    pub fn count(&self) -> usize {
        self.rules_by_name.len()
    }

    /// Expands the call whose input is `list[input]`, if it calls one of these macros.
    pub fn expand(&self, list: &[Token], input: usize) -> Option<Expansion> {
        if !is_macro_input(list, input) {
            return None;
        }
        let rules = self.rules_by_name.get(list.text_before(input, 2))?;
        let mut tokens = expand_macro(rules, &list[input].inner)?;
        clear_module_refusals(&mut tokens);
        let mut call_start = input - 2;
        while list.text_before(call_start, 1) == "::" {
            call_start = call_start.checked_sub(2)?;
        }
        Some(Expansion { call_start, tokens })
    }
}

/// Whether `list[at]` is the `;` of `mod name;` or `mod $name;`.
pub fn ends_file_module(list: &[Token], at: usize) -> bool {
    let keyword_distance = if list.text_before(at, 2) == "$" { 3 } else { 2 };
    list[at].is(";")
        && list.text_before(at, keyword_distance) == "mod"
        && list.text_before(at, keyword_distance + 1) != "$"
}

/// The loader has refused the `;` of each `mod name;` in the macro's body. In an expansion the
/// file can be found, so the copies of those tokens are accepted again.
fn clear_module_refusals(tokens: &mut [Token]) {
    for token in tokens {
        if token.is(";") {
            token.kind = TokenKind::Punct;
        }
        clear_module_refusals(&mut token.inner);
    }
}
