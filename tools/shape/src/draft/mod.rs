//! Guesses a shape from the samples of a problem.
//!
//! First `search` finds the cheapest `layout` of lines that explains the samples: `proposals`
//! suggests steps, `cursor` matches them, and `cost` and `evidence` score them. Then `writer` turns
//! that layout into the text of a shape, with the ranges and alphabets that `column` guesses.

mod column;
mod cost;
mod count;
mod cursor;
mod evidence;
mod layout;
mod line_writer;
mod names;
mod proposals;
mod reading;
mod row_kind;
mod sample;
mod search;
mod sizes;
mod variants;
mod writer;

pub use self::sample::Sample;

use self::reading::Reading;
use self::sample::CleanSample;
use crate::ast::Shape;
use crate::generate::{Extent, Generator, Scale};

/// The search skips samples beyond these limits, unless that leaves none, because they would only
/// slow it down. The finished draft is still checked against every sample.
const MAX_SEARCHED_BYTES: usize = 20_000;
const MAX_SEARCHED_SAMPLES: usize = 12;

/// Returns the text of a shape that accepts every sample and can make inputs. Returns `None` if no
/// such shape was found, or if the samples may well fit it by chance.
pub fn draft(samples: &[Sample]) -> Option<String> {
    let mut samples: Vec<_> = samples.iter().map(CleanSample::new).collect();
    samples.sort_by_key(|sample| sample.input.len());
    let tokenized: Vec<_> = samples.iter().map(CleanSample::tokenize).collect();

    let short_samples = samples.partition_point(|sample| sample.input.len() <= MAX_SEARCHED_BYTES);
    let searched = tokenized.get(..short_samples.clamp(1, MAX_SEARCHED_SAMPLES))?;
    let layout = search::cheapest_layout(searched)?;
    let text = writer::write_shape(&Reading::new(&layout, &tokenized)?)?;

    let shape: Shape = text.parse().ok()?;
    for sample in &samples {
        shape.check(sample.input.as_bytes()).ok()?;
    }
    let scale = Scale { size: 5, reach: 10, extent: Extent::Full };
    Generator::new(&shape).ok()?.random(0, scale).ok()?;
    Some(text)
}
