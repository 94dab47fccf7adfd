//! An input, a word at a time. Empty lines and extra blanks are passed over.

#[derive(Clone, Copy)]
pub struct Words<'a> {
    text: &'a [u8],
    pub offset: usize,
    pub line: usize,
    /// A word of this line has been taken, so the next must be on it too.
    is_in_line: bool,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, line: 1, is_in_line: false }
    }

    /// Empty at the end of a line that has been begun, or of the input.
    pub fn take(&mut self) -> &'a [u8] {
        while let Some(&byte) = self.text.get(self.offset)
            && byte.is_ascii_whitespace()
            && !(byte == b'\n' && self.is_in_line)
        {
            self.line += usize::from(byte == b'\n');
            self.offset += 1;
        }
        let rest = &self.text[self.offset..];
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        (self.offset, self.is_in_line) = (self.offset + length, true);
        &rest[..length]
    }

    /// Ends the line. Returns a word that is left on it, if there is one.
    pub fn end_line(&mut self) -> &'a [u8] {
        let left = if self.is_in_line { self.take() } else { &[] };
        self.is_in_line = false;
        left
    }

    /// What an error says of the word that was taken last.
    pub fn describe(&self, word: &[u8]) -> String {
        match String::from_utf8_lossy(word) {
            word if word.chars().count() > 30 => {
                format!("`{word:.24}...`, of {} letters", word.chars().count())
            }
            word if !word.is_empty() => format!("`{word}`"),
            _ if self.text[self.offset..].trim_ascii().is_empty() => "the end of the input".into(),
            _ => "the end of the line".into(),
        }
    }
}
