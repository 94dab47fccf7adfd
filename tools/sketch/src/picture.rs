//! The trait that an `explain` program implements, and the `main` function that prints it.

use crate::canvas::Canvas;
use crate::page;
use crate::style::Style;
use crate::svg::Svg;
use fastio::Io;
use std::process::ExitCode;

/// The text by which tests recognize an error from [`check_limit`].
pub(crate) const LIMIT_NOTE: &str = "(the limit for a drawing)";

/// A finished search that can be shown as a title, a figure, and notes below the figure.
pub trait Picture {
    /// Reads an input and runs the search. Use [`check_limit`] to reject an input that is too
    /// large.
    fn read(io: &mut Io) -> Self;
    /// One line that says what the search found.
    fn title(&self) -> String;
    /// The figure for a terminal. It must be readable without colour.
    fn text_figure(&self) -> Canvas;
    /// The same figure as SVG. Coordinates may be negative, because the page grows to fit them.
    fn svg_figure(&self) -> Svg;
    /// The legend of the figure, and the steps that lead to the answer.
    fn notes(&self) -> Canvas;
}

/// The output format of a picture.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Terminal text without escape codes.
    Plain,
    /// Terminal text with ANSI colours.
    Color,
    /// An SVG document.
    Svg,
}

/// The `main` function of an `explain` program. It reads standard input, and prints the picture in
/// the format that the program's only argument names.
pub fn run<P: Picture>() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let format = match &arguments[..] {
        [name] if name == "plain" => Format::Plain,
        [name] if name == "color" => Format::Color,
        [name] if name == "svg" => Format::Svg,
        _ => {
            eprintln!("error: expected one argument: plain, color or svg");
            return ExitCode::from(2);
        }
    };
    fastio::run(|io| draw::<P>(io, format));
    ExitCode::SUCCESS
}

/// Rejects the input if `count` is above `limit`. `what` names the things counted, such as "sites".
pub fn check_limit(io: &Io, count: usize, limit: usize, what: &str) {
    if count > limit {
        io.reject(format!("at most {limit} {what} {LIMIT_NOTE}"), count);
    }
}

pub(crate) fn draw<P: Picture>(io: &mut Io, format: Format) {
    let picture = P::read(io);
    let title = picture.title();
    let notes = picture.notes();
    let output = match format {
        Format::Svg => page::svg_page(picture.svg_figure(), &title, &notes),
        Format::Plain | Format::Color => {
            let mut heading = Canvas::default();
            heading.write(title, Style::Bold);
            let use_color = matches!(format, Format::Color);
            [heading, picture.text_figure(), notes]
                .map(|canvas| canvas.to_text(use_color))
                .join("\n")
        }
    };
    io.write(output);
}
