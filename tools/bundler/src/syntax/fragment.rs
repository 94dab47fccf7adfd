//! Finds how many tokens a metavariable such as `$x:expr` matches.
//!
//! The input is known to compile, so this only finds where a fragment ends and does not check it.

use super::item::Item;
use super::token::{Token, TokenKind, TokenSlice};

/// Operators that are one token to a macro, but several to our lexer. Longer ones come first.
const OPERATORS: &str = "<<= >>= ... ..= && || << >> <= >= == != += -= *= /= %= ^= &= |= <- ..";
/// Keywords that stand between or before the operands of an expression or a pattern.
const OPERATOR_KEYWORDS: &str =
    "as if else match let in for while return break move mut ref const dyn";

/// The length of the fragment that `input` starts with. `specifier` is `ty`, `expr` and so on.
pub fn length(specifier: &str, input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    match specifier {
        "vis" if !first.is("pub") => Some(0),
        "vis" if input.text_at(1) == "(" => Some(2),
        "vis" => Some(1),
        _ if first.kind == TokenKind::Close => None,
        "tt" => Some(token_tree_length(input)),
        "ident" if first.ident().is_some_and(|ident| ident != "_") => Some(1),
        "lifetime" if first.kind == TokenKind::Lifetime => Some(1),
        "block" if first.is("{") => Some(1),
        "ident" | "lifetime" | "block" => None,
        "literal" => literal_length(input),
        "item" => Some(Item::parse(input, 0)?.tokens.len()),
        "ty" | "path" => type_length(input),
        "pat" | "pat_param" => expression_length(input, &["=", "if", "in"]),
        _ => expression_length(input, &[]),
    }
}

fn literal_length(input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    if first.is("-") {
        return Some(1 + literal_length(&input[1..])?);
    }
    let is_literal = match first.kind {
        TokenKind::ExprFragment => literal_length(&first.inner) == Some(first.inner.len()),
        TokenKind::Literal => true,
        _ => first.is("true") || first.is("false"),
    };
    if is_literal { Some(1) } else { None }
}

fn token_tree_length(input: &[Token]) -> usize {
    if input[0].kind != TokenKind::Punct {
        return 1;
    }
    let starts_input = |operator: &&str| {
        (0..operator.len()).all(|at| {
            input.text_at(at) == &operator[at..=at] && (at == 0 || input[at].trivia.is_empty())
        })
    };
    OPERATORS.split(' ').find(starts_input).map_or(1, str::len)
}

/// The length of an expression, a statement, a pattern or the content of an attribute.
///
/// It ends at a separator, at one of the `terminators`, or between two operands in a row.
fn expression_length(input: &[Token], terminators: &[&str]) -> Option<usize> {
    let can_start = match input[0].kind {
        TokenKind::TypeFragment => false,
        TokenKind::Punct => "-!*&|<.#::".contains(&input[0].text),
        _ => true,
    };
    if !can_start {
        return None;
    }
    let mut at = 0;
    while let Some(token) = input.get(at)
        && token.kind != TokenKind::Close
    {
        let follows_operand = at > 0 && is_operand(&input[at - 1]);
        at += match token.text.as_str() {
            text if matches!(text, "," | ";" | "=>") || terminators.contains(&text) => break,
            _ if follows_operand && is_operand(token) => break,
            // Generic arguments and the parameters of a closure may contain commas.
            "<" if at == 0 || input[at - 1].is("::") => generics_length(&input[at..])?,
            "|" if at == 0 || input[at - 1].is("move") => {
                2 + input[at + 1..].iter().position(|token| token.is("|"))?
            }
            _ => 1,
        };
    }
    if at == 0 { None } else { Some(at) }
}

fn is_operand(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Ident | TokenKind::Literal | TokenKind::ExprFragment)
        && !OPERATOR_KEYWORDS.split(' ').any(|keyword| token.is(keyword))
}

fn type_length(input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    let end_of_type_at = |at: usize| Some(at + type_length(&input[at..])?);
    let mut at = match first.text.as_str() {
        "(" | "[" | "!" => return Some(1),
        "&" | "*" | "mut" | "const" | "unsafe" | "::" => return end_of_type_at(1),
        "for" => return end_of_type_at(1 + generics_length(&input[1..])?),
        "extern" => return end_of_type_at(2),
        "dyn" | "impl" => {
            let mut end = end_of_type_at(1)?;
            while input.text_at(end) == "+" {
                let is_lifetime = input[end + 1].kind == TokenKind::Lifetime;
                end = if is_lifetime { end + 2 } else { end_of_type_at(end + 1)? };
            }
            return Some(end);
        }
        "<" => generics_length(input)?,
        _ if first.kind == TokenKind::TypeFragment => return Some(1),
        _ if first.kind == TokenKind::Lifetime => return end_of_type_at(1),
        _ if first.kind == TokenKind::Ident => 1,
        _ => return None,
    };
    // The type is a path, and `at` is just after its first segment.
    loop {
        at += match input.text_at(at) {
            "<" => generics_length(&input[at..])?,
            "::" if input.text_at(at + 1) == "<" => 1,
            "::" | "!" => 2,
            "(" if matches!(input.text_before(at, 1), "fn" | "Fn" | "FnMut" | "FnOnce") => 1,
            "->" if input.text_before(at, 1) == "(" => return end_of_type_at(at + 1),
            _ => return Some(at),
        };
    }
}

/// The length up to and including the `>` that closes the first `<`.
fn generics_length(input: &[Token]) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in input.iter().enumerate() {
        depth += token.angle_depth_change();
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}
