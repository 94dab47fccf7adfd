//! Removes the code that `cfg` attributes disable.

use super::options::{CfgOptions, CfgValue};
use super::simplify::{simplify_cfgs, simplify_macro_input};
use crate::syntax::{
    Attribute, Item, Token, TokenKind, TokenSlice, is_exported_macro, is_macro_body,
    is_macro_input, quote, remove, replace,
};

/// Removes disabled code, and the attributes whose predicates are decided.
///
/// Exported macros are skipped, because their predicates are evaluated in the calling crate.
pub fn strip_disabled_code(options: &CfgOptions, tokens: &mut Vec<Token>) {
    let mut at = 0;
    while at < tokens.len() {
        if let Some(edit_start) = apply_attribute(options, tokens, at) {
            at = edit_start;
            continue;
        }
        if is_macro_body(tokens, at) {
            if !is_exported_macro(tokens, at) {
                simplify_cfgs(options, &mut tokens[at].inner);
            }
        } else if is_macro_input(tokens, at) {
            simplify_macro_input(options, tokens, at);
        } else {
            strip_disabled_code(options, &mut tokens[at].inner);
        }
        at += 1;
    }
}

/// Applies the attribute at `at`, if it is a conditional one. If that removes or replaces tokens
/// of this list, returns the index from which the list must be read again.
fn apply_attribute(options: &CfgOptions, tokens: &mut Vec<Token>, at: usize) -> Option<usize> {
    let attribute = Attribute::parse(&tokens[at..])?;
    let range = at..at + attribute.tokens.len();
    let brackets = range.end - 1;
    let arguments = attribute.arguments();
    let value = match attribute.name() {
        "test" | "bench" => CfgValue::False,
        "cfg" | "cfg_attr" => match arguments.comma_separated().into_iter().next() {
            Some(predicate) => options.evaluate(&arguments[predicate]),
            None => CfgValue::UpToJudge,
        },
        _ => return None,
    };
    match (attribute.name(), value) {
        (_, CfgValue::UpToJudge) => {
            simplify_cfgs(options, &mut tokens[brackets].inner);
            return None;
        }
        ("cfg_attr", CfgValue::True) => {
            let attributes = expand_cfg_attr(&attribute);
            replace(tokens, range, attributes);
        }
        ("cfg_attr", CfgValue::False) | (_, CfgValue::True) => remove(tokens, range),
        (_, CfgValue::False) if attribute.is_inner => {
            tokens.drain(..tokens.len() - 1);
        }
        (_, CfgValue::False) => {
            let start = Attribute::range_before(tokens, at).start;
            let Some(end) = end_of_attributed_code(tokens, start) else {
                // The code stays, under `cfg(any())`.
                simplify_cfgs(options, &mut tokens[brackets].inner);
                return None;
            };
            remove(tokens, start..end);
            return Some(start);
        }
    }
    Some(at)
}

/// Turns `#[cfg_attr(predicate, a, b)]` into `#[a] #[b]`.
fn expand_cfg_attr(cfg_attr: &Attribute) -> Vec<Token> {
    let arguments = cfg_attr.arguments();
    let mut attributes = Vec::new();
    for argument in arguments.comma_separated().into_iter().skip(1) {
        attributes.extend(quote(if cfg_attr.is_inner { " #![]" } else { " #[]" }));
        let brackets = attributes.len() - 1;
        let content = &mut attributes[brackets].inner;
        content.splice(..0, arguments[argument].iter().cloned());
        content[0].trivia.clear();
    }
    attributes
}

/// The end of the item, statement, field, argument or match arm whose attributes begin at `start`.
/// `None` if only a full parser could tell.
fn end_of_attributed_code(tokens: &[Token], start: usize) -> Option<usize> {
    if let Some(item) = Item::parse(tokens, start) {
        let end = item.range().end;
        return Some(if tokens.text_at(end) == "," { end + 1 } else { end });
    }
    let first = start + Attribute::outer_length(&tokens[start..]);
    let is_let = tokens.text_at(first) == "let";
    let is_block =
        matches!(tokens.text_at(first), "{" | "if" | "for" | "while" | "loop" | "unsafe");
    let mut comma_is_ambiguous = false;
    for (at, token) in tokens.iter().enumerate().skip(first) {
        let next = tokens.text_at(at + 1);
        match token.text.as_str() {
            _ if token.kind == TokenKind::Close => return Some(at),
            ";" => return Some(at + 1),
            _ if is_let => {}
            // A later comma may separate generic arguments or the parameters of a closure.
            "<" | "|" => comma_is_ambiguous = true,
            "," => return if comma_is_ambiguous { None } else { Some(at + 1) },
            "{" if matches!(next, "," | ";" | "=>" | "=" | "in" | "else") => {}
            "{" if tokens[at + 1].kind == TokenKind::Close => {}
            "{" => {
                // If an operator or another block follows, these braces may not be the end.
                let next_is_new_code =
                    next == "#" || (next != "as" && tokens[at + 1].kind == TokenKind::Ident);
                let is_body = is_block || tokens.text_before(at, 1) == "=>";
                return if is_body && next_is_new_code { Some(at + 1) } else { None };
            }
            _ => {}
        }
    }
    None
}
