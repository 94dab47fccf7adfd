//! Guesses how a problem is judged from the expected outputs of its samples.

use std::collections::BTreeSet;

/// With fewer decimal places than this, the statement probably asks for exactly that rounding.
const LONG_DECIMAL_PLACES: usize = 6;

/// Whether the outputs write yes and no in more than one style, such as `YES` beside `Yes` or `No`.
/// That is how a statement shows that any letter case is accepted.
pub fn mixes_yes_and_no(outputs: &[&str]) -> bool {
    let is_answer =
        |word: &&str| word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no");
    let styles: BTreeSet<_> = words(outputs).filter(is_answer).map(case_style).collect();
    styles.len() > 1
}

/// Whether an output holds a number with so many decimal places that it must have a tolerance.
pub fn has_long_decimals(outputs: &[&str]) -> bool {
    words(outputs).any(|word| {
        let places = word.split_once('.').map_or(0, |(_, places)| places.len());
        places >= LONG_DECIMAL_PLACES && word.parse::<f64>().is_ok()
    })
}

/// Which of three letters are capitals. The last letter of `no` counts twice, so that `No` has the
/// same style as `Yes`.
fn case_style(word: &str) -> [bool; 3] {
    let letters = word.as_bytes();
    [0, 1, letters.len() - 1].map(|index| letters[index].is_ascii_uppercase())
}

fn words<'a>(outputs: &[&'a str]) -> impl Iterator<Item = &'a str> {
    outputs.iter().flat_map(|output| output.split_whitespace())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_styles_of_yes_and_no_are_a_mix() {
        for (outputs, expected) in [
            (&["YES\nNO\n"][..], false),
            (&["Yes", "No"], false),
            (&["yes no"], false),
            (&["YES", "Nope yesterday"], false),
            (&[], false),
            (&["YES", "Yes"], true),
            (&["YES\nno"], true),
            (&["Yes NO"], true),
            (&["YES YEs"], true),
        ] {
            assert_eq!(mixes_yes_and_no(outputs), expected, "{outputs:?}");
        }
    }

    #[test]
    fn a_long_decimal_is_a_number_with_six_places_or_more() {
        for (output, expected) in [
            ("0.333333", true),
            ("Case #1: -2.5000000000", true),
            ("0.33333", false),
            ("1000000007", false),
            ("1.2.3456789", false),
            ("file.extension", false),
        ] {
            assert_eq!(has_long_decimals(&["1", output]), expected, "{output}");
        }
    }
}
