//! Splits the text of a shape into lines of tokens.

use super::token::{Token, TokenKind};
use crate::error::{Error, Place};

/// The first match is used, so `..=` must come before `..`, and `<=` before `<`.
const PUNCTUATION: [&str; 24] = [
    "..=", "..", "==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^", "(",
    ")", "[", "]", ",", ":", "!", "|",
];
const MAX_LINES: usize = 500;
/// This limit also bounds the depth of an expression, so the parser cannot overflow the stack.
const MAX_TOKENS_PER_LINE: usize = 200;
const TAB_WIDTH: usize = 4;

/// Returns the lines of `text`, without those that are blank or hold only a comment.
pub fn tokenize(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let mut lines = Vec::new();
    for (line_text, line_number) in text.lines().zip(1..) {
        if line_number > MAX_LINES {
            let place = Place { line: line_number, column: 1 };
            return Err(place.error(format!("a shape may have at most {MAX_LINES} lines")));
        }
        let line = Line::new(line_text, line_number)?;
        if !line.is_at_end() {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// A cursor over the tokens of one line.
pub struct Line<'a> {
    pub indent: usize,
    /// The last token is always a [`TokenKind::LineEnd`].
    tokens: Vec<Token<'a>>,
    cursor: usize,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, line_number: usize) -> Result<Self, Error> {
        let mut rest = text.trim_start();
        let margin = &text[..text.len() - rest.len()];
        let indent = margin.chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        let mut tokens = Vec::new();
        loop {
            let column = text[..text.len() - rest.len()].chars().count() + 1;
            let place = Place { line: line_number, column };
            if tokens.len() > MAX_TOKENS_PER_LINE {
                let message =
                    format!("a line may have at most {MAX_TOKENS_PER_LINE} words and signs");
                return Err(place.error(message));
            }
            let token = first_token(rest, place)?;
            tokens.push(token);
            if token.kind == TokenKind::LineEnd {
                return Ok(Self { indent, tokens, cursor: 0 });
            }
            rest = rest[token.text.len()..].trim_start();
        }
    }

    pub fn peek(&self) -> Token<'a> {
        self.peek_nth(0)
    }

    /// Looks `n` tokens past the next one. Beyond the end of the line, it returns the line's end.
    pub fn peek_nth(&self, n: usize) -> Token<'a> {
        self.tokens[(self.cursor + n).min(self.tokens.len() - 1)]
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().kind == TokenKind::LineEnd
    }

    /// Consumes the next token and returns it.
    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.cursor += 1;
        token
    }

    /// Consumes the next token if it is `text`, and returns whether it was.
    pub fn accept(&mut self, text: &str) -> bool {
        let is_match = self.peek().text == text;
        if is_match {
            self.advance();
        }
        is_match
    }

    /// Consumes the next token, which must be `text`.
    pub fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expect_end(&self) -> Result<(), Error> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Creates the error "expected `what`, found ..." for the next token.
    pub fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let found = match token.kind {
            TokenKind::LineEnd => "the end of the line".into(),
            _ => format!("`{}`", token.text),
        };
        token.place.error(format!("expected {what}, found {found}"))
    }
}

/// Returns the token at the start of `text`.
fn first_token(text: &str, place: Place) -> Result<Token<'_>, Error> {
    let token = |kind, length: usize| Token { kind, text: &text[..length], place };
    match text.chars().next() {
        None | Some('#') => Ok(token(TokenKind::LineEnd, 0)),
        Some('0'..='9') => Ok(token(TokenKind::Number, number_length(text))),
        Some(first) if first.is_alphabetic() || first == '_' => {
            Ok(token(TokenKind::Name, name_length(text)))
        }
        Some('"') => match string_length(text) {
            Some(length) => Ok(token(TokenKind::String, length)),
            None => Err(place.error("expected a closing `\"`")),
        },
        Some(first) => match PUNCTUATION.into_iter().find(|symbol| text.starts_with(symbol)) {
            Some(symbol) => Ok(token(TokenKind::Punctuation, symbol.len())),
            None => Err(unexpected_character(first, place)),
        },
    }
}

fn name_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}

/// Letters belong to the token, so `2e5` is one number and `2n` is reported as one bad number.
fn number_length(text: &str) -> usize {
    let whole = name_length(text);
    match text.as_bytes()[whole..] {
        [b'.', b'0'..=b'9', ..] => whole + 1 + name_length(&text[whole + 1..]),
        _ => whole,
    }
}

/// The length includes both quotes. Returns `None` if the closing quote is missing.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (offset, c) in text.char_indices().skip(1) {
        if c == '"' && !is_escaped {
            return Some(offset + 1);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

/// Characters that are often pasted from a problem statement get a hint on what to write instead.
fn unexpected_character(character: char, place: Place) -> Error {
    let expected = match character {
        '=' => "`==`, or `in` before a range",
        '\'' | '“' | '”' | '‘' | '’' => "a plain `\"`",
        '≤' | '≦' => "`<=`, or a range such as `n in 1..=5`",
        '×' | '·' | '⋅' => "`*`",
        '−' | '–' => "a plain `-`",
        _ => "a name, a number, a sign or a word in quotes",
    };
    let found = character.escape_debug().to_string().replace(r"\'", "'");
    place.error(format!("expected {expected}, found `{found}`"))
}
