//! What counts as the same output, and where two outputs first differ.

use crate::parts::{is_blank, lines, tokens};
use crate::tolerance::{is_not_finite, is_within};

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
    /// Of ASCII letters only, as on judges.
    pub ignore_case: bool,
}

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// All of it, except CRLF, a BOM, blanks at line ends and empty lines at the end.
    #[default]
    Lines,
    /// Only whether there is a line break between two tokens.
    TokensByLine,
    /// None of it, so long as it is there.
    Tokens,
    /// Every byte.
    Exact,
}

/// Where two outputs first differ, as byte offsets into each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

/// Parts of the expected and the actual output that start where the two differ.
type Unequal<'a> = (&'a [u8], &'a [u8]);

impl Comparison {
    /// The first difference that counts, if there is one.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if self.tolerance.is_none() && expected == actual {
            return None;
        }
        let by_tokens = |a, b| first_unequal(a, b, tokens, |a, b| self.words(a, b));
        let filled_lines = |text| lines(text).filter(|line| !line.is_empty());
        let (want, got) = match self.layout {
            Layout::Exact => self.unequal_tails(expected, actual)?,
            Layout::Tokens => by_tokens(expected, actual)?,
            Layout::TokensByLine => first_unequal(expected, actual, filled_lines, by_tokens)?,
            Layout::Lines => first_unequal(expected, actual, lines, |a, b| self.line(a, b))?,
        };
        let offset = |whole: &[u8], part: &[u8]| part.as_ptr().addr() - whole.as_ptr().addr();
        Some(Difference { expected: offset(expected, want), actual: offset(actual, got) })
    }

    fn line<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        if self.tolerance.is_none() {
            return self.unequal_tails(expected, actual);
        }
        // Runs of blanks are compared too: a tolerance forgives nothing but numbers.
        let runs = |line: &'a [u8]| line.chunk_by(|a, b| is_blank(a) == is_blank(b));
        first_unequal(expected, actual, runs, |a, b| self.words(a, b))
    }

    fn words<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        let unequal = self.unequal_tails(expected, actual);
        let Some(tolerance) = self.tolerance else { return unequal };
        let passes = !is_not_finite(expected)
            && (unequal.is_none() || is_within(expected, actual, tolerance));
        (!passes).then_some((expected, actual))
    }

    fn unequal_tails<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        let same = |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        let common = expected.iter().zip(actual).take_while(same).count();
        (common < expected.len().max(actual.len())).then(|| {
            // Two characters may differ only in a later byte; the difference is at their start.
            let is_start = |&at: &usize| actual.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
            let start = (common.saturating_sub(3)..=common).rfind(is_start).unwrap_or(common);
            (&expected[start..], &actual[start..])
        })
    }
}

/// Cuts both texts into parts, and compares those in step.
fn first_unequal<'a, Parts: Iterator<Item = &'a [u8]>>(
    expected: &'a [u8],
    actual: &'a [u8],
    cut: impl Fn(&'a [u8]) -> Parts,
    compare: impl Fn(&'a [u8], &'a [u8]) -> Option<Unequal<'a>>,
) -> Option<Unequal<'a>> {
    let (mut wanted, mut given) = (cut(expected), cut(actual));
    let end = |text: &'a [u8]| &text[text.len()..];
    loop {
        let unequal = match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(want), Some(got)) => compare(want, got),
            (want, got) => Some((want.unwrap_or(end(expected)), got.unwrap_or(end(actual)))),
        };
        if unequal.is_some() {
            return unequal;
        }
    }
}
