//! Expands one call of a `macro_rules!` macro. There is no hygiene: only names of items matter here.

use std::collections::BTreeMap;
use std::mem;

use super::fragment;
use super::item::is_macro_input;
use super::token::{Kind, Token, Tokens, quote};

/// What a variable has matched, with a level for each repetition around it.
enum Capture<'a> {
    Fragment { tokens: &'a [Token], kind: &'a str },
    Repeated(Vec<Capture<'a>>),
}

type Captures<'a> = BTreeMap<&'a str, Capture<'a>>;

/// A part of a rule's pattern or template.
enum Piece<'a> {
    /// `$name`, as its two tokens.
    Variable(&'a Token, &'a Token),
    Repetition {
        body: &'a [Token],
        separator: &'a [Token],
        operator: &'a str,
    },
    Plain(&'a Token),
}

/// What the first of the `rules` that fits makes of `input`. Its tokens are copies of theirs.
pub fn expand(rules: &[Token], input: &[Token]) -> Option<Vec<Token>> {
    let mut has_docs = false;
    input.each_list(&mut |list| has_docs |= list.iter().any(|token| token.kind == Kind::Doc));
    let input = if has_docs { &with_docs_as_attributes(input) } else { input };
    let mut rules = rules.windows(3).filter(|rule| rule[1].is("=>"));
    rules.find_map(|rule| {
        let mut captures = Captures::new();
        matches(&rule[0].inner, input, &mut captures)?;
        let mut expansion = Vec::new();
        let captures = captures.iter().map(|(name, capture)| (*name, capture)).collect();
        transcribe(&rule[2].inner, &captures, &mut expansion)?;
        Some(with_fragments_opened(expansion))
    })
}

/// Outside the input of another macro, a fragment is plain code.
fn with_fragments_opened(tokens: Vec<Token>) -> Vec<Token> {
    let mut opened: Vec<Token> = Vec::new();
    for mut token in tokens {
        if !matches!(token.kind, Kind::Expression | Kind::Type) {
            opened.push(token);
            let last = opened.len() - 1;
            if !is_macro_input(&opened, last) {
                opened[last].inner = with_fragments_opened(mem::take(&mut opened[last].inner));
            }
            continue;
        }
        let mut inner = with_fragments_opened(mem::take(&mut token.inner));
        if token.kind == Kind::Expression && inner.len() > 1 {
            inner.extend(quote("()").remove(0).inner);
            inner = vec![quote("()")[0].with_inner(inner)];
        }
        inner[0].gap = token.gap;
        opened.extend(inner);
    }
    opened
}

fn with_docs_as_attributes(tokens: &[Token]) -> Vec<Token> {
    let spell = |token: &Token| match token.kind {
        Kind::Doc if token.text[2..].starts_with('!') => quote(" #![doc = \"\"]"),
        Kind::Doc => quote(" #[doc = \"\"]"),
        _ => vec![token.with_inner(with_docs_as_attributes(&token.inner))],
    };
    tokens.iter().flat_map(spell).collect()
}

/// The templates of the `rules`.
pub fn templates(rules: &[Token]) -> impl Iterator<Item = &[Token]> {
    rules.windows(2).filter(|pair| pair[0].is("=>")).map(|pair| &pair[1].inner[..])
}

/// Matches the start of `input`, and gives the rest.
fn matches<'a>(
    mut pattern: &'a [Token],
    mut input: &'a [Token],
    captures: &mut Captures<'a>,
) -> Option<&'a [Token]> {
    while let Some(piece) = Piece::take(&mut pattern) {
        match piece {
            Piece::Variable(_, name) if pattern.text(0) == ":" => {
                let kind = pattern.text(1);
                let (tokens, rest) = input.split_at_checked(fragment::length(kind, input)?)?;
                captures.insert(&name.text, Capture::Fragment { tokens, kind });
                (pattern, input) = (pattern.get(2..)?, rest);
            }
            Piece::Variable(..) => return None,
            Piece::Repetition { body, separator, operator } => {
                let mut rounds = Vec::new();
                while operator != "?" || rounds.is_empty() {
                    let (mut round, separator) =
                        (Captures::new(), if rounds.is_empty() { &[] } else { separator });
                    let rest = matches(separator, input, &mut round)
                        .and_then(|rest| matches(body, rest, &mut round));
                    let Some(rest) = rest.filter(|rest| rest.len() < input.len()) else { break };
                    rounds.push(round);
                    input = rest;
                }
                if operator == "+" && rounds.is_empty() {
                    return None;
                }
                for name in variables(body) {
                    let each = rounds.iter_mut().filter_map(|round| round.remove(name));
                    captures.insert(name, Capture::Repeated(each.collect()));
                }
            }
            Piece::Plain(wanted) => {
                let (found, rest) = input.split_first()?;
                let are_ends = wanted.kind == Kind::Close && found.kind == Kind::Close;
                (are_ends || found.is(&wanted.text) && !found.text.is_empty()).then_some(())?;
                matches(&wanted.inner, &found.inner, captures)?;
                input = rest;
            }
        }
    }
    Some(input)
}

fn transcribe(
    mut template: &[Token],
    captures: &BTreeMap<&str, &Capture>,
    output: &mut Vec<Token>,
) -> Option<()> {
    while let Some(piece) = Piece::take(&mut template) {
        match piece {
            Piece::Variable(dollar, name) => {
                let start = output.len();
                match captures.get(&*name.text) {
                    Some(Capture::Fragment { tokens, kind }) => match *kind {
                        "expr" | "expr_2021" => {
                            output.push(Token::fragment(Kind::Expression, tokens));
                        }
                        "ty" => output.push(Token::fragment(Kind::Type, tokens)),
                        _ => output.extend_from_slice(tokens),
                    },
                    Some(Capture::Repeated(_)) => return None,
                    None if name.is("crate") => output.push(name.clone()),
                    // It belongs to a macro that this one writes.
                    None => output.extend([dollar.clone(), name.clone()]),
                }
                if let Some(first) = output.get_mut(start) {
                    first.gap.clone_from(&dollar.gap);
                }
            }
            Piece::Repetition { body, separator, .. } => {
                let lists =
                    variables(body).into_iter().filter_map(|name| match captures.get(name) {
                        Some(Capture::Repeated(list)) => Some((name, list)),
                        _ => None,
                    });
                let lists: Vec<_> = lists.collect();
                for round in 0..lists.first()?.1.len() {
                    let mut narrowed = captures.clone();
                    for (name, list) in &lists {
                        narrowed.insert(name, list.get(round)?);
                    }
                    output.extend_from_slice(if round == 0 { &[] } else { separator });
                    transcribe(body, &narrowed, output)?;
                }
            }
            Piece::Plain(token) => {
                let mut inner = Vec::new();
                transcribe(&token.inner, captures, &mut inner)?;
                output.push(token.with_inner(inner));
            }
        }
    }
    Some(())
}

/// The names after each `$`, at any depth, once each.
fn variables(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    tokens.each_list(&mut |list| {
        let pairs = list.windows(2).filter(|pair| pair[0].is("$") && pair[1].kind == Kind::Word);
        names.extend(pairs.map(|pair| &*pair[1].text));
    });
    names.sort_unstable();
    names.dedup();
    names
}

impl<'a> Piece<'a> {
    fn take(tokens: &mut &'a [Token]) -> Option<Self> {
        let (piece, length) = match *tokens {
            [dollar, name, ..] if dollar.is("$") && name.kind == Kind::Word => {
                (Self::Variable(dollar, name), 2)
            }
            [dollar, group, rest @ ..] if dollar.is("$") && group.is("(") => {
                let end = rest.iter().position(|token| matches!(&*token.text, "*" | "+" | "?"))?;
                let (body, separator, operator) = (group.body(), &rest[..end], rest.text(end));
                (Self::Repetition { body, separator, operator }, end + 3)
            }
            _ => (Self::Plain(tokens.first()?), 1),
        };
        *tokens = &tokens[length..];
        Some(piece)
    }
}
