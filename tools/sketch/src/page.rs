//! Lays out an SVG page: the title above the figure, and the notes below it.

use crate::canvas::{Canvas, Span};
use crate::geometry::Point;
use crate::style::Style;
use crate::svg::{Svg, text_width};

const TITLE_FONT_SIZE: f64 = 18.0;
const NOTE_FONT_SIZE: f64 = 14.0;
const NOTE_LINE_HEIGHT: f64 = 22.0;
/// The distance from the figure to the middle of the title, and to the middle of the first note.
const FIGURE_GAP: f64 = 32.0;
/// A badge is the coloured box behind a piece of a note.
const BADGE_HEIGHT: f64 = 18.0;
const BADGE_RADIUS: f64 = 4.0;

pub(crate) fn svg_page(figure: Svg, title: &str, notes: &Canvas) -> String {
    let mut page = figure;
    let top_left = page.top_left();
    let title_center = top_left.shift(text_width(title, TITLE_FONT_SIZE) / 2.0, -FIGURE_GAP);
    page.label(title_center, title, TITLE_FONT_SIZE, Style::Bold);

    let notes_start = Point { x: top_left.x, y: page.bottom_right().y + FIGURE_GAP };
    for (index, row) in notes.rows_of_spans().enumerate() {
        let mut cursor = notes_start.shift(0.0, index as f64 * NOTE_LINE_HEIGHT);
        for span in row {
            match span.style {
                Style::On(_) => add_badge(&mut page, cursor, &span),
                _ => add_phrases(&mut page, cursor, &span),
            }
            cursor.x += note_width(&span.text);
        }
    }
    page.to_document(title)
}

fn add_badge(page: &mut Svg, start: Point, span: &Span) {
    let width = note_width(&span.text);
    let center = start.shift(width / 2.0, 0.0);
    page.tile(center, (width, BADGE_HEIGHT), BADGE_RADIUS, span.style);
    page.label(center, span.text.trim(), NOTE_FONT_SIZE, span.style);
}

/// SVG collapses runs of spaces, which would break the columns of a table. So the text is split at
/// those runs, and each phrase gets its own label.
fn add_phrases(page: &mut Svg, start: Point, span: &Span) {
    let mut cursor = start;
    for padded in span.text.split_inclusive("  ") {
        let phrase = padded.trim();
        if !phrase.is_empty() {
            let center =
                cursor.shift(note_width(padded.trim_end()) - note_width(phrase) / 2.0, 0.0);
            page.label(center, phrase, NOTE_FONT_SIZE, span.style);
        }
        cursor.x += note_width(padded);
    }
}

fn note_width(text: &str) -> f64 {
    text_width(text, NOTE_FONT_SIZE)
}
