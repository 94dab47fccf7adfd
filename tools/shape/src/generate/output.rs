//! The text of the input that is being built, with a limit on its size.

use super::failure::Failure;
use crate::ast::MAX_VALUES;
use crate::error::Place;
use crate::number::write_number;

pub struct Output {
    pub text: String,
    /// The numbers, letters and rows that have been reserved for the text.
    pub value_count: usize,
    /// Like `value_count`, but it includes the values that were rolled back.
    pub attempted_values: usize,
    pub max_values: usize,
}

/// A state of an [`Output`] that it can roll back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    text_length: usize,
    value_count: usize,
}

impl Default for Output {
    fn default() -> Self {
        Self { text: String::new(), value_count: 0, attempted_values: 0, max_values: MAX_VALUES }
    }
}

impl Output {
    /// Counts `count` more values against the limit. Call this before allocating memory for them.
    pub fn reserve(&mut self, place: Place, count: i128) -> Result<(), Failure> {
        if count > (self.max_values - self.value_count) as i128 {
            return Err(Failure::TooLarge(place));
        }
        let count = usize::try_from(count).map_err(|_| Failure::Stuck(place))?;
        self.value_count += count;
        self.attempted_values += count;
        Ok(())
    }

    pub fn push_literal(&mut self, literal: &str) {
        self.begin_token();
        self.text.push_str(literal);
    }

    pub fn push_number(&mut self, value: i128, decimals: u32) {
        self.begin_token();
        write_number(&mut self.text, value, decimals);
    }

    /// Writes a word from indices into `alphabet`.
    pub fn push_word(&mut self, letters: &[i128], alphabet: &[char]) {
        if letters.is_empty() {
            return;
        }
        self.begin_token();
        self.text.extend(letters.iter().map(|&index| alphabet[index as usize]));
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
    }

    /// Whether the first line since the checkpoint has exactly these words.
    pub fn has_line_at(&self, checkpoint: Checkpoint, words: &[String]) -> bool {
        let first_line = self.text[checkpoint.text_length..].lines().next().unwrap_or_default();
        first_line.split_ascii_whitespace().eq(words)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { text_length: self.text.len(), value_count: self.value_count }
    }

    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.text.truncate(checkpoint.text_length);
        self.value_count = checkpoint.value_count;
    }

    fn begin_token(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
    }
}
