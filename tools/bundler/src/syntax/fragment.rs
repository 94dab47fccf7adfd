//! How many tokens a macro's variable takes.
//!
//! The input is known to compile, so this finds where a fragment ends and does not check it.

use super::item::Item;
use super::token::{Kind, Token, Tokens};

/// Operators that are one token to a macro, and several here.
const OPERATORS: &str = "<<= >>= ... ..= && || << >> <= >= == != += -= *= /= %= ^= &= |= <- ..";
/// Words that stand between or before the operands of an expression or a pattern.
const JOINERS: &str = "as if else match let in for while return break move mut ref const dyn";

/// The length of the fragment of this `kind`, such as `ty`, that `input` starts with.
pub fn length(kind: &str, input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    let one_if = |fits: bool| fits.then_some(1);
    match kind {
        "vis" if first.is("pub") => Some(1 + usize::from(input.text(1) == "(")),
        "vis" => Some(0),
        _ if first.kind == Kind::Close => None,
        "tt" => Some(operator(input)),
        "literal" if first.kind == Kind::Expression => {
            one_if(length(kind, &first.inner) == Some(first.inner.len()))
        }
        "ident" => one_if(first.word().is_some_and(|word| word != "_")),
        "lifetime" => one_if(first.kind == Kind::Lifetime),
        "block" => one_if(first.is("{")),
        "literal" if first.is("-") => Some(1 + length(kind, &input[1..])?),
        "literal" => one_if(first.kind == Kind::Literal || first.is("true") || first.is("false")),
        "item" => Some(Item::parse(input, 0)?.tokens.len()),
        "ty" | "path" => type_length(input),
        "pat" | "pat_param" => operands(input, &["=", "if", "in"]),
        _ => operands(input, &[]),
    }
}

fn operator(input: &[Token]) -> usize {
    let spells = |operator: &&str| {
        let is_at = |at: usize| input.text(at) == &operator[at..=at];
        (0..operator.len()).all(|at| is_at(at) && (at == 0 || input[at].gap.is_empty()))
    };
    if input[0].kind == Kind::Punct {
        OPERATORS.split(' ').find(spells).map_or(1, str::len)
    } else {
        1
    }
}

/// An expression, statement, pattern or attribute ends at a separator, or where the next begins.
fn operands(input: &[Token], ends: &[&str]) -> Option<usize> {
    let is_operand = |token: &Token| {
        matches!(token.kind, Kind::Word | Kind::Literal | Kind::Expression)
            && !JOINERS.split(' ').any(|joiner| token.is(joiner))
    };
    if input[0].kind == Kind::Type
        || input[0].kind == Kind::Punct && !"-!*&|<.#::".contains(&input[0].text)
    {
        return None;
    }
    let mut at = 0;
    while let Some(token) = input.get(at).filter(|token| token.kind != Kind::Close) {
        let follows_operand = at > 0 && is_operand(&input[at - 1]);
        at += match &*token.text {
            text if matches!(text, "," | ";" | "=>") || ends.contains(&text) => break,
            _ if follows_operand && is_operand(token) => break,
            "<" if at == 0 || input[at - 1].is("::") => angled(&input[at..])?,
            "|" if at == 0 || input[at - 1].is("move") => {
                2 + input[at + 1..].iter().position(|token| token.is("|"))?
            }
            _ => 1,
        };
    }
    (at > 0).then_some(at)
}

fn type_length(input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    let then_type = |at: usize| Some(at + type_length(&input[at..])?);
    let mut at = match &*first.text {
        "(" | "[" | "!" => return Some(1),
        "&" | "*" | "mut" | "const" | "unsafe" | "::" => return then_type(1),
        "for" => return then_type(1 + angled(&input[1..])?),
        "extern" => return then_type(2),
        "dyn" | "impl" => {
            let mut end = then_type(1)?;
            while input.text(end) == "+" {
                let is_lifetime = input[end + 1].kind == Kind::Lifetime;
                end = if is_lifetime { end + 2 } else { then_type(end + 1)? };
            }
            return Some(end);
        }
        "<" => angled(input)?,
        _ if first.kind == Kind::Type => return Some(1),
        _ if first.kind == Kind::Lifetime => return then_type(1),
        _ => first.word().map(|_| 1)?,
    };
    loop {
        at += match input.text(at) {
            "<" => angled(&input[at..])?,
            "::" if input.text(at + 1) == "<" => 1,
            "::" | "!" => 2,
            "(" if matches!(input.before(at, 1), "fn" | "Fn" | "FnMut" | "FnOnce") => 1,
            "->" if input.before(at, 1) == "(" => return then_type(at + 1),
            _ => return Some(at),
        };
    }
}

/// The length up to and including the `>` that closes the first `<`.
fn angled(input: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let close = input.iter().position(|token| {
        depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        depth == 0
    });
    Some(close? + 1)
}
