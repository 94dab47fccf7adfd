//! One line of a shape, as tokens.

use crate::error::{Error, Place};

/// Longest first.
const SIGNS: [&str; 23] = [
    "..=", "..", "==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "(",
    ")", "[", "]", ",", ":", "!",
];
/// It also bounds how deep an expression can be.
const MOST_TOKENS: usize = 200;
const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Name,
    Number,
    /// In quotes.
    Text,
    Sign,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub place: Place,
}

pub struct Line<'a> {
    pub indent: usize,
    /// Those not yet taken, last first. The end is never taken.
    tokens: Vec<Token<'a>>,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, number: usize) -> Result<Self, Error> {
        let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
        let margin = text[..text.len() - rest.len()].chars();
        let indent = margin.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        loop {
            let place =
                Place { line: number, column: text[..text.len() - rest.len()].chars().count() + 1 };
            if tokens.len() > MOST_TOKENS {
                return Err(
                    place.error(format!("a line may have at most {MOST_TOKENS} words and signs"))
                );
            }
            let (class, length) = measure(rest).map_err(|message| place.error(message))?;
            tokens.push(Token { class, text: &rest[..length], place });
            if class == Class::End {
                tokens.reverse();
                return Ok(Self { indent, tokens });
            }
            rest = rest[length..].trim_start();
        }
    }

    /// The next token, or one `ahead` of it.
    pub fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens[self.tokens.len().saturating_sub(ahead + 1)]
    }

    pub fn is_at_end(&self) -> bool {
        self.peek(0).class == Class::End
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek(0);
        self.tokens.truncate((self.tokens.len() - 1).max(1));
        token
    }

    /// Takes the next token if it is this one.
    pub fn accept(&mut self, text: &str) -> bool {
        (self.peek(0).text == text).then(|| self.take()).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let Token { class, text, place } = self.peek(0);
        let found =
            if class == Class::End { "the end of the line".into() } else { format!("`{text}`") };
        place.error(format!("expected {what}, found {found}"))
    }
}

/// The class and the length of the token that `rest` starts with.
fn measure(rest: &str) -> Result<(Class, usize), String> {
    let word = |from: usize| {
        rest[from..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .map_or(rest.len(), |end| from + end)
    };
    Ok(match rest.chars().next() {
        None | Some('#') => (Class::End, 0),
        Some('0'..='9') => {
            let has_places = matches!(rest.as_bytes()[word(0)..], [b'.', b'0'..=b'9', ..]);
            (Class::Number, if has_places { word(word(0) + 1) } else { word(0) })
        }
        Some(first) if first.is_alphabetic() || first == '_' => (Class::Name, word(0)),
        Some('"') => {
            let mut is_escaped = false;
            let closes = |c| {
                let closes = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            };
            (Class::Text, 2 + rest[1..].find(closes).ok_or("expected a closing `\"`")?)
        }
        Some(other) => {
            let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign)).ok_or_else(|| {
                let meant = match other {
                    '=' => "`==`, or `in` before a range",
                    '\'' | '“' | '”' | '‘' | '’' => "a plain `\"`",
                    '≤' | '≦' => "`<=`, or a range such as `n in 1..=5`",
                    '×' | '·' | '⋅' => "`*`",
                    '−' | '–' => "a plain `-`",
                    '|' => "`||`, or `len(s)` for a word's length",
                    _ => "a name, a number, a sign or a word in quotes",
                };
                let found = other.escape_debug().to_string().replace(r"\'", "'");
                format!("expected {meant}, found `{found}`")
            })?;
            (Class::Sign, sign.len())
        }
    })
}

impl Token<'_> {
    /// A number's digits, and how many of them come after the point. `2.5e5` has none there.
    pub fn number(self) -> Result<(i128, u32), Error> {
        let parse = || {
            let text = self.text.replace('_', "");
            let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
            let places = digits.split_once('.').map_or(0, |(_, places)| places.len()) as u32;
            let exponent: u32 = exponent.parse().ok()?;
            let scale = 10_i128.checked_pow(exponent.saturating_sub(places))?;
            let value = digits.replace('.', "").parse::<i128>().ok()?.checked_mul(scale)?;
            (value <= 10_i128.pow(36) && places <= 18)
                .then_some((value, places.saturating_sub(exponent)))
        };
        let found = self.text;
        parse().ok_or_else(|| {
            self.place.error(format!(
                "expected a number up to 1e36, such as `2e5` or `2 * n`, found `{found}`"
            ))
        })
    }

    /// What is between the quotes. Each character comes with whether a `\` was before it.
    pub fn characters(self) -> Vec<(char, bool)> {
        let mut inner = self.text[1..self.text.len() - 1].chars();
        let next = || {
            inner
                .next()
                .map(|c| if c == '\\' { (inner.next().unwrap_or(c), true) } else { (c, false) })
        };
        std::iter::from_fn(next).collect()
    }
}
