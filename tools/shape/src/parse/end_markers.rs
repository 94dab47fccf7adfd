//! Finds what ends the rows of a `repeat` whose count the input does not state.

use crate::ast::{Repeat, Step, StepKind};
use crate::error::Error;

/// `ends_the_input` says whether nothing can follow this block.
pub fn find_end_markers(block: &mut [Step], ends_the_input: bool) -> Result<(), Error> {
    let mut rest = block;
    while let [step, later @ ..] = rest {
        let mut written =
            later.iter().filter(|it| !matches!(it.kind, StepKind::Where(_) | StepKind::Rule(_)));
        let is_last = ends_the_input && written.clone().next().is_none();
        if let StepKind::Repeat(Repeat { end_marker: Some(marker), .. }) = &mut step.kind
            && !is_last
        {
            *marker = literal_line(&mut written).ok_or_else(|| {
                step.place.error(
                    "expected the end of the input after these rows, or a line that ends them, such as `0, 0`",
                )
            })?;
        }
        let is_either = matches!(step.kind, StepKind::Either(_));
        for inner in step.blocks_mut() {
            find_end_markers(inner, is_last && is_either)?;
        }
        rest = later;
    }
    Ok(())
}

/// The words of the first line of `steps`, if it has only literals.
fn literal_line<'a>(steps: impl Iterator<Item = &'a Step>) -> Option<Vec<String>> {
    let mut words = Vec::new();
    for step in steps {
        match &step.kind {
            StepKind::Literal(text) => {
                words.extend(text.split_ascii_whitespace().map(String::from));
            }
            StepKind::LineEnd => return Some(words),
            _ => break,
        }
    }
    None
}
