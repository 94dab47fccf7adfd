//! Parses the fields of one line of input.

use super::formulas::Formulas;
use super::scope::{Meaning, Scope};
use super::tokens::{Class, Line, Token};
use crate::error::Error;
use crate::expression::{Expression, INDEX, Operator};
use crate::grammar::{Block, Kind, List, Range, Scalar, Step, Uses};

const MOST_LETTERS: usize = 20_000;

/// Fields with commas between, and the line's end.
pub fn fields(line: &mut Line, scope: &mut Scope) -> Result<Block, Error> {
    let mut steps = vec![field(line, scope)?];
    while line.peek(0).text == "," {
        let (comma, next) = (line.take().place, line.peek(0));
        let is_thousands = next.class == Class::Number
            && (next.text.len(), next.place.column) == (3, comma.column + 1);
        if is_thousands && steps.last().is_some_and(Step::has_value) {
            return Err(comma.error("expected `_` inside a number, or a blank after the comma"));
        }
        steps.push(field(line, scope)?);
    }
    if line.peek(0).text.starts_with('<') {
        return Err(line.expected("a range, written as in `n in 1..=2^30`"));
    } else if !line.is_at_end() {
        return Err(line.expected("`,` or the end of the line"));
    }
    steps.push(Step { place: line.peek(0).place, kind: Kind::LineEnd });
    Ok(steps)
}

fn field(line: &mut Line, scope: &mut Scope) -> Result<Step, Error> {
    let first = line.peek(0);
    let kind = match first.class {
        Class::Name => named(line.take(), line, scope)?,
        Class::Text => {
            let text: String = line.take().characters().iter().map(|it| it.0).collect();
            if text.trim().is_empty() {
                return Err(first.place.error("expected a word between the quotes"));
            }
            Kind::Literal(text)
        }
        _ if line.peek((first.text == "-").into()).class == Class::Number => {
            let (value, places) = Formulas { line, scope }.bound()?;
            let Expression::Constant(value) = value else {
                return Err(first.place.error("expected a plain number, or a name and its range"));
            };
            let mut text = String::new();
            Range { low: value.into(), high: value.into(), places }.write(value, &mut text);
            Kind::Literal(text)
        }
        _ => return Err(line.expected("a field, such as `n in 1..=100`")),
    };
    Ok(Step { place: first.place, kind })
}

fn named(name: Token, line: &mut Line, scope: &mut Scope) -> Result<Kind, Error> {
    let scalar = |slot, range| Scalar {
        slot,
        range,
        uses: Uses::default(),
        conditions: Vec::new(),
        origins: Vec::new(),
        forecasts: Vec::new(),
    };
    let length = line.accept("[").then(|| length(line, scope)).transpose()?;
    if line.accept("of") {
        let letters = letters(line)?;
        let mut range = length.unwrap_or(Range { low: 1.into(), high: 1.into(), places: 0 });
        if range.low != range.high {
            // A word that may or may not be there could not be read back.
            range.low = range.low.with(Operator::Max, range.high.clone().with(Operator::Min, 1));
        }
        return Ok(Kind::Word {
            length: scalar(scope.define(name, Meaning::Word)?, range),
            letters,
        });
    }
    if !line.accept("in") {
        return Err(line.expected("`in` and a range, or `of` and letters"));
    }
    let Some(length) = length else {
        let range = Formulas { line, scope }.range()?;
        let meaning = if range.places == 0 { Meaning::Integer } else { Meaning::Other };
        return Ok(Kind::Number(scalar(scope.define(name, meaning)?, range)));
    };
    if length.low != length.high {
        return Err(name
            .place
            .error("expected one count for a list; only a word's length can be a range"));
    }
    scope.visible.push(INDEX);
    let range = Formulas { line, scope }.range()?;
    scope.visible.pop();
    let is_distinct = line.accept("distinct");
    let (is_sorted, is_distinct) = (line.accept("sorted"), is_distinct || line.accept("distinct"));
    scope.define(name, Meaning::Other)?;
    Ok(Kind::List(List {
        name: name.text.into(),
        count: length.low,
        range,
        is_distinct,
        is_sorted,
    }))
}

/// What follows a `[`.
fn length(line: &mut Line, scope: &Scope) -> Result<Range, Error> {
    let place = line.peek(0).place;
    let low = Formulas { line, scope }.number()?;
    let range = if line.peek(0).text.starts_with("..") {
        Formulas { line, scope }.range_from((low, 0))?
    } else {
        Range { high: low.clone(), low, places: 0 }
    };
    if range.places > 0 {
        return Err(place.error("expected a length in whole numbers"));
    }
    line.expect("]").map(|()| range)
}

/// Such as `"a-z."`. A `-` at either end, or after a `\`, is itself.
fn letters(line: &mut Line) -> Result<Vec<char>, Error> {
    if line.peek(0).class != Class::Text {
        return Err(line.expected("letters in quotes, such as \"a-z\""));
    }
    let token = line.take();
    let (written, mut letters) = (token.characters(), Vec::new());
    let mut rest = &written[..];
    while let Some(&(first, _)) = rest.first() {
        let (last, used) =
            if let [_, ('-', false), (last, _), ..] = rest { (*last, 3) } else { (first, 1) };
        if last < first {
            let why =
                format!("expected letters in order, found `{first}-{last}`; put a plain `-` last");
            return Err(token.place.error(why));
        }
        letters.extend(first..=last);
        rest = &rest[used..];
        if letters.len() > MOST_LETTERS {
            return Err(token.place.error(format!("expected at most {MOST_LETTERS} letters")));
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    letters.retain(|&letter| seen.insert(letter));
    if letters.is_empty() || letters.iter().any(|letter| letter.is_whitespace()) {
        return Err(token.place.error("expected letters, and no blank: a blank ends a word"));
    }
    Ok(letters)
}
