//! Parses the fields that describe one line of input, such as `n in 1..=9, s[n] of "ab"`.

use super::alphabet::parse_alphabet;
use super::domains::parse_domain;
use super::expressions::{Bound, ExpressionParser};
use super::lexer::Line;
use super::scope::Scope;
use super::token::{Token, TokenKind};
use crate::ast::{Arrangement, Block, List, Order, Scalar, Step, StepKind, Word, WordForm};
use crate::error::Error;
use crate::expression::{Expression, Operator};
use crate::number::write_number;
use crate::range::Range;
use crate::regex::Regex;

/// Parses the rest of the line. Returns a step for each field, and then a step for the line's end.
pub fn parse_fields(line: &mut Line, scope: &mut Scope) -> Result<Block, Error> {
    let mut steps = field(line, scope)?;
    while line.peek().text == "," {
        let comma = line.advance();
        if is_thousands_separator(comma, line.peek()) && steps.last().is_some_and(Step::has_value) {
            let message = "expected `_` inside a number, or a blank after the comma";
            return Err(comma.place.error(message));
        }
        steps.extend(field(line, scope)?);
    }
    if line.peek().text.starts_with('<') {
        return Err(line.expected("a range, written as in `n in 1..=2^30`"));
    }
    if !line.is_at_end() {
        return Err(line.expected("`,` or the end of the line"));
    }
    steps.push(Step { place: line.peek().place, kind: StepKind::LineEnd });
    Ok(steps)
}

/// Without this check, `n in 1..=200,000` would be accepted as two fields.
fn is_thousands_separator(comma: Token, next: Token) -> bool {
    next.kind == TokenKind::Number
        && next.text.len() == 3
        && next.place.column == comma.place.column + 1
}

fn field(line: &mut Line, scope: &mut Scope) -> Result<Block, Error> {
    let first = line.peek();
    let is_negative_number = first.text == "-" && line.peek_nth(1).kind == TokenKind::Number;
    let kinds = match first.kind {
        TokenKind::Name => named_field(line, scope)?,
        TokenKind::String => vec![string_literal(line)?],
        TokenKind::Number => vec![number_literal(line, scope)?],
        _ if is_negative_number => vec![number_literal(line, scope)?],
        _ => return Err(line.expected("a field, such as `n in 1..=100`")),
    };
    Ok(kinds.into_iter().map(|kind| Step { place: first.place, kind }).collect())
}

fn string_literal(line: &mut Line) -> Result<StepKind, Error> {
    let token = line.advance();
    let text = token.string();
    if text.trim().is_empty() {
        return Err(token.place.error("expected a word between the quotes"));
    }
    Ok(StepKind::Literal(text))
}

fn number_literal(line: &mut Line, scope: &mut Scope) -> Result<StepKind, Error> {
    let place = line.peek().place;
    let number = ExpressionParser::new(line, scope).bound()?;
    let Expression::Constant(value) = number.expression else {
        return Err(place.error("expected a plain number, or a name and its range"));
    };
    let mut text = String::new();
    write_number(&mut text, value, number.decimals);
    Ok(StepKind::Literal(text))
}

/// The result has two steps for a list whose length the input does not state.
fn named_field(line: &mut Line, scope: &mut Scope) -> Result<Vec<StepKind>, Error> {
    let name = line.advance();
    let length = if line.accept("[") {
        let length = parse_count(line, scope)?;
        line.expect("]")?;
        Some(length)
    } else {
        None
    };
    if line.accept("of") {
        let length = length.unwrap_or(Range::integers(1, 1));
        return Ok(vec![word_of_letters(name, length, line, scope)?]);
    }
    if line.accept("like") {
        return Ok(vec![word_like(name, length, line, scope)?]);
    }
    if !line.accept("in") {
        return Err(line.expected("`in` and a range, or `of` and letters"));
    }
    if let Some(length) = length {
        list(name, length, line, scope)
    } else {
        let domain = parse_domain(line, scope)?;
        Ok(vec![StepKind::Number(scope.define_number(name, domain)?)])
    }
}

/// Parses a count such as `n`, or a range of counts such as `1..=n`.
pub fn parse_count(line: &mut Line, scope: &mut Scope) -> Result<Range, Error> {
    let place = line.peek().place;
    let mut parser = ExpressionParser::new(line, scope);
    let low = parser.integer()?;
    if !parser.line.peek().text.starts_with("..") {
        return Ok(Range::integers(low.clone(), low));
    }
    let range = parser.range_from(Bound { expression: low, decimals: 0 })?;
    if range.decimals > 0 {
        return Err(place.error("expected a length in whole numbers"));
    }
    Ok(range)
}

/// Parses what follows `name[length] of`.
fn word_of_letters(
    name: Token,
    length: Range,
    line: &mut Line,
    scope: &mut Scope,
) -> Result<StepKind, Error> {
    let place = line.peek().place;
    let mut alphabet = parse_alphabet(line)?;
    let form = if line.accept("balanced") {
        if alphabet.len() % 2 == 1 {
            return Err(place.error("expected pairs of brackets, such as \"()\" or \"()[]\""));
        }
        WordForm::Balanced
    } else {
        let arrangement = arrangement(line);
        if arrangement.order.is_some() {
            // The generator orders letters by their place in the alphabet.
            alphabet.sort_unstable();
        }
        WordForm::Letters(arrangement)
    };
    word(name, length, alphabet, form, scope)
}

/// Parses what follows `name like` or `name[length] like`.
fn word_like(
    name: Token,
    length: Option<Range>,
    line: &mut Line,
    scope: &mut Scope,
) -> Result<StepKind, Error> {
    if line.peek().kind != TokenKind::String {
        return Err(line.expected("a regular expression in quotes"));
    }
    let token = line.advance();
    // The backslashes are left in, since they belong to the regular expression.
    let regex = Regex::new(&token.text[1..token.text.len() - 1])
        .map_err(|reason| token.place.error(format!("expected a regular expression: {reason}")))?;
    let length = match (length, regex.longest()) {
        (Some(length), _) => length,
        (None, Some(longest)) => Range::integers(regex.shortest() as i128, longest as i128),
        (None, None) => {
            let message = format!("expected a longest length, as in `{}[1..=100] like`", name.text);
            return Err(name.place.error(message));
        }
    };
    word(name, length, regex.alphabet(), WordForm::Like(regex.into()), scope)
}

fn word(
    name: Token,
    mut length: Range,
    alphabet: Vec<char>,
    form: WordForm,
    scope: &mut Scope,
) -> Result<StepKind, Error> {
    if !length.is_single_value() {
        // An empty word leaves no token, so a reader could not tell whether the word is there.
        // The word therefore has at least one letter, unless its upper bound is 0.
        let shortest = length.high.clone().combine(Operator::Min, 1);
        length.low = length.low.combine(Operator::Max, shortest);
    }
    let (slot, id) = scope.define_word(name)?;
    Ok(StepKind::Word(Word { length: Scalar::new(slot, length), id, alphabet, form }))
}

/// Parses what follows `name[length] in`.
fn list(
    name: Token,
    length: Range,
    line: &mut Line,
    scope: &mut Scope,
) -> Result<Vec<StepKind>, Error> {
    let domain = scope.with_index(|scope| parse_domain(line, scope))?;
    let arrangement = arrangement(line);
    let id = scope.define_list(name, &domain)?;
    if length.is_single_value() {
        return Ok(vec![StepKind::List(List { id, length: length.low, domain, arrangement })]);
    }
    if line.peek().text == "," {
        let message = "expected one count for a list that is not the last field of its line";
        return Err(name.place.error(message));
    }
    let count = scope.unstated_count(&format!("len({})", name.text), length);
    let length = Expression::Variable(count.slot);
    Ok(vec![
        StepKind::UnstatedCount(count),
        StepKind::List(List { id, length, domain, arrangement }),
    ])
}

/// Parses `distinct` and an order, either of which may come first or be missing.
fn arrangement(line: &mut Line) -> Arrangement {
    let starts_with_distinct = line.accept("distinct");
    let order = if line.accept("sorted") {
        Some(Order::Ascending)
    } else {
        line.accept("descending").then_some(Order::Descending)
    };
    Arrangement { is_distinct: starts_with_distinct || line.accept("distinct"), order }
}
