//! For tests: reads a picture back from what was printed.

use crate::svg::CHARACTER_WIDTH;
use crate::{Format, LIMIT_NOTE, Picture, Point};
use std::path::PathBuf;
use std::{env, fs};

/// What the `explain` program prints for `input`, or else its error.
pub fn render<P: Picture>(input: &str, format: Format) -> Result<String, String> {
    fastio::run_in_memory(input.as_bytes(), |io| crate::draw::<P>(io, format))
        .map(|output| String::from_utf8_lossy(&output).into_owned())
        .map_err(|error| error.to_string())
}

/// The saved inputs of the problem under test, but for those too large to draw. `testdata` leads
/// from the problem's folder to the one with a folder of cases for each problem.
///
/// # Panics
/// If there is none, or if Cargo did not start the test.
pub fn drawable_cases<P: Picture>(testdata: &str) -> Vec<String> {
    let problem = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("a test run by Cargo"));
    let folder = problem.join(testdata).join(problem.file_name().unwrap());
    let cases: Vec<_> = (fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| fs::read_to_string(path).unwrap())
        .filter(|case| !render::<P>(case, Format::Plain).is_err_and(|why| why.contains(LIMIT_NOTE)))
        .collect();
    assert!(!cases.is_empty(), "nothing to draw in {}", folder.display());
    cases
}

/// Each run of digits in `text`.
pub fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// A piece of text in an SVG.
#[derive(Debug)]
pub struct Label {
    /// The middle of its baseline.
    pub at: Point,
    /// The font's size.
    pub size: f64,
    /// As written in the file.
    pub text: String,
}

/// The labels of an SVG that this crate wrote, in the order of drawing.
///
/// # Panics
/// If two of them overlap.
pub fn labels(svg: &str) -> Vec<Label> {
    let parse = |line: &str| {
        let number = |nth| line.split('"').nth(nth).unwrap().parse().unwrap();
        let text = line.split(['<', '>']).nth(2).unwrap().to_owned();
        Label { at: Point { x: number(1), y: number(3) }, size: number(5), text }
    };
    let labels: Vec<_> = svg.lines().filter(|line| line.starts_with("<text")).map(parse).collect();
    let width = |label: &Label| label.text.chars().count() as f64 * label.size * CHARACTER_WIDTH;
    for (index, a) in labels.iter().enumerate() {
        for b in &labels[..index] {
            // Coordinates are rounded, so labels that only touch may seem to share a sliver.
            let side_by_side = (a.at.x - b.at.x).abs() + 0.2 >= width(a).midpoint(width(b));
            let stacked = a.at.y <= b.at.y - b.size * 0.8 || b.at.y <= a.at.y - a.size * 0.8;
            assert!(side_by_side || stacked, "{a:?} overlaps {b:?}");
        }
    }
    labels
}
