//! Parses what follows `in`, such as `1..=n`, `-1 | 1..=n`, `"add" | "del"` or `2..=1e9 prime`.

use super::expressions::{Bound, ExpressionParser};
use super::lexer::Line;
use super::scope::Scope;
use super::token::TokenKind;
use crate::domain::{Alternative, Domain};
use crate::error::Error;
use crate::expression::Expression;
use crate::range::Range;
use crate::variables::ItemType;

pub fn parse_domain(line: &mut Line, scope: &mut Scope) -> Result<Domain, Error> {
    let place = line.peek().place;
    let mut alternatives = vec![alternative(line, scope, true)?];
    while line.accept("|") {
        alternatives.push(alternative(line, scope, false)?);
    }

    let own_decimals = |alternative: &Alternative| match alternative {
        Alternative::Range(range) => range.decimals,
        Alternative::Member(list) => match scope.lists[*list].item_type {
            ItemType::Number { decimals } => decimals,
            ItemType::Letter => 0,
        },
        Alternative::Label(_) => 0,
    };
    let decimals = alternatives.iter().map(own_decimals).max().unwrap_or(0);
    for alternative in &mut alternatives {
        let own = own_decimals(alternative);
        match alternative {
            Alternative::Range(range) => {
                let rescaled = |expression| Bound { expression, decimals: own }.rescale(decimals);
                *range = Range {
                    low: rescaled(range.low.clone()),
                    high: rescaled(range.high.clone()),
                    decimals,
                };
            }
            Alternative::Member(_) if own != decimals => {
                return Err(place.error("expected as many decimal places as the list has"));
            }
            Alternative::Member(_) | Alternative::Label(_) => {}
        }
    }

    let prime_place = line.peek().place;
    let domain = Domain::new(alternatives, decimals, line.accept("prime"));
    if domain.is_prime && (decimals > 0 || domain.has_labels()) {
        return Err(prime_place.error("expected whole numbers before `prime`"));
    }
    if domain.is_prime && matches!(domain.hull.high, Expression::Constant(high) if high > 1 << 64) {
        return Err(prime_place.error("expected a range up to 2^64 before `prime`"));
    }
    Ok(domain)
}

fn alternative(line: &mut Line, scope: &mut Scope, is_first: bool) -> Result<Alternative, Error> {
    let first = line.peek();
    if first.kind == TokenKind::String {
        return Ok(Alternative::Label(scope.define_label(line.advance())?));
    }
    let mut parser = ExpressionParser::new(line, scope);
    if parser.is_at_list() {
        let path = parser.path()?;
        if path.item_type == ItemType::Letter || !path.indices.is_empty() {
            return Err(first
                .place
                .error("expected a range, or the name of a whole list of numbers"));
        }
        return Ok(Alternative::Member(path.list));
    }

    let low = parser.bound()?;
    let next = parser.line.peek().text;
    // `n in 100` is far more likely to be half of a range than a number that is always 100.
    let is_lone_constant = is_first && next != "|" && low.expression.is_constant();
    if next.starts_with("..") || is_lone_constant {
        return Ok(Alternative::Range(parser.range_from(low)?));
    }
    let Bound { expression, decimals } = low;
    Ok(Alternative::Range(Range { low: expression.clone(), high: expression, decimals }))
}
