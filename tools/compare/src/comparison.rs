//! What counts as the same output, and where two outputs first differ.

use crate::text::{is_blank, lines, tokens};
use crate::tolerance::{is_not_finite, is_within};

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
    /// Whether the case of ASCII letters is ignored. As on judges, other letters must match.
    pub ignore_case: bool,
}

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// All white space matters, except CRLF, a BOM, blanks at line ends and empty lines at the end.
    #[default]
    Lines,
    /// It only matters whether there is a line break between two tokens.
    TokensByLine,
    /// Any white space between two tokens is as good as any other.
    Tokens,
    /// Every byte matters.
    Exact,
}

/// Where two outputs first differ, as byte offsets into each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

/// A slice of the expected output and one of the actual output. Each starts where the two differ.
type Unequal<'a> = (&'a [u8], &'a [u8]);

impl Comparison {
    /// The first difference that counts, if there is one.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if self.tolerance.is_none() && expected == actual {
            return None;
        }
        let by_tokens = |a, b| first_unequal(a, b, tokens, |a, b| self.unequal_tokens(a, b));
        let non_empty_lines = |text| lines(text).filter(|line| !line.is_empty());
        let (want, got) = match self.layout {
            Layout::Exact => self.unequal_tails(expected, actual)?,
            Layout::Tokens => by_tokens(expected, actual)?,
            Layout::TokensByLine => first_unequal(expected, actual, non_empty_lines, by_tokens)?,
            Layout::Lines => {
                first_unequal(expected, actual, lines, |a, b| self.unequal_lines(a, b))?
            }
        };
        let offset = |whole: &[u8], slice: &[u8]| slice.as_ptr().addr() - whole.as_ptr().addr();
        Some(Difference { expected: offset(expected, want), actual: offset(actual, got) })
    }

    fn unequal_lines<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        if self.tolerance.is_none() {
            return self.unequal_tails(expected, actual);
        }
        // Runs of blanks are compared too: a tolerance forgives nothing but numbers.
        let runs = |line: &'a [u8]| line.chunk_by(|a, b| is_blank(a) == is_blank(b));
        first_unequal(expected, actual, runs, |a, b| self.unequal_tokens(a, b))
    }

    fn unequal_tokens<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        let unequal = self.unequal_tails(expected, actual);
        let Some(tolerance) = self.tolerance else { return unequal };
        let passes = !is_not_finite(expected)
            && (unequal.is_none() || is_within(expected, actual, tolerance));
        if passes { None } else { Some((expected, actual)) }
    }

    /// What is left of each text after the start that they have in common.
    fn unequal_tails<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        let same = |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        let common = expected.iter().zip(actual).take_while(same).count();
        if common == expected.len() && common == actual.len() {
            return None;
        }
        // Two UTF-8 characters may differ only in a later byte. The difference is at their start.
        let starts_character = |&at: &usize| actual.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        let start = (common.saturating_sub(3)..=common).rfind(starts_character).unwrap_or(common);
        Some((&expected[start..], &actual[start..]))
    }
}

/// Cuts both texts into pieces, and compares the first with the first, and so on.
fn first_unequal<'a, Pieces: Iterator<Item = &'a [u8]>>(
    expected: &'a [u8],
    actual: &'a [u8],
    cut: impl Fn(&'a [u8]) -> Pieces,
    compare: impl Fn(&'a [u8], &'a [u8]) -> Option<Unequal<'a>>,
) -> Option<Unequal<'a>> {
    let mut expected_pieces = cut(expected);
    let mut actual_pieces = cut(actual);
    let end = |text: &'a [u8]| &text[text.len()..];
    loop {
        let unequal = match (expected_pieces.next(), actual_pieces.next()) {
            (None, None) => return None,
            (Some(want), Some(got)) => compare(want, got),
            (want, got) => Some((want.unwrap_or(end(expected)), got.unwrap_or(end(actual)))),
        };
        if unequal.is_some() {
            return unequal;
        }
    }
}
