//! What a problem's expected outputs give away about how it is judged.

use std::collections::BTreeSet;

/// With fewer places, a statement more likely asks for the number rounded just so.
const LONG_DECIMAL_PLACES: usize = 6;

/// Such as `YES` beside `Yes` or `No`, which is how a statement shows that any case will do.
pub fn mixes_yes_and_no<'a>(outputs: impl Iterator<Item = &'a str>) -> bool {
    let is_answer = |word: &&str| ["yes", "no"].iter().any(|it| word.eq_ignore_ascii_case(it));
    // `Yes` and `No` are written alike.
    let style = |word: &str| {
        let mut capitals: Vec<_> = word.chars().map(char::is_uppercase).collect();
        capitals.dedup();
        (capitals, word.chars().nth(1).is_some_and(char::is_uppercase))
    };
    let words = outputs.flat_map(str::split_whitespace).filter(is_answer);
    words.map(style).collect::<BTreeSet<_>>().len() > 1
}

pub fn has_long_decimals<'a>(outputs: impl Iterator<Item = &'a str>) -> bool {
    outputs.flat_map(str::split_whitespace).any(|word| {
        let places = word.split_once('.').map_or(0, |(_, places)| places.len());
        places >= LONG_DECIMAL_PLACES && word.parse::<f64>().is_ok()
    })
}
