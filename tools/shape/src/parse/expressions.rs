//! Parses arithmetic and ranges.

use super::lexer::Line;
use super::scope::{Meaning, Scope};
use super::token::{Token, TokenKind};
use crate::error::Error;
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::range::Range;
use crate::variables::{ItemType, ListId, Variables};

const ADDITIVE: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const MULTIPLICATIVE: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
/// These are functions only before a `(`, so a variable may have the same name.
const FUNCTIONS: [&str; 7] = ["abs", "count", "gcd", "len", "max", "min", "total"];

/// One end of a range. Its value is `expression / 10^decimals`.
pub struct Bound {
    pub expression: Expression,
    pub decimals: u32,
}

impl Bound {
    /// Converts the bound to a fixed-point number with as many or more decimals.
    pub fn rescale(self, decimals: u32) -> Expression {
        if decimals == self.decimals {
            return self.expression;
        }
        self.expression.combine(Operator::Multiply, 10_i128.pow(decimals - self.decimals))
    }
}

/// A list with the indices that follow its name, such as `row[i]`.
#[derive(Clone)]
pub struct Path {
    pub list: ListId,
    pub indices: Vec<Expression>,
    pub item_type: ItemType,
    /// How many more indices would lead to one item.
    pub depth: usize,
}

impl Path {
    pub fn ask(self, kind: QueryKind) -> Expression {
        Query { list: self.list, indices: self.indices, kind }.into()
    }
}

pub struct ExpressionParser<'a, 'text> {
    pub line: &'a mut Line<'text>,
    pub scope: &'a mut Scope,
}

impl<'a, 'text> ExpressionParser<'a, 'text> {
    pub fn new(line: &'a mut Line<'text>, scope: &'a mut Scope) -> Self {
        Self { line, scope }
    }

    /// Parses a decimal literal, or else an integer expression.
    pub fn bound(&mut self) -> Result<Bound, Error> {
        let is_negative = self.line.peek().text == "-";
        let token = self.line.peek_nth(usize::from(is_negative));
        if token.kind == TokenKind::Number {
            let literal = token.number()?;
            if literal.decimals > 0 {
                self.line.accept("-");
                self.line.advance();
                let value = if is_negative { -literal.value } else { literal.value };
                return Ok(Bound { expression: value.into(), decimals: literal.decimals });
            }
        }
        Ok(Bound { expression: self.integer()?, decimals: 0 })
    }

    /// Parses the rest of a range whose lower bound has already been parsed.
    pub fn range_from(&mut self, low: Bound) -> Result<Range, Error> {
        let place = self.line.peek().place;
        let is_inclusive = self.line.accept("..=");
        if !is_inclusive && !self.line.accept("..") {
            return Err(self.line.expected("`..=` or `..`"));
        }
        let high = self.bound()?;

        let decimals = low.decimals.max(high.decimals);
        let low = low.rescale(decimals);
        let mut high = high.rescale(decimals);
        if !is_inclusive {
            high = high.combine(Operator::Subtract, 1);
        }
        let is_constant = low.is_constant() && high.is_constant();
        let range = Range { low, high, decimals };
        if is_constant && range.evaluate(&Variables::default()).is_none() {
            return Err(place.error("expected a range that holds a number, with bounds up to 1e36"));
        }
        Ok(range)
    }

    pub fn integer(&mut self) -> Result<Expression, Error> {
        self.left_associative(&ADDITIVE, Self::product)
    }

    fn product(&mut self) -> Result<Expression, Error> {
        self.left_associative(&MULTIPLICATIVE, Self::power)
    }

    fn power(&mut self) -> Result<Expression, Error> {
        if self.line.accept("-") {
            return Ok(Expression::Constant(0).combine(Operator::Subtract, self.power()?));
        }
        let base = self.atom()?;
        if self.line.accept("^") {
            return Ok(base.combine(Operator::Power, self.power()?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<Expression, Error> {
        if self.line.accept("(") {
            let inner = self.integer()?;
            self.line.expect(")")?;
            return Ok(inner);
        }
        let token = self.line.peek();
        match token.kind {
            TokenKind::Name if self.is_at_call() => self.call(),
            TokenKind::Name => self.variable(),
            TokenKind::Number => {
                let literal = token.number()?;
                if literal.decimals > 0 {
                    return Err(self.line.expected("an integer"));
                }
                self.line.advance();
                Ok(literal.value.into())
            }
            _ if token.text == "|" => Err(self.line.expected("`len(s)` for a length, or `abs(x)`")),
            _ => Err(self.line.expected("a number or a name")),
        }
    }

    fn variable(&mut self) -> Result<Expression, Error> {
        let name = self.line.peek();
        let text = name.text;
        let found = match self.scope.resolve(name)? {
            Meaning::Number { slot, decimals: 0 } => {
                self.line.advance();
                return Ok(Expression::Variable(slot));
            }
            Meaning::Number { .. } => format!("`{text}` is a decimal"),
            Meaning::Word { .. } | Meaning::List(_) => match self.path()? {
                path @ Path { item_type: ItemType::Number { decimals: 0 }, depth: 0, .. } => {
                    return Ok(path.ask(QueryKind::Element));
                }
                Path { item_type: ItemType::Letter, depth: 0, .. } => "this is a letter".into(),
                Path { item_type: ItemType::Letter, depth: 1, .. } => {
                    format!("`{text}` is a word; `len({text})` is its length")
                }
                Path { depth: 0, .. } => "this is a decimal".into(),
                _ => format!(
                    "`{text}` is a list here; write `{text}[i]`, `max({text})` or `total({text})`"
                ),
            },
        };
        Err(name.place.error(format!("expected an integer, but {found}")))
    }

    pub fn is_at_call(&self) -> bool {
        FUNCTIONS.contains(&self.line.peek().text) && self.line.peek_nth(1).text == "("
    }

    fn call(&mut self) -> Result<Expression, Error> {
        let function = self.line.advance().text;
        self.line.expect("(")?;
        let result = match function {
            "abs" => {
                let value = self.integer()?;
                let negated = Expression::Constant(0).combine(Operator::Subtract, value.clone());
                value.combine(Operator::Max, negated)
            }
            "count" => {
                let path = self.list()?;
                self.line.expect(",")?;
                let value = self.item(path.item_type)?;
                path.ask(QueryKind::Count(value))
            }
            "gcd" => self.left_associative(&[(",", Operator::Gcd)], Self::integer)?,
            "len" => self.length()?,
            "max" if self.is_at_list() => self.list_of_integers()?.ask(QueryKind::Max),
            "min" if self.is_at_list() => self.list_of_integers()?.ask(QueryKind::Min),
            "max" => self.left_associative(&[(",", Operator::Max)], Self::integer)?,
            "min" => self.left_associative(&[(",", Operator::Min)], Self::integer)?,
            _ => self.list_of_integers()?.ask(QueryKind::Total),
        };
        self.line.expect(")")?;
        Ok(result)
    }

    fn length(&mut self) -> Result<Expression, Error> {
        if let Meaning::Word { length, .. } = self.scope.resolve(self.line.peek())? {
            self.line.advance();
            return Ok(Expression::Variable(length));
        }
        Ok(self.list()?.ask(QueryKind::Length))
    }

    /// Parses a value that a list of this type may hold.
    fn item(&mut self, item_type: ItemType) -> Result<Expression, Error> {
        let token = self.line.peek();
        match (item_type, token.kind) {
            (ItemType::Letter, TokenKind::String) => letter(self.line.advance()),
            (ItemType::Letter, _) => Err(self.line.expected("a letter in quotes")),
            (_, TokenKind::String) => Ok(self.scope.known_label(self.line.advance())?.into()),
            (ItemType::Number { decimals: 0 }, _) => self.integer(),
            (ItemType::Number { .. }, _) => Err(token.place.error("decimals cannot be counted")),
        }
    }

    /// Whether the next tokens name a list, and have too few indices to name one of its items.
    pub fn is_at_list(&self) -> bool {
        let Ok(Some(list)) = self.scope.resolve(self.line.peek()).map(Meaning::list) else {
            return false;
        };
        let mut index_count = 0;
        let mut open_brackets = 0;
        for offset in 1.. {
            let token = self.line.peek_nth(offset);
            match token.text {
                "[" if open_brackets == 0 => {
                    index_count += 1;
                    open_brackets += 1;
                }
                "[" => open_brackets += 1,
                _ if open_brackets == 0 || token.kind == TokenKind::LineEnd => break,
                "]" => open_brackets -= 1,
                _ => {}
            }
        }
        !self.is_at_call() && index_count < self.scope.lists[list].depth
    }

    pub fn list(&mut self) -> Result<Path, Error> {
        if !self.is_at_list() {
            self.scope.resolve(self.line.peek())?;
            return Err(self.line.expected("a list or a word"));
        }
        self.path()
    }

    fn list_of_integers(&mut self) -> Result<Path, Error> {
        let name = self.line.peek();
        let path = self.list()?;
        if path.item_type != (ItemType::Number { decimals: 0 }) {
            return Err(name
                .place
                .error(format!("expected a list of integers, found `{}`", name.text)));
        }
        Ok(path)
    }

    /// Parses the name of a list or a word, and any indices.
    pub fn path(&mut self) -> Result<Path, Error> {
        let name = self.line.advance();
        let list = self.scope.use_list(name)?;
        let info = &self.scope.lists[list];
        let mut path =
            Path { list, indices: Vec::new(), item_type: info.item_type, depth: info.depth };
        while path.depth > 0 && self.line.accept("[") {
            let place = self.line.peek().place;
            let index = self.integer()?;
            if matches!(index, Expression::Constant(..=0)) {
                return Err(place.error("expected an index that counts from 1"));
            }
            path.indices.push(index);
            path.depth -= 1;
            self.line.expect("]")?;
        }
        Ok(path)
    }

    /// Parses one or more operands that are separated by any of the `operators`.
    fn left_associative(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Expression, Error>,
    ) -> Result<Expression, Error> {
        let mut result = operand(self)?;
        while let Some(&(_, operator)) =
            operators.iter().find(|(symbol, _)| *symbol == self.line.peek().text)
        {
            self.line.advance();
            result = result.combine(operator, operand(self)?);
        }
        Ok(result)
    }
}

/// The code point of a string token that holds one letter.
pub fn letter(token: Token) -> Result<Expression, Error> {
    match token.string_chars()[..] {
        [letter] => Ok(i128::from(u32::from(letter.value)).into()),
        _ => Err(token.place.error(format!("expected one letter, found {}", token.text))),
    }
}
