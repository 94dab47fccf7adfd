//! Gives a problem an `input.shape`, drafted from its cases.

use anyhow::{Result, ensure};
use shape::Sample;
use std::path::Path;
use workspace::{Problem, display, draft_heading, files, testdata};

const EXAMPLE: &str = include_str!("example.shape");

/// Writes the file, and returns the draft. If no structure is found in the cases, the file gets
/// only an example in comments, and the result is `None`.
pub fn add_shape(problem: &Problem) -> Result<Option<String>> {
    let file = problem.shape();
    ensure!(
        file.symlink_metadata().is_err(),
        "{} has its shape already: {}",
        problem.name,
        display::path(&file)
    );
    let mut texts = Vec::new();
    for case in testdata::find(problem)?.cases {
        let output = case.expected.as_deref().map(read).transpose()?;
        texts.push((read(&case.input)?, output.unwrap_or_default()));
    }
    let samples: Vec<_> = texts.iter().map(|(input, output)| Sample { input, output }).collect();
    // Until an interactive problem has its interactor, its cases are dialogues, not inputs.
    let settings = problem.settings()?;
    let are_dialogues = settings.is_interactive && !settings.has_dialogue_partner();
    let draft = if are_dialogues { None } else { shape::draft(&samples) };
    let text = draft.as_deref().map_or(EXAMPLE.into(), draft_heading::with_heading);
    files::create(&file, text.as_bytes())?;
    Ok(draft)
}

fn read(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&problem::read_text(file)?).into())
}
