//! Tests of the behaviour that all pictures share, on a minimal picture.

use fastio::Io;
use sketch::inspect::{labels, render};
use sketch::{Canvas, Color, Format, Picture, Point, Style, Svg};

/// A word, with a second label `gap` pixels to its right.
struct TwoLabels {
    word: String,
    gap: usize,
}

impl Picture for TwoLabels {
    fn read(io: &mut Io) -> Self {
        let (word, gap) = io.read();
        sketch::check_limit(io, gap, 100, "pixels");
        Self { word, gap }
    }

    fn title(&self) -> String {
        self.word.clone()
    }

    fn text_figure(&self) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.at(2, 1).write("a─b ", Style::Plain).tab(3).write('━', Style::On(Color::nth(0)));
        canvas
    }

    fn svg_figure(&self) -> Svg {
        let mut svg = Svg::default();
        svg.label(Point::default(), &self.word, 10.0, Style::Plain);
        svg.label(Point { x: self.gap as f64, y: 0.0 }, "next", 10.0, Style::Plain);
        svg
    }

    fn notes(&self) -> Canvas {
        let mut notes = Canvas::default();
        notes.write("one", Style::Plain).wrap(77, 1).write("   two", Style::Plain);
        notes.wrap(77, 1).write("three", Style::Plain);
        notes
    }
}

#[test]
fn colour_adds_only_escape_codes() {
    let text = |format| render::<TwoLabels>("hi 50", format).unwrap();
    assert_eq!(text(Format::Plain), "hi\n\n\n  a━b\n\none   two\n three\n");
    assert_eq!(
        text(Format::Color),
        "\x1b[1mhi\x1b[0m\n\n\n  a\x1b[38;5;16;48;5;214m━\x1b[0mb\n\none   two\n three\n"
    );
}

#[test]
fn svg_text_is_escaped() {
    let svg = render::<TwoLabels>("<&> 100", Format::Svg).unwrap();
    assert_eq!(svg.matches(">&lt;&amp;&gt;<").count(), 3);
    assert!(!svg.contains("<&>"));
}

#[test]
fn notes_keep_their_columns_in_svg() {
    let labels = labels(&render::<TwoLabels>("hi 50", Format::Svg).unwrap());
    let x = |text| labels.iter().find(|label| label.text == text).unwrap().at.x;
    // The centres of "one", "two" and "three" are at columns 1.5, 7.5 and 3.5, so the two distances
    // from "one" are 6 and 2 columns.
    let ratio = (x("two") - x("one")) / (x("three") - x("one"));
    assert!((ratio - 3.0).abs() < 0.05);
}

#[test]
#[should_panic(expected = "overlaps")]
fn overlapping_labels_are_caught() {
    labels(&render::<TwoLabels>("hi 10", Format::Svg).unwrap());
}

#[test]
fn the_error_for_a_large_input_gives_the_limit() {
    assert_eq!(
        render::<TwoLabels>("hi 101", Format::Plain).unwrap_err(),
        "line 1: expected at most 100 pixels (the limit for a drawing), found 101"
    );
}

#[test]
fn letters_continue_after_z() {
    assert_eq!([0, 25, 26, 27, 701, 702].map(sketch::letter), ["A", "Z", "AA", "AB", "ZZ", "AAA"]);
}
