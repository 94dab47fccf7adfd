//! Strips a library of what only its authors and readers need: docs, lints and crate settings.

use crate::syntax::{
    Attribute, Token, TokenKind, TokenSlice, is_macro_body, is_macro_input, remove,
};

const NEEDLESS_ATTRIBUTES: &str = "doc warn deny forbid must_use deprecated rustfmt clippy \
    no_std crate_name crate_type recursion_limit type_length_limit";
/// Lints whose names start like this only warn. Any other lint may have to stay allowed.
const WARNING_PREFIXES: &str =
    "clippy rustdoc unused dead_code non_ deprecated missing_ unknown_lints";

/// If `macro_reads_docs` is set, doc comments stay in the input of every macro call.
pub fn trim(tokens: &mut Vec<Token>, macro_reads_docs: bool) {
    for at in (0..tokens.len()).rev() {
        if let Some(attribute) = Attribute::parse(&tokens[at..])
            && is_needless(&attribute)
        {
            let length = attribute.tokens.len();
            remove(tokens, at..at + length);
        } else if is_macro_body(tokens, at) {
            trim_transcribers(&mut tokens[at].inner, macro_reads_docs);
        } else if !is_macro_input(tokens, at) {
            trim(&mut tokens[at].inner, macro_reads_docs);
        } else if !macro_reads_docs {
            remove_docs(&mut tokens[at].inner);
        }
    }
}

/// The matchers are left alone, so that the macro accepts the same input.
fn trim_transcribers(rules: &mut [Token], macro_reads_docs: bool) {
    for at in 0..rules.len() {
        if rules.text_before(at, 1) == "=>" {
            trim(&mut rules[at].inner, macro_reads_docs);
        }
    }
}

fn remove_docs(tokens: &mut Vec<Token>) {
    for at in (0..tokens.len()).rev() {
        if tokens[at].kind == TokenKind::DocComment {
            remove(tokens, at..at + 1);
        } else {
            remove_docs(&mut tokens[at].inner);
        }
    }
}

fn is_needless(attribute: &Attribute) -> bool {
    // A repetition in a macro does not compile if its only metavariable is removed.
    if attribute.content.any_nested(|token| token.is("$")) {
        return false;
    }
    let arguments = attribute.arguments();
    let mut ranges = arguments.comma_separated().into_iter();
    match attribute.name() {
        "allow" | "expect" => ranges.all(|lint| only_warns(arguments.text_at(lint.start))),
        "cfg_attr" => ranges
            .skip(1)
            .all(|range| is_needless(&Attribute { content: &arguments[range], ..*attribute })),
        name => NEEDLESS_ATTRIBUTES.split(' ').any(|needless| needless == name),
    }
}

fn only_warns(lint: &str) -> bool {
    WARNING_PREFIXES.split(' ').any(|prefix| lint.starts_with(prefix))
}
