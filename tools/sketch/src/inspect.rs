//! Helpers for the tests of an `explain` program. They render a picture and parse the output.

use crate::geometry::Point;
use crate::picture::{Format, LIMIT_NOTE, Picture, draw};
use crate::svg::text_width;
use std::path::PathBuf;
use std::{env, fs};

/// Coordinates are rounded in the file, so labels that only touch can overlap by this many pixels.
const ROUNDING_TOLERANCE: f64 = 0.2;
/// The height of text above its baseline, as a fraction of the font size.
const ASCENT: f64 = 0.8;

/// Returns what the `explain` program prints for `input`, or its error message.
pub fn render<P: Picture>(input: &str, format: Format) -> Result<String, String> {
    match fastio::run_in_memory(input.as_bytes(), |io| draw::<P>(io, format)) {
        Ok(output) => Ok(String::from_utf8_lossy(&output).into_owned()),
        Err(error) => Err(error.to_string()),
    }
}

/// Returns the saved inputs of the problem under test, except those that are too large to draw.
/// `testdata` is the path of the `testdata` folder, relative to the problem's own folder.
///
/// # Panics
/// If there is no such input, or if the test was not started by Cargo.
pub fn drawable_cases<P: Picture>(testdata: &str) -> Vec<String> {
    let problem = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("a test run by Cargo"));
    let folder = problem.join(testdata).join(problem.file_name().unwrap());
    let mut cases = Vec::new();
    for entry in fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "in") {
            continue;
        }
        let input = fs::read_to_string(path).unwrap();
        let is_too_large =
            render::<P>(&input, Format::Plain).is_err_and(|error| error.contains(LIMIT_NOTE));
        if !is_too_large {
            cases.push(input);
        }
    }
    assert!(!cases.is_empty(), "nothing to draw in {}", folder.display());
    cases
}

/// Returns the value of each run of digits in `text`.
pub fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// A piece of text in an SVG.
#[derive(Debug)]
pub struct Label {
    /// The middle of the text's baseline.
    pub at: Point,
    /// The font size in pixels.
    pub size: f64,
    /// The text as it is in the file, so `<` is still `&lt;`.
    pub text: String,
}

impl Label {
    /// Parses a line of the form `<text x="1" y="2" font-size="3" ...>text</text>`.
    fn parse(line: &str) -> Self {
        let attribute = |index: usize| line.split('"').nth(2 * index + 1).unwrap().parse().unwrap();
        let text = line.split(['<', '>']).nth(2).unwrap().to_owned();
        Self { at: Point { x: attribute(0), y: attribute(1) }, size: attribute(2), text }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let min_distance = self.width().midpoint(other.width());
        let is_beside = (self.at.x - other.at.x).abs() + ROUNDING_TOLERANCE >= min_distance;
        !(is_beside || self.is_above(other) || other.is_above(self))
    }

    fn is_above(&self, other: &Self) -> bool {
        self.at.y <= other.at.y - other.size * ASCENT
    }

    fn width(&self) -> f64 {
        text_width(&self.text, self.size)
    }
}

/// Returns the labels of an SVG that this crate wrote, in the order in which they were drawn.
///
/// # Panics
/// If two labels overlap.
pub fn labels(svg: &str) -> Vec<Label> {
    let labels: Vec<_> =
        svg.lines().filter(|line| line.starts_with("<text")).map(Label::parse).collect();
    for (index, label) in labels.iter().enumerate() {
        for earlier in &labels[..index] {
            assert!(!label.overlaps(earlier), "{label:?} overlaps {earlier:?}");
        }
    }
    labels
}
