//! Proposes what may come next in a layout, from what comes next in one sample.

use super::count::Count;
use super::cursor::Cursor;
use super::layout::{Length, MAX_FIELDS, Rows, Step};

/// The most fields that may come before a list on its line.
const MAX_FIELDS_BEFORE_LIST: usize = 3;
/// A fixed number of lines is only drafted as a `repeat` if there are at least this many.
const MIN_FIXED_ROWS: usize = 4;
/// An end marker is looked for in this many lines, and in the last line.
const MAX_LINES_BEFORE_MARKER: usize = 100;
const END_WORDS: [&str; 9] =
    ["end", "endofinput", "eof", "eoi", "exit", "quit", "stop", "done", "***"];

/// The steps for a line that is not repeated.
pub fn single_lines<'a>(cursor: &Cursor<'a>) -> Vec<Step<'a>> {
    let mut steps = lines(cursor);
    steps.retain(|step| step.count().is_none_or(|count| is_worth_trying(count, cursor)));
    steps
}

/// The steps for a line that is repeated, given a cursor at its first row.
pub fn repeated_lines<'a>(cursor: Option<&Cursor<'a>>) -> Vec<Step<'a>> {
    // If the first test has no such rows, their width can only be guessed.
    let mut steps = cursor.map_or_else(|| (1..=4).map(Step::fields).collect(), lines);
    steps.push(Step::Tagged);
    steps
}

/// Some formula or other is 0 or 1 nearly anywhere, so only the usual ones may be that small.
fn is_worth_trying(count: Count, cursor: &Cursor) -> bool {
    count.is_usual() || (!count.depends_on_index() && count.evaluate(&cursor.context) > Some(1))
}

/// The steps that match the cursor's next line, or a blank line before it.
fn lines<'a>(cursor: &Cursor<'a>) -> Vec<Step<'a>> {
    let tokens = cursor.remaining.first().map_or(&[][..], Vec::as_slice);
    let list = |fields, length| Step::Line { fields, list: Some(length) };
    let mut steps = Vec::new();
    match tokens.len() {
        0 => {}
        width @ ..=MAX_FIELDS => steps.push(Step::fields(width)),
        width => steps.push(list(0, Length::Stated(Count::Constant(width)))),
    }
    for fields in 0..=tokens.len().min(MAX_FIELDS_BEFORE_LIST) {
        let mut context = cursor.context.clone();
        context.variables.extend(&tokens[..fields]);
        for count in Count::candidates(&context) {
            let length = count.evaluate(&context);
            let fits = length == Some(tokens.len() - fields) || (fields == 0 && length == Some(0));
            // After fields, the length is nearly always one of them. A single field can also be the
            // name of a row whose length was stated earlier.
            let is_plausible = match count {
                _ if fields == 0 => true,
                Count::Linear { variable, factor: ..=2, offset: 0 } => {
                    variable >= cursor.context.variables.len() || fields == 1
                }
                _ => false,
            };
            if fits && is_plausible {
                steps.push(list(fields, Length::Stated(count)));
            }
        }
    }
    if !tokens.is_empty() {
        steps.push(list(0, Length::UpToLineEnd));
    }
    steps
}

/// The ways in which a block that starts at the cursor could be counted.
pub fn rows<'a>(cursor: &Cursor<'a>) -> Vec<Rows<'a>> {
    let mut counts = Count::candidates(&cursor.context);
    counts.retain(|&count| is_worth_trying(count, cursor));
    counts.extend(cursor.lines_left_in_row().filter(|&n| n >= MIN_FIXED_ROWS).map(Count::Constant));
    let mut rows: Vec<_> = counts.into_iter().map(Rows::Stated).collect();

    let mut near_lines = cursor.remaining.iter().take(MAX_LINES_BEFORE_MARKER).skip(1);
    let is_marker = |line: &&Vec<&str>| {
        line.len() <= MAX_FIELDS && line.iter().all(|token| is_end_marker(token))
    };
    let nearest = near_lines.find(is_marker);
    let last = cursor.remaining.last().filter(is_marker).filter(|&last| Some(last) != nearest);
    rows.extend(nearest.into_iter().chain(last).map(|line| Rows::UpToMarker(line)));

    if cursor.context.index.is_none() && !cursor.remaining.is_empty() {
        rows.push(Rows::UpToInputEnd);
    }
    rows
}

/// Whether problems use this token to say that there is no more data.
pub fn is_end_marker(token: &str) -> bool {
    ["0", "0.0", "0.00", "-1", "#", "*", ".", "$", "-"].contains(&token)
        || END_WORDS.iter().any(|word| token.eq_ignore_ascii_case(word))
}
