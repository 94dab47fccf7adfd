//! Follows the steps of a layout through one sample.
//!
//! A cursor stops where the steps run out, even inside the first row of a block. It can go on from
//! there when the search has added more steps.

use super::count::{Context, List};
use super::layout::{Length, Line, MAX_FIELDS, Rows, Step};

#[derive(Clone)]
pub struct Cursor<'a> {
    /// The lines that have not been read.
    pub remaining: &'a [Line<'a>],
    pub context: Context<'a>,
    next_step: usize,
    loops: Vec<Loop<'a>>,
}

/// A `Repeat` that the cursor is inside of.
#[derive(Clone, Copy)]
struct Loop<'a> {
    position: usize,
    rows: Rows<'a>,
    stated_rows: Option<usize>,
    /// The row that is being read, counted from 1. It is 0 in a block that has no rows.
    row: usize,
    /// The lines that remained before the first row.
    lines: &'a [Line<'a>],
    outer_variable_count: usize,
    outer_index: Option<usize>,
    outer_list: Option<List<'a>>,
}

/// Is told what a cursor reads. `position` is that of the step in the layout.
pub trait Observer<'a> {
    fn line(&mut self, position: usize, tokens: &'a [&'a str], context: &Context<'a>);
    fn repeat(&mut self, position: usize, rows: usize);
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        Self { remaining: lines, context: Context::default(), next_step: 0, loops: Vec::new() }
    }

    /// Follows the steps that are new since the last call. Returns `None` if the sample does not
    /// match them.
    pub fn advance(&mut self, steps: &[Step<'a>], observer: &mut impl Observer<'a>) -> Option<()> {
        while let Some(&step) = steps.get(self.next_step) {
            let position = self.next_step;
            self.next_step += 1;
            match step {
                Step::Line { fields, .. } if self.is_skipping() => {
                    self.context.variables.extend(std::iter::repeat_n("", fields));
                }
                Step::Tagged if self.is_skipping() => {}
                Step::Line { fields, list } => {
                    let tokens = self.read_line(fields, list)?;
                    observer.line(position, tokens, &self.context);
                }
                Step::Tagged => {
                    let tokens = self.remaining.split_off_first()?;
                    (tokens.len() <= MAX_FIELDS).then_some(())?;
                    observer.line(position, tokens, &self.context);
                }
                Step::Repeat(rows) => self.enter_block(position, rows)?,
                Step::End => self.end_row(steps, observer)?,
            }
        }
        Some(())
    }

    /// Whether the cursor is in a block that has no rows in this sample.
    pub fn is_skipping(&self) -> bool {
        self.loops.last().is_some_and(|innermost| innermost.row == 0)
    }

    /// The number of lines that each row of the open block has left, if all rows are equally long
    /// and end with the input. Outside any block, that is all remaining lines.
    pub fn lines_left_in_row(&self) -> Option<usize> {
        let [only] = self.loops[..] else {
            return self.loops.is_empty().then_some(self.remaining.len());
        };
        let rows = only.stated_rows.filter(|&rows| rows > 0)?;
        let lines_read = only.lines.len() - self.remaining.len();
        (only.lines.len() / rows).checked_sub(lines_read)
    }

    fn read_line(&mut self, fields: usize, list: Option<Length>) -> Option<&'a [&'a str]> {
        // An empty list is written as a blank line, and blank lines have been dropped.
        let is_blank = fields == 0
            && matches!(list, Some(Length::Stated(count)) if count.evaluate(&self.context) == Some(0));
        let tokens: &[&str] = if is_blank { &[] } else { self.remaining.split_off_first()? };
        let (field_tokens, elements) = tokens.split_at_checked(fields)?;
        self.context.variables.extend(field_tokens);
        let length = match list {
            None => 0,
            Some(Length::Stated(count)) => count.evaluate(&self.context)?,
            Some(Length::UpToLineEnd) => elements.len(),
        };
        if list.is_some() {
            self.context.latest_list = Some(List::OnOneLine(elements));
        }
        (elements.len() == length).then_some(tokens)
    }

    fn enter_block(&mut self, position: usize, rows: Rows<'a>) -> Option<()> {
        let stated_rows = match rows {
            _ if self.is_skipping() => Some(0),
            Rows::Stated(count) => Some(count.evaluate(&self.context)?),
            Rows::UpToMarker(_) | Rows::UpToInputEnd => None,
        };
        // The one row to spare is for a triangle whose first or last row is empty.
        if stated_rows.is_some_and(|rows| rows > self.remaining.len() + 1) {
            return None;
        }
        let mut entered = Loop {
            position,
            rows,
            stated_rows,
            row: 0,
            lines: self.remaining,
            outer_variable_count: self.context.variables.len(),
            outer_index: self.context.index,
            outer_list: self.context.latest_list,
        };
        if self.has_another_row(&entered) {
            entered.row = 1;
            self.context.index = Some(1);
        }
        self.loops.push(entered);
        Some(())
    }

    /// Goes back to the start of the block if it has another row, and otherwise leaves it.
    fn end_row(&mut self, steps: &[Step], observer: &mut impl Observer<'a>) -> Option<()> {
        let mut current = self.loops.pop()?;
        let lines_read = current.lines.len() - self.remaining.len();
        // Without this check, rows that read nothing would never reach their end.
        if current.row > lines_read && current.stated_rows.is_none() {
            return None;
        }
        self.context.latest_list = current.outer_list;
        if self.has_another_row(&current) {
            current.row += 1;
            self.context.index = Some(current.row);
            self.context.variables.truncate(current.outer_variable_count);
            self.next_step = current.position + 1;
            self.loops.push(current);
            return Some(());
        }

        self.context.index = current.outer_index;
        self.context.variables[current.outer_variable_count..].fill("");
        if self.is_skipping() {
            return Some(());
        }
        if steps[current.position + 1..].starts_with(&[Step::fields(1), Step::End]) {
            self.context.latest_list = Some(List::OnePerLine(&current.lines[..lines_read]));
        }
        if matches!(current.rows, Rows::UpToMarker(_)) {
            self.remaining.split_off_first()?;
        }
        observer.repeat(current.position, current.row);
        Some(())
    }

    fn has_another_row(&self, current: &Loop) -> bool {
        match (current.stated_rows, current.rows) {
            (Some(rows), _) => current.row < rows,
            (None, Rows::UpToMarker(marker)) => {
                self.remaining.first().is_some_and(|line| line != marker)
            }
            (None, _) => !self.remaining.is_empty(),
        }
    }
}
