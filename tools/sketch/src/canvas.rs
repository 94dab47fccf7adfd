//! A grid of styled characters.

use crate::style::Style;
use std::fmt::Display;

const BLANK: Cell = Cell { character: ' ', style: Style::Plain };
const WRAP_COLUMN: usize = 80;

/// A grid that grows to hold what is written at its cursor. Each character takes one column.
#[derive(Default)]
pub struct Canvas {
    rows: Vec<Vec<Cell>>,
    column: usize,
    row: usize,
}

#[derive(Clone, Copy)]
struct Cell {
    character: char,
    style: Style,
}

/// Adjacent characters of one row that have the same style.
pub(crate) struct Span {
    pub text: String,
    pub style: Style,
}

impl Canvas {
    /// Moves the cursor. Columns and rows count from 0.
    pub fn at(&mut self, column: usize, row: usize) -> &mut Self {
        self.column = column;
        self.row = row;
        self
    }

    /// Moves the cursor to `column` of its current row.
    pub fn tab(&mut self, column: usize) -> &mut Self {
        self.at(column, self.row)
    }

    /// Moves the cursor to the start of the next row.
    pub fn newline(&mut self) -> &mut Self {
        self.at(0, self.row + 1)
    }

    /// Moves the cursor to column `indent` of the next row, if `width` more characters would make
    /// the current row wider than 80 columns.
    pub fn wrap(&mut self, width: usize, indent: usize) -> &mut Self {
        if self.column + width > WRAP_COLUMN { self.newline().tab(indent) } else { self }
    }

    /// Writes `text` over whatever is at the cursor, and moves the cursor past it.
    pub fn write(&mut self, text: impl Display, style: Style) -> &mut Self {
        if self.row >= self.rows.len() {
            self.rows.resize(self.row + 1, Vec::new());
        }
        let cells = &mut self.rows[self.row];
        for character in text.to_string().chars() {
            if self.column >= cells.len() {
                cells.resize(self.column + 1, BLANK);
            }
            cells[self.column] = Cell { character, style };
            self.column += 1;
        }
        self
    }

    pub(crate) fn rows_of_spans(&self) -> impl Iterator<Item = Vec<Span>> {
        self.rows.iter().map(|cells| split_into_spans(cells))
    }

    pub(crate) fn to_text(&self, use_color: bool) -> String {
        let mut text = String::new();
        for row in self.rows_of_spans() {
            let mut line = String::new();
            for span in row {
                if use_color {
                    line += &span.style.paint(&span.text);
                } else {
                    line += &span.text;
                }
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}

fn split_into_spans(cells: &[Cell]) -> Vec<Span> {
    cells
        .chunk_by(|left, right| left.style == right.style)
        .map(|run| Span {
            text: run.iter().map(|cell| cell.character).collect(),
            style: run[0].style,
        })
        .collect()
}
