//! Expands one call of a `macro_rules!` macro.
//!
//! As in the Rust Reference, a rule is `matcher => transcriber`. There is no hygiene, because the
//! bundler only looks at the names of items, and those are not hygienic.

use std::collections::BTreeMap;
use std::mem;

use super::attribute::Attribute;
use super::fragment;
use super::lexer::quote;
use super::macros::is_macro_input;
use super::token::{Token, TokenKind, TokenSlice};

/// What a metavariable has matched, with one level of `Repeated` for each repetition around it.
enum Capture<'a> {
    Fragment { tokens: &'a [Token], specifier: &'a str },
    Repeated(Vec<Capture<'a>>),
}

type Captures<'a> = BTreeMap<&'a str, Capture<'a>>;

/// The captures as one iteration of the enclosing repetitions sees them.
type VisibleCaptures<'a> = BTreeMap<&'a str, &'a Capture<'a>>;

/// One element of a matcher or a transcriber.
enum Element<'a> {
    Metavariable { dollar: &'a Token, name: &'a Token },
    Repetition(Repetition<'a>),
    Token(&'a Token),
}

/// `$(body) separator operator`
struct Repetition<'a> {
    body: &'a [Token],
    separator: &'a [Token],
    operator: &'a str,
}

impl<'a> Element<'a> {
    /// Takes the first element off `tokens`.
    fn take(tokens: &mut &'a [Token]) -> Option<Self> {
        match *tokens {
            [dollar, name, rest @ ..] if dollar.is("$") && name.kind == TokenKind::Ident => {
                *tokens = rest;
                Some(Self::Metavariable { dollar, name })
            }
            [dollar, group, rest @ ..] if dollar.is("$") && group.is("(") => {
                let end = rest.iter().position(|token| matches!(&*token.text, "*" | "+" | "?"))?;
                *tokens = &rest[end + 1..];
                Some(Self::Repetition(Repetition {
                    body: group.body(),
                    separator: &rest[..end],
                    operator: rest.text_at(end),
                }))
            }
            [token, rest @ ..] => {
                *tokens = rest;
                Some(Self::Token(token))
            }
            [] => None,
        }
    }
}

/// Expands `input` by the first of the `rules` that matches it. The tokens of the result are
/// copies of those in the rules and the input, and have the same ids.
pub fn expand_macro(rules: &[Token], input: &[Token]) -> Option<Vec<Token>> {
    let has_docs = input.any_nested(|token| token.kind == TokenKind::DocComment);
    let input = if has_docs { &docs_to_attributes(input) } else { input };
    let mut rules = rules.windows(3).filter(|rule| rule[1].is("=>"));
    rules.find_map(|rule| apply_rule(&rule[0].inner, &rule[2].inner, input))
}

/// The right-hand side of each of the `rules`.
pub fn transcribers(rules: &[Token]) -> impl Iterator<Item = &[Token]> {
    rules.windows(2).filter(|pair| pair[0].is("=>")).map(|pair| &pair[1].inner[..])
}

fn apply_rule(matcher: &[Token], transcriber: &[Token], input: &[Token]) -> Option<Vec<Token>> {
    let mut captures = Captures::new();
    match_prefix(matcher, input, &mut captures)?;
    let visible = captures.iter().map(|(name, capture)| (*name, capture)).collect();
    let mut expansion = Vec::new();
    transcribe(transcriber, &visible, &mut expansion)?;
    Some(unwrap_fragments(expansion))
}

/// A macro sees a doc comment as a `#[doc]` attribute. The text does not matter here.
fn docs_to_attributes(tokens: &[Token]) -> Vec<Token> {
    let mut converted = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.kind == TokenKind::DocComment {
            let is_inner = Attribute::parse(&tokens[at..]).is_some_and(|doc| doc.is_inner);
            converted.extend(quote(if is_inner { " #![doc = \"\"]" } else { " #[doc = \"\"]" }));
        } else {
            converted.push(token.with_inner(docs_to_attributes(&token.inner)));
        }
    }
    converted
}

/// Matches the start of `input`, and returns the rest of it.
fn match_prefix<'a>(
    mut matcher: &'a [Token],
    mut input: &'a [Token],
    captures: &mut Captures<'a>,
) -> Option<&'a [Token]> {
    while let Some(element) = Element::take(&mut matcher) {
        match element {
            Element::Metavariable { name, .. } => {
                if matcher.text_at(0) != ":" {
                    return None;
                }
                let specifier = matcher.text_at(1);
                let (tokens, rest) = input.split_at_checked(fragment::length(specifier, input)?)?;
                captures.insert(&name.text, Capture::Fragment { tokens, specifier });
                matcher = matcher.get(2..)?;
                input = rest;
            }
            Element::Repetition(repetition) => {
                input = match_repetition(&repetition, input, captures)?;
            }
            Element::Token(expected) => {
                let (found, rest) = input.split_first()?;
                // The outermost brackets of a matcher and of a call need not be of the same kind.
                let both_close =
                    expected.kind == TokenKind::Close && found.kind == TokenKind::Close;
                let has_same_text = found.is(&expected.text) && !found.text.is_empty();
                if !both_close && !has_same_text {
                    return None;
                }
                match_prefix(&expected.inner, &found.inner, captures)?;
                input = rest;
            }
        }
    }
    Some(input)
}

/// Matches `repetition` as many times as possible, and returns the rest of `input`.
fn match_repetition<'a>(
    repetition: &Repetition<'a>,
    mut input: &'a [Token],
    captures: &mut Captures<'a>,
) -> Option<&'a [Token]> {
    let mut iterations = Vec::new();
    while repetition.operator != "?" || iterations.is_empty() {
        let mut iteration = Captures::new();
        let separator = if iterations.is_empty() { &[] } else { repetition.separator };
        let Some(rest) = match_prefix(separator, input, &mut iteration) else { break };
        let Some(rest) = match_prefix(repetition.body, rest, &mut iteration) else { break };
        // An iteration that takes no tokens would repeat forever.
        if rest.len() == input.len() {
            break;
        }
        iterations.push(iteration);
        input = rest;
    }
    if repetition.operator == "+" && iterations.is_empty() {
        return None;
    }
    for name in metavariables(repetition.body) {
        let matches = iterations.iter_mut().filter_map(|iteration| iteration.remove(name));
        captures.insert(name, Capture::Repeated(matches.collect()));
    }
    Some(input)
}

/// Appends `transcriber` to `output` with the `captures` filled in. `None` if they do not fit it.
fn transcribe(
    mut transcriber: &[Token],
    captures: &VisibleCaptures,
    output: &mut Vec<Token>,
) -> Option<()> {
    while let Some(element) = Element::take(&mut transcriber) {
        match element {
            Element::Metavariable { dollar, name } => {
                let mut tokens = match captures.get(&*name.text) {
                    Some(Capture::Fragment { tokens, specifier }) => {
                        wrap_fragment(tokens, specifier)
                    }
                    Some(Capture::Repeated(_)) => return None,
                    None if name.is("crate") => vec![name.clone()],
                    // The metavariable belongs to a macro that this macro defines.
                    None => vec![dollar.clone(), name.clone()],
                };
                if let Some(first) = tokens.first_mut() {
                    first.trivia.clone_from(&dollar.trivia);
                }
                output.extend(tokens);
            }
            Element::Repetition(repetition) => {
                transcribe_repetition(&repetition, captures, output)?;
            }
            Element::Token(token) => {
                let mut inner = Vec::new();
                transcribe(&token.inner, captures, &mut inner)?;
                output.push(token.with_inner(inner));
            }
        }
    }
    Some(())
}

fn transcribe_repetition(
    repetition: &Repetition,
    captures: &VisibleCaptures,
    output: &mut Vec<Token>,
) -> Option<()> {
    let mut repeated = BTreeMap::new();
    for name in metavariables(repetition.body) {
        if let Some(Capture::Repeated(matches)) = captures.get(name) {
            repeated.insert(name, matches);
        }
    }
    let count = repeated.values().next()?.len();
    for iteration in 0..count {
        let mut visible = captures.clone();
        for (name, matches) in &repeated {
            visible.insert(name, matches.get(iteration)?);
        }
        if iteration > 0 {
            output.extend_from_slice(repetition.separator);
        }
        transcribe(repetition.body, &visible, output)?;
    }
    Some(())
}

/// Makes one token of an expression or a type, in case it is passed on to another macro.
fn wrap_fragment(tokens: &[Token], specifier: &str) -> Vec<Token> {
    let tokens = tokens.to_vec();
    match specifier {
        "expr" | "expr_2021" => vec![Token::invisible(TokenKind::ExprFragment, tokens)],
        "ty" => vec![Token::invisible(TokenKind::TypeFragment, tokens)],
        _ => tokens,
    }
}

/// Turns wrapped fragments back into plain code, except in the input of another macro.
fn unwrap_fragments(tokens: Vec<Token>) -> Vec<Token> {
    let mut output: Vec<Token> = Vec::new();
    for token in tokens {
        if matches!(token.kind, TokenKind::ExprFragment | TokenKind::TypeFragment) {
            let mut inner = unwrap_fragments(token.inner);
            if token.kind == TokenKind::ExprFragment && inner.len() > 1 {
                let mut parentheses = quote("()");
                parentheses[0].inner.splice(..0, inner);
                inner = parentheses;
            }
            inner[0].trivia = token.trivia;
            output.extend(inner);
        } else {
            output.push(token);
            let last = output.len() - 1;
            if !is_macro_input(&output, last) {
                output[last].inner = unwrap_fragments(mem::take(&mut output[last].inner));
            }
        }
    }
    output
}

/// The names that follow a `$`, at any depth, once each.
fn metavariables(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for list in tokens.nested_lists() {
        for pair in list.windows(2) {
            if pair[0].is("$") && pair[1].kind == TokenKind::Ident {
                names.push(pair[1].text.as_str());
            }
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}
