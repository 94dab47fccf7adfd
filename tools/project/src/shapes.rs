//! A problem's `input.shape`: reading it, holding the cases to it, and making its worst cases.

use crate::files;
use crate::wording::{self, invocation};
use crate::workspace::{Problem, testdata};
use anyhow::{Error, Result, anyhow, bail};
use judge::Case;
use shape::{Generator, Misfit, Sample, Shape};
use std::fs;
use std::path::PathBuf;

const MOST_BYTES: u64 = 64 << 10;
const EXAMPLE: &str = include_str!("parts/starters/input.shape");

pub struct Described {
    pub shape: Shape,
    file: PathBuf,
    text: String,
}

impl Described {
    /// `None` if the problem has no shape, or one of nothing but comments.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        let file = problem.shape();
        let Ok(metadata) = file.metadata() else { return Ok(None) };
        if metadata.len() > MOST_BYTES {
            bail!(
                "{} is over {} KiB, too long for a shape",
                wording::path(&file),
                MOST_BYTES >> 10
            );
        }
        // A comment must end at a lone CR too.
        let text = String::from_utf8_lossy(&judge::read_text(&file)?).replace('\r', "\n");
        match text.parse::<Shape>() {
            Ok(shape) => Ok((!shape.is_empty()).then_some(Self { shape, file, text })),
            Err(mistake) => Err(explained(&file, &text, &mistake)),
        }
    }

    /// The same, and it must fit every saved case.
    pub fn checked(problem: &Problem) -> Result<Option<Self>> {
        let described = Self::of(problem)?;
        if let Some(described) = &described {
            described.check(&testdata::find(problem)?.cases)?;
        }
        Ok(described)
    }

    /// Fails at the first case that does not fit.
    pub fn check(&self, cases: &[Case]) -> Result<()> {
        cases.iter().try_for_each(|case| {
            let input = judge::read_text(&case.input)?;
            self.shape
                .check(&input)
                .map_err(|misfit| self.misfit(&wording::path(&case.input), &input, &misfit))
        })
    }

    /// Shows both lines. `source` is where the input comes from.
    pub fn misfit(
        &self,
        source: &str,
        input: &[u8],
        Misfit { line, place, message }: &Misfit,
    ) -> Error {
        let found = input.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default();
        let found = String::from_utf8_lossy(&found[..found.len().min(400)]);
        let wanted = self.text.lines().nth(place.line - 1).unwrap_or_default().trim();
        let (shape, at) = (wording::path(&self.file), place.line);
        anyhow!(
            "{source}:{line} does not fit {shape}:{at}: {message}\n  input | {found:.100}\n  shape | {wanted}"
        )
    }

    pub fn generator(&self) -> Result<Generator<'_>> {
        Generator::new(&self.shape).map_err(|mistake| self.explain(&mistake))
    }

    pub fn explain(&self, mistake: &shape::Error) -> Error {
        explained(&self.file, &self.text, mistake)
    }

    /// Writes them to the problem's cache, in place of any earlier ones.
    pub fn worst_cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let (folder, mut cases) = (problem.cache().join("worst-cases"), Vec::new());
        fs::remove_dir_all(&folder).ok();
        let made = self.generator()?.worst_cases(|name, text| {
            let input = folder.join(format!(
                "{}-{}.in",
                cases.len() + 1,
                crate::judges::slug::from_text(name)
            ));
            files::create(&input, text.as_bytes())?;
            cases.push(Case { name: name.into(), input, ..Case::default() });
            Ok::<_, Error>(())
        });
        made.map_err(|error| {
            error.downcast().map_or_else(|other| other, |mistake| self.explain(&mistake))
        })?;
        Ok(cases)
    }
}

fn explained(file: &std::path::Path, text: &str, mistake: &shape::Error) -> Error {
    let line = text.lines().nth(mistake.place.line - 1).unwrap_or_default().replace('\t', " ");
    anyhow!(
        "{}:{mistake}\n  {line:.200}\n  {:>2$}",
        wording::path(file),
        "^",
        mistake.place.column.min(200)
    )
}

/// What to say where a shape is needed and there is none.
pub fn how_to_get(problem: &Problem) -> String {
    if problem.shape().exists() {
        return format!("describe its input in {}", wording::path(&problem.shape()));
    }
    format!("draft one with `{}`", invocation(format!("add {} shape", problem.alias)))
}

/// Writes a shape for the problem's cases. Returns whether a structure was found in them.
pub fn draft(problem: &Problem) -> Result<bool> {
    if problem.shape().symlink_metadata().is_ok() {
        bail!("{} has its shape already: {}", problem.name, wording::path(&problem.shape()));
    }
    let text = |file: &PathBuf| {
        judge::read_text(file).map(|text| String::from_utf8_lossy(&text).into_owned())
    };
    let cases = testdata::find(problem)?.cases;
    let texts = cases
        .iter()
        .map(|case| Ok((text(&case.input)?, case.expected.as_ref().map(text).transpose()?)));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let samples: Vec<_> = texts
        .iter()
        .map(|(input, output)| Sample { input, output: output.as_deref().unwrap_or_default() })
        .collect();
    let drafted = shape::draft(&samples);
    files::create(&problem.shape(), drafted.as_deref().unwrap_or(EXAMPLE).as_bytes())?;
    Ok(drafted.is_some())
}
