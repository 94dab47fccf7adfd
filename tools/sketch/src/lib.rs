//! Drawing helpers for explaining a search, in the terminal and as SVG.
//!
//! A problem's `examples/explain.rs` implements [`Picture`] and calls [`run`]. Words and tables
//! are written once, on a [`Canvas`], and serve both media; only the figure is drawn twice.

mod canvas;
pub mod inspect;
mod style;
mod svg;

pub use canvas::Canvas;
pub use style::{Color, Style, letter};
pub use svg::{Curve, Point, Svg};

use fastio::Io;
use std::process::ExitCode;

/// A finished search that can show itself: a title, a figure, and notes below it.
pub trait Picture {
    /// Reads a case and searches it. One that is too large is refused with [`check_limit`].
    fn read(io: &mut Io) -> Self;
    /// One line that says what was found.
    fn title(&self) -> String;
    /// The figure for a terminal. It must not depend on colour.
    fn text_figure(&self) -> Canvas;
    /// The same figure in shapes, around any origin.
    fn svg_figure(&self) -> Svg;
    /// The key and the working.
    fn notes(&self) -> Canvas;
}

/// What a picture is printed as.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Terminal text without escape codes.
    Plain,
    /// Terminal text with ANSI colours.
    Color,
    /// An SVG document.
    Svg,
}

/// The whole of an `explain` program: draws standard input in the format that its argument names.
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

/// Refuses the input if it has more than `limit` of `what`, such as "sites".
pub fn check_limit(io: &Io, count: usize, limit: usize, what: &str) {
    if count > limit {
        io.reject(format!("at most {limit} {what} {LIMIT_NOTE}"), count);
    }
}

/// "1 site" or "2 sites".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

const LIMIT_NOTE: &str = "(the limit for a drawing)";

fn draw<P: Picture>(io: &mut Io, format: Format) {
    let picture = P::read(io);
    let (title, notes) = (picture.title(), picture.notes());
    io.write(match format {
        Format::Svg => picture.svg_figure().into_page(&title, &notes),
        Format::Plain | Format::Color => {
            let mut heading = Canvas::default();
            heading.write(title, Style::Bold);
            let colored = matches!(format, Format::Color);
            [heading, picture.text_figure(), notes].map(|part| part.to_text(colored)).join("\n")
        }
    });
}
