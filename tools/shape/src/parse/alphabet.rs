//! Parses the letters that a word may use, such as `"a-z."`.

use super::lexer::Line;
use super::token::{StringChar, TokenKind};
use crate::error::Error;
use std::collections::BTreeSet;

const MAX_LETTERS: usize = 20_000;

/// Returns each letter once, in the order in which they were written. A `-` between two letters
/// makes a range. At either end of the string, or after a `\`, it is an ordinary letter.
pub fn parse_alphabet(line: &mut Line) -> Result<Vec<char>, Error> {
    if line.peek().kind != TokenKind::String {
        return Err(line.expected("letters in quotes, such as \"a-z\""));
    }
    let token = line.advance();
    let chars = token.string_chars();
    let mut rest = &chars[..];
    let mut letters = Vec::new();
    loop {
        match rest {
            [first, StringChar { value: '-', is_escaped: false }, last, tail @ ..] => {
                if last.value < first.value {
                    return Err(token.place.error(format!(
                        "expected letters in order, found `{}-{}`; put a plain `-` last",
                        first.value, last.value
                    )));
                }
                letters.extend(first.value..=last.value);
                rest = tail;
            }
            [letter, tail @ ..] => {
                letters.push(letter.value);
                rest = tail;
            }
            [] => break,
        }
        if letters.len() > MAX_LETTERS {
            return Err(token.place.error(format!("expected at most {MAX_LETTERS} letters")));
        }
    }

    let mut seen = BTreeSet::new();
    letters.retain(|&letter| seen.insert(letter));
    if letters.is_empty() || letters.iter().any(|letter| letter.is_whitespace()) {
        return Err(token.place.error("expected letters, and no blank: a blank ends a word"));
    }
    Ok(letters)
}
