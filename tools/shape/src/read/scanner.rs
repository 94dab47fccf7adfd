//! Splits an input into tokens at whitespace, and skips blank lines.

/// An error message shortens a token that has more characters than this.
const MAX_QUOTED_CHARS: usize = 30;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    input: &'a [u8],
    /// The number of bytes that have been consumed.
    pub offset: usize,
    /// The current line, counted from 1.
    pub line: usize,
    /// Whether a token of this line has been read. The next token must then be on this line too.
    is_mid_line: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { input, offset: 0, line: 1, is_mid_line: false }
    }

    /// Returns an empty token at the end of the input, and at the end of a line until
    /// [`Self::end_line`] is called.
    pub fn next_token(&mut self) -> &'a [u8] {
        self.skip_whitespace();
        let rest = &self.input[self.offset..];
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        self.offset += length;
        self.is_mid_line = true;
        &rest[..length]
    }

    /// Lets the next token come from a new line. Fails with the first token that is left on the
    /// current line, if there is one.
    pub fn end_line(&mut self) -> Result<(), &'a [u8]> {
        let leftover = if self.is_mid_line { self.next_token() } else { &[] };
        self.is_mid_line = false;
        if leftover.is_empty() { Ok(()) } else { Err(leftover) }
    }

    /// Whether the current line has no more tokens.
    pub fn is_at_line_end(mut self) -> bool {
        self.next_token().is_empty()
    }

    /// Whether the next line has exactly these words. With no words: whether the input has ended.
    pub fn is_at_line(mut self, words: &[String]) -> bool {
        words.iter().all(|word| self.next_token() == word.as_bytes()) && self.is_at_line_end()
    }

    /// Describes the token that was read last, for an error message.
    pub fn describe(&self, token: &[u8]) -> String {
        let token = String::from_utf8_lossy(token);
        let length = token.chars().count();
        if length > MAX_QUOTED_CHARS {
            format!("`{token:.24}...`, of {length} letters")
        } else if length > 0 {
            format!("`{token}`")
        } else if self.input[self.offset..].trim_ascii().is_empty() {
            "the end of the input".into()
        } else {
            "the end of the line".into()
        }
    }

    fn skip_whitespace(&mut self) {
        while let Some(&byte) = self.input.get(self.offset)
            && byte.is_ascii_whitespace()
        {
            if byte == b'\n' {
                if self.is_mid_line {
                    return;
                }
                self.line += 1;
            }
            self.offset += 1;
        }
    }
}
