//! Finds the numbers that a program's source spells out. Its behaviour tends to change near them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

/// Smaller numbers turn up in every input anyway, and no shape allows larger ones.
const USEFUL: RangeInclusive<i128> = 4..=10_i128.pow(36);

/// The constants of these Rust, C++ or Python files. A file that cannot be read has none.
pub fn in_files<'a>(files: impl IntoIterator<Item = &'a Path>) -> Vec<i128> {
    let sources = files.into_iter().filter_map(|file| problem::read_text(file).ok());
    let found = sources.flat_map(|source| in_source(&String::from_utf8_lossy(&source)));
    found.collect::<BTreeSet<_>>().into_iter().collect()
}

fn in_source(source: &str) -> Vec<i128> {
    let spaced = source.replace("<<", " << ").replace("**", " ** ").replace(".pow(", " ** ");
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_'".contains(letter);
    let words = spaced.split_whitespace().flat_map(|chunk| match chunk {
        "<<" | "**" => vec![chunk],
        _ => chunk.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty()).collect(),
    });
    let words: Vec<_> = words.collect();

    let mut constants: Vec<_> = words.iter().filter_map(|word| literal(word)).collect();
    constants.extend(words.windows(3).filter_map(|three| power(three[0], three[1], three[2])));
    constants.retain(|constant| USEFUL.contains(constant));
    constants
}

/// `1 << 20` or `10 ** 9`.
fn power(left: &str, operator: &str, right: &str) -> Option<i128> {
    let left = literal(left)?;
    let exponent = u32::try_from(literal(right)?).ok()?;
    match operator {
        "<<" => left.checked_mul(2_i128.checked_pow(exponent)?),
        "**" => left.checked_pow(exponent),
        _ => None,
    }
}

/// `1_000_003`, `0xff` or `2e5`, with any suffix for its type.
fn literal(word: &str) -> Option<i128> {
    let word = word.replace(['_', '\''], "");
    let leading_number = |text: &str, radix| {
        let digits = text.chars().take_while(|letter| letter.is_digit(radix)).count();
        i128::from_str_radix(&text[..digits], radix).ok()
    };
    if let Some(hexadecimal) = word.strip_prefix("0x") {
        return leading_number(hexadecimal, 16);
    }
    let number = leading_number(&word, 10)?;
    match word.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix('e') {
        Some(rest) => {
            number.checked_mul(10_i128.checked_pow(leading_number(rest, 10)?.try_into().ok()?)?)
        }
        None => Some(number),
    }
}

#[cfg(test)]
mod tests {
    use super::in_source;

    #[test]
    fn literals_and_powers_are_found_in_each_language() {
        for (source, expected) in [
            ("const M: u64 = 1_000_003u64; let x2 = [0; 1<<20];", &[1_000_003, 20, 1 << 20][..]),
            ("if n < -2**31 or k > 2e5:", &[31, 200_000, 1 << 31]),
            ("long long a = 0xffLL + 1'000; 10_i64.pow(9)", &[255, 1000, 10, 9, 1_000_000_000]),
            ("1 << 999; 1e999; i32", &[999]),
        ] {
            assert_eq!(in_source(source), expected, "{source}");
        }
    }
}
