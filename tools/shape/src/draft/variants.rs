//! Splits lines by their first token, as for queries of several types.

use super::column::is_number;
use super::reading::SampleLine;
use std::collections::BTreeMap;

const MAX_VARIANTS: usize = 10;

/// The lines that start with one tag.
pub struct Variant<'r, 'a> {
    pub tag: &'a str,
    /// The number of tokens on each line, including the tag.
    pub width: usize,
    pub lines: Vec<&'r SampleLine<'a>>,
}

/// Returns `None` unless the first tokens look like tags. There must be only a few, each must have
/// a single width, and they must be all words or all of the first few digits.
pub fn split_by_tag<'r, 'a>(lines: &'r [SampleLine<'a>]) -> Option<Vec<Variant<'r, 'a>>> {
    let mut variants = BTreeMap::new();
    for line in lines {
        let tag = *line.tokens.first()?;
        let width = line.tokens.len();
        let variant = variants.entry(tag).or_insert(Variant { tag, width, lines: Vec::new() });
        variant.lines.push(line);
        if variant.width != width || variants.len() > MAX_VARIANTS {
            return None;
        }
    }
    // A sample may leave out one type of query.
    let is_small =
        |tag: &str| tag.len() == 1 && tag.parse().is_ok_and(|n: usize| n <= variants.len() + 1);
    let are_tags =
        variants.keys().all(|tag| is_small(tag)) || variants.keys().all(|tag| !is_number(tag));
    (are_tags && variants.len() > 1).then(|| variants.into_values().collect())
}
