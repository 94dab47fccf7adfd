//! Strips a library of what only its authors and readers need: docs, lints and crate settings.

use crate::syntax::{Attribute, Kind, Token, Tokens, is_macro_body, is_macro_input, remove};

const NEEDLESS: &str = "doc warn deny forbid must_use deprecated rustfmt clippy \
                        no_std crate_name crate_type recursion_limit type_length_limit";
/// Starts of the names of lints that only warn. Any other may have to stay allowed.
const WARNINGS: &str = "clippy rustdoc unused dead_code non_ deprecated missing_ unknown_lints";

pub fn trim(tokens: &mut Vec<Token>, keeps_input_docs: bool) {
    for at in (0..tokens.len()).rev() {
        if let Some(attribute) = Attribute::parse(&tokens[at..]).filter(is_needless) {
            let length = attribute.tokens.len();
            remove(tokens, at..at + length);
        } else if is_macro_body(tokens, at) {
            // The patterns of the rules stay as they are.
            let rules = &mut tokens[at].inner;
            for at in 0..rules.len() {
                if rules.before(at, 1) == "=>" {
                    trim(&mut rules[at].inner, keeps_input_docs);
                }
            }
        } else if !is_macro_input(tokens, at) {
            trim(&mut tokens[at].inner, keeps_input_docs);
        } else if !keeps_input_docs {
            remove_docs(&mut tokens[at].inner);
        }
    }
}

fn remove_docs(tokens: &mut Vec<Token>) {
    for at in (0..tokens.len()).rev() {
        if tokens[at].kind == Kind::Doc {
            remove(tokens, at..at + 1);
        } else {
            remove_docs(&mut tokens[at].inner);
        }
    }
}

fn is_needless(attribute: &Attribute) -> bool {
    // A repetition in a macro cannot do without its variables.
    let mut has_variable = false;
    attribute.content.each_list(&mut |list| has_variable |= list.iter().any(|token| token.is("$")));
    let arguments = attribute.arguments();
    let only_warns = |lint: &str| WARNINGS.split(' ').any(|start| lint.starts_with(start));
    !has_variable
        && match attribute.name() {
            "allow" | "expect" => {
                arguments.entries().iter().all(|at| only_warns(arguments.text(at.start)))
            }
            "cfg_attr" => {
                arguments.entries().into_iter().skip(1).all(|entry| {
                    is_needless(&Attribute { content: &arguments[entry], ..*attribute })
                })
            }
            name => NEEDLESS.split(' ').any(|needless| needless == name),
        }
}
