//! Scores how well the samples support a layout that matches them.
//!
//! Small samples match many layouts by chance. Each function here looks for the signs of that in
//! one kind of step.

use super::column::{Column, is_number};
use super::cost::Cost;
use super::count::Count;
use super::layout::{Length, Rows, Step, has_form_of_tests, open_repeats, repeats_one_line};
use super::proposals::is_end_marker;
use super::reading::{Answers, Reading, SampleLine};
use super::row_kind::RowKind;
use super::variants::split_by_tag;
use std::ops::Range;

/// The layout need not be finished.
pub fn evidence_cost(reading: &Reading) -> Cost {
    let step_cost = |position: usize| match reading.steps[position] {
        Step::Line { fields, list: None } => fields_cost(reading, position, fields),
        Step::Line { fields, list: Some(length) } => list_cost(reading, position, fields, length),
        Step::Tagged => tagged_cost(&reading.lines[position]),
        Step::Repeat(rows) => repeat_cost(reading, position, rows),
        Step::End => Cost::FREE,
    };
    let end = reading.steps.len();
    let first_open = open_repeats(&reading.steps).first().copied().unwrap_or(end);
    let settled: Cost = (0..first_open).map(step_cost).sum();
    settled + (first_open..end).map(|position| first_row_cost(reading, position)).sum()
}

/// Only the first row of an open block has been read, which proves little. But a step that reads
/// nothing there, or that has mixed words with numbers, should wait for the others.
fn first_row_cost(reading: &Reading, position: usize) -> Cost {
    let lines = &reading.lines[position];
    match reading.steps[position] {
        Step::Line { fields, .. } => {
            let reads_nothing = lines.iter().all(|line| line.tokens.is_empty());
            Cost::length(4).when(reads_nothing) + mixed_kinds_cost(lines, 0..fields)
        }
        Step::Tagged => {
            let has_one_tag = lines.iter().all(|line| line.tokens[0] == lines[0].tokens[0]);
            tagged_cost(lines).when(!has_one_tag)
        }
        Step::Repeat(_) | Step::End => Cost::FREE,
    }
}

fn fields_cost(reading: &Reading, position: usize, fields: usize) -> Cost {
    let lines = &reading.lines[position];
    let steps = &reading.steps;
    // Any one sample can be copied line by line, which explains nothing.
    let is_fields = |step: &&Step| matches!(step, Step::Line { list: None, .. });
    let is_copied = steps[..position].iter().rev().take_while(is_fields).count() >= 3;
    let copy_cost = Cost::doubt(if lines.len() > 1 { 6 } else { 20 }).when(is_copied);
    // A lone 1 at the start of every sample is a count, even though nothing is seen to repeat.
    let is_ignored_count = position == 0
        && steps.len() > 2
        && lines.iter().all(|line| line.tokens == ["1"])
        && !has_form_of_tests(steps);
    // Several words on a line that is seen only once are likely to be free text.
    let word_count = match &lines[..] {
        [line] => line.tokens.iter().filter(|token| token.len() > 1 && !is_number(token)).count(),
        _ => 0,
    };
    let text_cost = Cost::doubt(14 * word_count.saturating_sub(1) as u32);
    copy_cost
        + text_cost
        + Cost::doubt(12).when(is_ignored_count)
        + mixed_kinds_cost(lines, 0..fields)
}

/// A field is rarely a number on one line and a word on another.
fn mixed_kinds_cost<'a>(
    lines: impl IntoIterator<Item = &'a SampleLine<'a>>,
    mut fields: Range<usize>,
) -> Cost {
    let lines: Vec<_> = lines.into_iter().collect();
    let is_mixed = |field| Column::field(lines.iter().copied(), field).has_mixed_kinds();
    Cost::doubt(30).when(fields.any(is_mixed))
}

fn list_cost(reading: &Reading, position: usize, fields: usize, length: Length) -> Cost {
    let lines = &reading.lines[position];
    let lengths: Vec<_> = lines.iter().map(|line| line.tokens.len() - fields).collect();
    let elements = Column::from_tokens(lines, |tokens| &tokens[fields..]);
    let has_words = !elements.tokens().all(is_number);
    let kinds_cost = mixed_kinds_cost(lines, 0..fields)
        + Cost::doubt(4).when(has_words && elements.max_length() > 1)
        + Cost::doubt(30).when(elements.has_mixed_kinds());
    // One or two tokens are more often separate fields than a short list.
    let short_cost = Cost::doubt(5).when(lengths.iter().all(|&length| length < 3));

    let length_cost = match length {
        // A shape cannot describe free text, nor a list that ends with a marker on its own line.
        Length::UpToLineEnd | Length::Stated(Count::Constant(_))
            if has_words && elements.max_length() > 1 =>
        {
            Cost::INCREDIBLE
        }
        Length::UpToLineEnd => {
            let has_marker =
                |line: &SampleLine| line.tokens.last().is_some_and(|it| is_end_marker(it));
            // A fixed number of lines of any length would explain every sample.
            let has_fixed_rows = matches!(
                reading.steps[..position],
                [.., Step::Repeat(Rows::Stated(Count::Constant(_)))]
            );
            Cost::INCREDIBLE.when(has_fixed_rows || lines.iter().all(has_marker))
        }
        Length::Stated(count) => {
            count_cost(reading, position, count, &lengths)
                + Cost::doubt(9).when(fields == 0 && is_false_matrix(reading, position, &lengths))
        }
    };
    kinds_cost + short_cost + length_cost
}

/// Whether rows of a few fields may be as wide as some variable only by chance.
fn is_false_matrix(reading: &Reading, position: usize, lengths: &[usize]) -> bool {
    let Some(repeat) = position.checked_sub(1) else { return false };
    if !repeats_one_line(&reading.steps, repeat)
        || !all_equal(lengths)
        || lengths.first() > Some(&4)
    {
        return false;
    }
    // The number of queries comes after the size of the data, but a matrix's height comes first.
    let variable = |position: usize| reading.steps[position].count()?.plain_variable();
    let is_width_first =
        variable(position).zip(variable(repeat)).is_some_and(|(width, height)| width < height);
    is_width_first || !matches!(RowKind::of(reading, repeat), RowKind::Plain)
}

fn tagged_cost(lines: &[SampleLine]) -> Cost {
    let Some(variants) = split_by_tag(lines) else { return Cost::INCREDIBLE };
    let kinds_cost: Cost = variants
        .iter()
        .map(|variant| mixed_kinds_cost(variant.lines.iter().copied(), 1..variant.width))
        .sum();
    // If no tag comes twice, the first tokens may be anything. Lines of words are then free text,
    // and many different numbers are more likely to number the rows.
    let is_text = lines.iter().flat_map(|line| line.tokens).all(|token| !is_number(token));
    let are_row_numbers = variants.len() > 3 && is_number(variants[0].tag);
    let unproven_cost = if is_text || are_row_numbers { Cost::INCREDIBLE } else { Cost::doubt(4) };
    Cost::length(2 * variants.len() as u32)
        + kinds_cost
        + unproven_cost.when(variants.len() == lines.len())
}

fn repeat_cost(reading: &Reading, position: usize, rows: Rows) -> Cost {
    let row_counts: Vec<_> = reading.runs[position].iter().map(|run| run.rows).collect();
    let rows_cost = match rows {
        Rows::Stated(Count::Constant(rows)) => fixed_rows_cost(reading, position, rows),
        Rows::Stated(count) => return counted_rows_cost(reading, position, count, &row_counts),
        Rows::UpToMarker(_) => marked_rows_cost(reading, position, &row_counts),
        Rows::UpToInputEnd => final_rows_cost(reading, position, &row_counts),
    };
    // If rows follow a number and nothing counts them, their formula has probably been missed.
    let missed_cost = Cost::doubt(10).when(follows_unused_number(reading, position));
    // Nothing in the input would show where one such group of rows ends and the next begins.
    let is_mere_grouping = matches!(
        reading.steps[position + 1..],
        [Step::Repeat(Rows::Stated(_)), _, Step::End, Step::End, ..]
    );
    rows_cost + missed_cost + Cost::INCREDIBLE.when(is_mere_grouping)
}

fn counted_rows_cost(
    reading: &Reading,
    position: usize,
    count: Count,
    row_counts: &[usize],
) -> Cost {
    let steps = &reading.steps;
    let is_block = !repeats_one_line(steps, position);
    if position == 1 && has_form_of_tests(steps) {
        let lacks_answers = is_block && reading.answers(position) == Answers::TooFew;
        return Cost::doubt(6).when(lacks_answers) + Cost::doubt(4).when(never_repeats(row_counts));
    }
    // Rows rarely form a graph, ranges or typed queries by chance.
    let is_plain = matches!(RowKind::of(reading, position), RowKind::Plain);
    let outer_repeats: Vec<_> =
        open_repeats(&steps[..position]).iter().map(|&it| steps[it]).collect();
    let is_product =
        matches!(steps[position + 1..], [Step::Repeat(_), _, Step::End, Step::End, ..]);
    // Any one number of rows is a product or some other formula of a few small numbers.
    let is_unproven =
        if is_product { row_counts.len() == 1 } else { !count.is_usual() && all_equal(row_counts) };
    count_cost(reading, position, count, row_counts)
        + Cost::length(3).when(is_plain)
        + Cost::doubt(8).when(is_block)
        + Cost::doubt(16).when(is_unproven)
        + Cost::doubt(20).when(is_used(count, &outer_repeats))
}

fn fixed_rows_cost(reading: &Reading, position: usize, rows: usize) -> Cost {
    let is_square = |line: &SampleLine| match line.tokens {
        [word] => word.len() == rows,
        tokens => tokens.len() == rows,
    };
    if reading.lines[position + 1].iter().all(is_square) {
        return Cost::FREE;
    }
    Cost::length(10) + Cost::doubt(20).when(reading.runs[position].len() == 1)
}

fn marked_rows_cost(reading: &Reading, position: usize, row_counts: &[usize]) -> Cost {
    let is_one_line = repeats_one_line(&reading.steps, position);
    // If the last row is a marker too, that one ends an inner block.
    let is_marker = |line: &SampleLine| line.tokens.iter().all(|token| is_end_marker(token));
    let has_inner_marker = is_one_line && reading.lines[position + 1].last().is_some_and(is_marker);
    let single_row_cost = if is_one_line { Cost::INCREDIBLE } else { Cost::doubt(8) };
    // Outside any block, a marker nearly always ends the input.
    let is_followed = (position + 1..reading.steps.len())
        .any(|end| open_repeats(&reading.steps[..end]).is_empty());
    let is_outermost = open_repeats(&reading.steps[..position]).is_empty();
    single_row_cost.when(never_repeats(row_counts))
        + Cost::doubt(16).when(is_outermost && is_followed)
        + Cost::doubt(24).when(has_inner_marker)
        + Cost::doubt(8).when(reading.answers(position) != Answers::OnePerRow)
}

/// Any lines of equal width can be read as rows that end with the input, so the outputs must agree.
fn final_rows_cost(reading: &Reading, position: usize, row_counts: &[usize]) -> Cost {
    let answers_cost = match reading.answers(position) {
        Answers::OnePerRow => Cost::FREE,
        Answers::Unclear => Cost::length(10) + Cost::doubt(14),
        Answers::TooFew => Cost::length(10) + Cost::doubt(22),
    };
    let is_fixed = row_counts.len() > 1 && all_equal(row_counts);
    answers_cost
        + Cost::INCREDIBLE.when(never_repeats(row_counts))
        + Cost::doubt(14).when(is_fixed)
        + Cost::doubt(10).when(position > 0)
}

/// `values` are those that the count has in the samples.
fn count_cost(reading: &Reading, position: usize, count: Count, values: &[usize]) -> Cost {
    // Of two variables that are equal in the samples, each probably counts something.
    let earlier = &reading.steps[..position];
    let is_reused = is_used(count, earlier);
    // The parts of an input usually come in the order of their counts.
    let open = open_repeats(earlier);
    let finished_parts = (0..position).filter(|part| !open.contains(part));
    let newest_used =
        finished_parts.filter_map(|part| earlier[part].count()?.plain_variable()).max();
    let is_late = !is_reused && count.variables().first().is_some_and(|&it| Some(it) < newest_used);
    Cost::length(1).when(is_reused)
        + Cost::length(4).when(is_late)
        + Cost::doubt(40).when(never_repeats(values))
        + Cost::doubt(10).when(!count.is_usual() && all_equal(values))
}

/// Whether a line of the block around `position` starts with a number that counts nothing.
fn follows_unused_number(reading: &Reading, position: usize) -> bool {
    let block_start = open_repeats(&reading.steps[..position]).last().map_or(0, |start| start + 1);
    (block_start..position).any(|earlier| {
        let Step::Line { fields: fields @ 1.., .. } = reading.steps[earlier] else { return false };
        reading.lines[earlier].first().is_some_and(|line| {
            let first = line.context.variables.len() - fields;
            line.context.number(first).is_some() && !is_used(Count::of(first), &reading.steps)
        })
    })
}

/// Whether a count of any of `steps` shares a variable with `count`.
fn is_used(count: Count, steps: &[Step]) -> bool {
    let variables = count.variables();
    let mut used = steps.iter().filter_map(|step| step.count()).flat_map(Count::variables);
    used.any(|variable| variables.contains(&variable))
}

fn never_repeats(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count < 2)
}

fn all_equal(values: &[usize]) -> bool {
    values.windows(2).all(|pair| pair[0] == pair[1])
}
