//! A problem's `input.shape`: reading it, and holding inputs to it.

use crate::cases::is_saved_by_stress;
use anyhow::{Error, Result, anyhow, ensure};
use problem::{Case, read_text};
use shape::{Generator, Misfit, Sample, Shape};
use std::path::{Path, PathBuf};
use workspace::{Problem, display, draft_heading, testdata};

const MAX_BYTES: u64 = 64 << 10;
/// An error quotes this many characters of a line of the shape, and half as many of an input.
const QUOTED: usize = 200;

/// A shape with its text, so that errors can quote it.
pub struct ShapeFile {
    pub shape: Shape,
    path: PathBuf,
    text: String,
    problem: Problem,
}

impl ShapeFile {
    /// `None` if the problem has no shape, or one of nothing but comments.
    pub fn load(problem: &Problem) -> Result<Option<Self>> {
        let path = problem.shape();
        let Ok(metadata) = path.metadata() else { return Ok(None) };
        ensure!(
            metadata.len() <= MAX_BYTES,
            "{} is over {} KiB, too long for a shape",
            display::path(&path),
            MAX_BYTES >> 10
        );
        // A comment must end at a lone CR too.
        let text = String::from_utf8_lossy(&read_text(&path)?).replace('\r', "\n");
        let shape: Shape = text.parse().map_err(|error| quote_error(&path, &text, &error))?;
        Ok((!shape.is_empty()).then_some(Self { shape, path, text, problem: problem.clone() }))
    }

    /// Whether `add shape` guessed this shape, and the user has not changed it since.
    pub fn is_unedited_draft(&self) -> bool {
        draft_heading::is_unedited(&self.text, || draft_again(&self.problem))
    }

    /// Fails at the first case that does not fit.
    pub fn check_cases(&self, cases: &[Case]) -> Result<()> {
        for case in cases {
            self.check(&read_text(&case.input)?, &display::path(&case.input))?;
        }
        Ok(())
    }

    /// The error quotes both the input and the shape. `origin` is where the input comes from.
    pub fn check(&self, input: &[u8], origin: &str) -> Result<()> {
        let Err(Misfit { line, place, message }) = self.shape.check(input) else { return Ok(()) };
        let found = input.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default();
        let found = String::from_utf8_lossy(&found[..found.len().min(2 * QUOTED)]);
        let wanted = self.text.lines().nth(place.line - 1).unwrap_or_default().trim();
        Err(anyhow!(
            "{origin}:{line} does not fit {}:{}: {message}\n  input | {found:.*}\n  shape | {wanted}",
            display::path(&self.path),
            place.line,
            QUOTED / 2,
        ))
    }

    /// Fails if no input fits the shape.
    pub fn generator(&self) -> Result<Generator<'_>> {
        Generator::new(&self.shape).map_err(|error| self.quote(&error))
    }

    /// The error with its file, and with a mark under its place.
    pub fn quote(&self, error: &shape::Error) -> Error {
        quote_error(&self.path, &self.text, error)
    }
}

/// What `add shape` would draft from the cases, but for those that `stress` has saved since.
fn draft_again(problem: &Problem) -> Option<String> {
    let read = |file: &Path| Some(String::from_utf8_lossy(&read_text(file).ok()?).into_owned());
    let mut texts = Vec::new();
    for case in testdata::find(problem).ok()?.cases {
        if !is_saved_by_stress(&case) {
            let output = case.expected.as_deref().and_then(read);
            texts.push((read(&case.input)?, output.unwrap_or_default()));
        }
    }
    let samples: Vec<_> = texts.iter().map(|(input, output)| Sample { input, output }).collect();
    shape::draft(&samples)
}

fn quote_error(path: &Path, text: &str, error: &shape::Error) -> Error {
    let line = text.lines().nth(error.place.line - 1).unwrap_or_default().replace('\t', " ");
    let column = error.place.column.min(QUOTED);
    anyhow!("{}:{error}\n  {line:.QUOTED$}\n  {:>column$}", display::path(path), "^")
}
