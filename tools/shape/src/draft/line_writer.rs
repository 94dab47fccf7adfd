//! Writes the fields and the list of one line, with names and guessed bounds.

use super::column::Column;
use super::count::Count;
use super::layout::Length;
use super::names::{LIST_NAMES, SIZE_NAMES, VALUE_NAMES};
use super::reading::SampleLine;
use super::writer::{NamedList, Writer, unstated_count};
use std::collections::BTreeSet;
use std::ops::Range;

// The upper bounds that problems most often have.
const USUAL_VALUE_LIMIT: i128 = 1_000_000_000;
const USUAL_ROW_LENGTH_LIMIT: i128 = 1000;
/// A list of words is written as a choice of the samples' words, if they are no more than this.
const MAX_LIST_WORDS: usize = 60;

struct Field {
    name: String,
    text: String,
}

impl Field {
    fn among(name: String, values: &str) -> Self {
        Self { text: format!("{name} in {values}"), name }
    }
}

impl Writer<'_, '_> {
    /// Returns `None` if no shape can describe the list's values.
    pub fn line(&mut self, position: usize, fields: usize, list: Option<Length>) -> Option<String> {
        let lines = &self.reading.lines[position];
        let mut parts = Vec::new();
        for index in 0..fields {
            let column = Column::field(lines, index);
            let field = match self.sizes.limit(self.variable_names.len()) {
                Some(limit) => {
                    let is_inner = self.is_in_repeat() && self.names.is_taken("n");
                    let names = if is_inner { "kc" } else { SIZE_NAMES };
                    Field::among(self.names.take(names), &column.size_range(limit)?)
                }
                None if self.sizes.lists_of_lengths.contains(&position) => self.row_length(&column),
                None => self.value(&column),
            };
            self.variable_names.push(field.name);
            parts.push(field.text);
        }
        if let Some(length) = list {
            parts.push(self.list(position, fields, length)?);
        }
        Some(parts.join(", "))
    }

    /// Writes fields that no later line refers to.
    pub fn unnamed_fields(&mut self, lines: &[&SampleLine], indices: Range<usize>) -> Vec<String> {
        let columns = indices.map(|index| Column::field(lines.iter().copied(), index));
        let (names, texts): (Vec<_>, _) =
            columns.map(|column| self.value(&column)).map(|it| (it.name, it.text)).unzip();
        self.names.release_values(&names);
        texts
    }

    fn list(&mut self, position: usize, fields: usize, length: Length) -> Option<String> {
        let lines = &self.reading.lines[position];
        let elements = Column::from_tokens(lines, |tokens| &tokens[fields..]);
        let length = match length {
            Length::Stated(count) => self.count(count),
            Length::UpToLineEnd => unstated_count(lines.iter().map(|line| line.tokens.len())),
        };
        let range = if self.sizes.lists_of_lengths.contains(&position) {
            elements.size_range(USUAL_ROW_LENGTH_LIMIT)
        } else {
            self.value_range(&elements)
        };
        let values = range.or_else(|| choice(&elements.distinct_tokens(), MAX_LIST_WORDS))?;

        let is_permutation = values == format!("1..={length}")
            && lines.iter().all(|line| are_distinct(&line.tokens[fields..]));
        let name = self.names.take(if is_permutation { "p" } else { LIST_NAMES });
        let text = format!("{name}[{length}] in {values}");
        self.latest_list = Some(NamedList { name, position });
        Some(if is_permutation { text + " distinct" } else { text })
    }

    /// Writes a number or a word that gives the length of a later row.
    fn row_length(&mut self, column: &Column) -> Field {
        if let Some(range) = column.size_range(USUAL_ROW_LENGTH_LIMIT) {
            return Field::among(self.names.take("kc"), &range);
        }
        let name = self.names.take("s");
        let longest = column.max_length().max(100);
        Field { text: format!("{name}[1..={longest}] of {}", column.guess_alphabet()), name }
    }

    fn value(&mut self, column: &Column) -> Field {
        let length = column.length_formula(|length| self.can_use(length));
        // Tokens of a stated length are words even if they consist of digits, like a grid's rows.
        let has_word_lengths =
            length.is_some() && column.max_length() > 3 && column.token_count() > 1;
        if !has_word_lengths && let Some(range) = self.value_range(column) {
            return Field::among(self.names.take(VALUE_NAMES), &range);
        }
        if length.is_none()
            && self.is_in_repeat()
            && let Some(keywords) = keywords(column)
        {
            return Field::among(self.names.take("o"), &keywords);
        }
        self.word(column, length)
    }

    fn word(&mut self, column: &Column, length: Option<Count>) -> Field {
        let longest = column.max_length();
        let name = self.names.take(if longest == 1 { "c" } else { "s" });
        let is_one_of_many = !self.blocks.is_empty();
        let length = match length {
            Some(length) => format!("[{}]", self.count(length)),
            None if longest == 1 => String::new(),
            None if column.has_fixed_length() => format!("[{longest}]"),
            None if is_one_of_many && longest <= 20 => "[1..=20]".into(),
            None => {
                if is_one_of_many {
                    self.add_sum(format!("len({name})"));
                }
                format!("[1..={}]", if longest <= 200_000 { "2e5" } else { "1e7" })
            }
        };
        Field { text: format!("{name}{length} of {}", column.guess_alphabet()), name }
    }

    /// Returns `1..=n` if the tokens look like indices into the first size `n`, and otherwise a
    /// range with a usual limit. Returns `None` if the tokens are not numbers.
    fn value_range(&self, column: &Column) -> Option<String> {
        if column.looks_like_flags() {
            return Some("0..=1".into());
        }
        if let Some(first_size) = self.sizes.variables().next()
            && let Some(name) = self.variable_names.get(first_size)
            && column.index_base(first_size) == Some(1)
        {
            return Some(format!("1..={name}"));
        }
        column.guess_range(USUAL_VALUE_LIMIT)
    }
}

/// Writes a token that stands for itself.
pub fn literal(token: &str) -> String {
    if token.parse::<i8>().is_ok() { token.to_owned() } else { quote(token) }
}

/// Returns text such as `"add" | "del"`, if the column has a few words that come again and again.
fn keywords(column: &Column) -> Option<String> {
    let words = column.distinct_tokens();
    let are_keywords = column.max_length() > 1
        && words.len() > 1
        && column.token_count() >= 2 * words.len()
        && words.iter().all(|word| word.chars().all(|c| c.is_alphabetic() || c == '_'));
    choice(&words, 4).filter(|_| are_keywords)
}

fn choice(words: &BTreeSet<&str>, max_words: usize) -> Option<String> {
    (1..=max_words)
        .contains(&words.len())
        .then(|| words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" | "))
}

fn quote(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

fn are_distinct(tokens: &[&str]) -> bool {
    tokens.iter().collect::<BTreeSet<_>>().len() == tokens.len()
}
