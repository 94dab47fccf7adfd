//! Styled characters on a grid.

use crate::Style;
use std::fmt::Display;

const BLANK: (char, Style) = (' ', Style::Plain);
const WRAP_COLUMN: usize = 80;

/// A grid that grows to hold what is written at its cursor. Each character takes one column.
#[derive(Default)]
pub struct Canvas {
    rows: Vec<Vec<(char, Style)>>,
    column: usize,
    row: usize,
}

impl Canvas {
    /// Moves the cursor.
    pub fn at(&mut self, column: usize, row: usize) -> &mut Self {
        (self.column, self.row) = (column, row);
        self
    }

    /// Moves the cursor along its row.
    pub fn tab(&mut self, column: usize) -> &mut Self {
        self.at(column, self.row)
    }

    /// Moves the cursor to the start of the next row.
    pub fn newline(&mut self) -> &mut Self {
        self.at(0, self.row + 1)
    }

    /// Goes on to column `indent` of the next row, unless `width` more characters fit in this one.
    pub fn wrap(&mut self, width: usize, indent: usize) -> &mut Self {
        if self.column + width > WRAP_COLUMN { self.newline().tab(indent) } else { self }
    }

    /// Writes over whatever is at the cursor, and moves the cursor past it.
    pub fn write(&mut self, text: impl Display, style: Style) -> &mut Self {
        self.rows.resize(self.rows.len().max(self.row + 1), Vec::new());
        let cells = &mut self.rows[self.row];
        for character in text.to_string().chars() {
            cells.resize(cells.len().max(self.column + 1), BLANK);
            cells[self.column] = (character, style);
            self.column += 1;
        }
        self
    }

    /// Each row, as stretches of one style.
    pub(crate) fn spans(&self) -> impl Iterator<Item = impl Iterator<Item = (String, Style)>> {
        self.rows.iter().map(|cells| {
            let spans = cells.chunk_by(|left, right| left.1 == right.1);
            spans.map(|span| (span.iter().map(|cell| cell.0).collect(), span[0].1))
        })
    }

    pub(crate) fn to_text(&self, colored: bool) -> String {
        let paint = |(text, style): (String, Style)| {
            if colored && style != Style::Plain {
                format!("\x1b[{}m{text}\x1b[0m", style.ansi())
            } else {
                text
            }
        };
        self.spans()
            .map(|row| row.map(paint).collect::<String>().trim_end().to_owned() + "\n")
            .collect()
    }
}
