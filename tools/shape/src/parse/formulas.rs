//! Parses expressions, conditions and ranges.

use super::scope::{Meaning, Scope};
use super::tokens::{Class, Line};
use crate::error::Error;
use crate::expression::{Expression, Operator};
use crate::grammar::Range;

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

pub struct Formulas<'a, 'text> {
    pub line: &'a mut Line<'text>,
    pub scope: &'a Scope,
}

type Parsed = Result<Expression, Error>;

impl Formulas<'_, '_> {
    pub fn range(&mut self) -> Result<Range, Error> {
        let low = self.bound()?;
        self.range_from(low)
    }

    /// A decimal's digits and its places, or an expression.
    pub fn bound(&mut self) -> Result<(Expression, u32), Error> {
        let is_negative = self.line.peek(0).text == "-";
        let token = self.line.peek(is_negative.into());
        if token.class == Class::Number
            && let (digits, places @ 1..) = token.number()?
        {
            self.line.accept("-");
            self.line.take();
            return Ok((Expression::Constant(if is_negative { -digits } else { digits }), places));
        }
        Ok((self.number()?, 0))
    }

    pub fn range_from(&mut self, (low, low_places): (Expression, u32)) -> Result<Range, Error> {
        let (place, is_inclusive) = (self.line.peek(0).place, self.line.accept("..="));
        if !is_inclusive && !self.line.accept("..") {
            return Err(self.line.expected("`..=` or `..`"));
        }
        let (high, high_places) = self.bound()?;
        let places = low_places.max(high_places);
        let scaled = |bound: Expression, own: u32| {
            if own == places {
                bound
            } else {
                bound.with(Operator::Multiply, 10_i128.pow(places - own))
            }
        };
        let (low, high) = (scaled(low, low_places), scaled(high, high_places));
        let high = if is_inclusive { high } else { high.with(Operator::Subtract, 1) };
        let range = Range { low, high, places };
        if range.low.slots().is_empty()
            && range.high.slots().is_empty()
            && range.span(&[]).is_none()
        {
            return Err(place.error("expected a range that holds a number, with bounds up to 1e36"));
        }
        Ok(range)
    }

    pub fn condition(&mut self) -> Parsed {
        self.chain(&[("||", Operator::Or)], |it| {
            it.chain(&[("&&", Operator::And)], Self::comparison)
        })
    }

    /// `1 <= l <= r` is two comparisons, as in a statement.
    fn comparison(&mut self) -> Parsed {
        if self.line.accept("!") {
            return Ok(self.comparison()?.with(Operator::Equal, 0));
        }
        if self.starts_a_condition_in_brackets() {
            self.line.take();
            let inner = self.condition()?;
            return self.line.expect(")").map(|()| inner);
        }
        let (mut left, mut all) = (self.number()?, None::<Expression>);
        while COMPARISONS.contains(&self.line.peek(0).text) {
            let (sign, right) = (self.line.take().text, self.number()?);
            let operator = match sign {
                "==" => Operator::Equal,
                "!=" => Operator::Unequal,
                "<" | ">" => Operator::Less,
                _ => Operator::AtMost,
            };
            let (a, b) = (std::mem::replace(&mut left, right.clone()), right);
            let this =
                if sign.starts_with('>') { b.with(operator, a) } else { a.with(operator, b) };
            all = Some(all.map_or(this.clone(), |earlier| earlier.with(Operator::And, this)));
        }
        all.ok_or_else(|| self.line.expected("a comparison, such as `<=` or `==`"))
    }

    fn starts_a_condition_in_brackets(&self) -> bool {
        let mut depth = 0;
        let ahead = (0..).map(|ahead| self.line.peek(ahead));
        let mut inside = ahead.take_while(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth > 0 && token.class != Class::End
        });
        inside.any(|token| COMPARISONS.contains(&token.text))
    }

    pub fn number(&mut self) -> Parsed {
        self.chain(&SUMS, |it| it.chain(&PRODUCTS, Self::power))
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        side: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut whole = side(self)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.line.accept(sign)) {
            whole = whole.with(operator, side(self)?);
        }
        Ok(whole)
    }

    fn power(&mut self) -> Parsed {
        if self.line.accept("-") {
            return Ok(Expression::Constant(0).with(Operator::Subtract, self.power()?));
        }
        let base = self.atom()?;
        Ok(if self.line.accept("^") { base.with(Operator::Power, self.power()?) } else { base })
    }

    fn atom(&mut self) -> Parsed {
        let (token, is_call) = (self.line.peek(0), self.line.peek(1).text == "(");
        if token.text != "(" && !matches!(token.class, Class::Name | Class::Number) {
            return Err(self.line.expected("a number or a name"));
        }
        self.line.take();
        let inner = match token.text {
            "(" => self.number()?,
            "min" | "max" if is_call => {
                self.line.take();
                self.chain(
                    &[(",", if token.text == "min" { Operator::Min } else { Operator::Max })],
                    Self::number,
                )?
            }
            "len" if is_call => {
                self.line.take();
                Expression::Name(self.scope.find(self.line.take(), Meaning::Word)?)
            }
            _ if token.class == Class::Name => {
                return self.scope.find(token, Meaning::Integer).map(Expression::Name);
            }
            text => {
                let (value, 0) = token.number()? else {
                    return Err(token.place.error(format!("expected an integer, found `{text}`")));
                };
                return Ok(value.into());
            }
        };
        self.line.expect(")").map(|()| inner)
    }
}
