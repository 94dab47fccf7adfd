//! A token of a shape, and the value of a number or a string token.

use crate::error::{Error, Place};
use crate::number::MAX_DECIMALS;
use crate::range::MAX_BOUND;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Number,
    String,
    Punctuation,
    LineEnd,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// The token as it was written. A string includes its quotes.
    pub text: &'a str,
    pub place: Place,
}

/// The number `value / 10^decimals`. `2.50` has two decimals, and `2.5e5` has none.
pub struct NumberLiteral {
    pub value: i128,
    pub decimals: u32,
}

/// A character of a string token.
#[derive(Clone, Copy)]
pub struct StringChar {
    pub value: char,
    /// Whether a `\` came before the character.
    pub is_escaped: bool,
}

impl Token<'_> {
    /// The value of a number token.
    pub fn number(self) -> Result<NumberLiteral, Error> {
        parse_literal(self.text).ok_or_else(|| {
            self.place.error(format!(
                "expected a number up to 1e36, such as `2e5` or `2 * n`, found `{}`",
                self.text
            ))
        })
    }

    /// The text between the quotes of a string token, without its escapes.
    pub fn string(self) -> String {
        self.string_chars().iter().map(|c| c.value).collect()
    }

    /// The characters between the quotes of a string token.
    pub fn string_chars(self) -> Vec<StringChar> {
        let mut rest = self.text[1..self.text.len() - 1].chars();
        let mut chars = Vec::new();
        while let Some(first) = rest.next() {
            let is_escaped = first == '\\';
            let value = if is_escaped { rest.next().unwrap_or(first) } else { first };
            chars.push(StringChar { value, is_escaped });
        }
        chars
    }
}

fn parse_literal(text: &str) -> Option<NumberLiteral> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let exponent: u32 = exponent.parse().ok()?;
    let fraction_digits = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len()) as u32;
    let digits: i128 = mantissa.replace('.', "").parse().ok()?;
    let scale = 10_i128.checked_pow(exponent.saturating_sub(fraction_digits))?;
    let value = digits.checked_mul(scale)?;
    if value.unsigned_abs() > MAX_BOUND || fraction_digits > MAX_DECIMALS {
        return None;
    }
    Some(NumberLiteral { value, decimals: fraction_digits.saturating_sub(exponent) })
}
