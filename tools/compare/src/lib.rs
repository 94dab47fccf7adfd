//! Compares an output with the expected one.
//!
//! This is the only part of judging whose time grows with the output. It is a crate of its own so
//! that it can be optimised while the rest builds quickly.

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
}

/// How much white space matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// All of it, except CRLF, a BOM, blanks at line ends and empty lines at the end.
    #[default]
    Lines,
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

/// A way in which a wrong output is nearly right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    WhiteSpace,
    LetterCase,
    FloatError,
    /// It is the same, but under a tolerance `NaN` and `inf` are always wrong.
    NotFinite,
}

impl Comparison {
    /// The first difference that counts, if there is one.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if self.tolerance.is_none() && expected == actual {
            return None;
        }
        let (want, got) = match self.layout {
            Layout::Exact => unequal_tails(expected, actual)?,
            Layout::Tokens => first_unequal(expected, actual, tokens, |a, b| self.words(a, b))?,
            Layout::Lines => first_unequal(expected, actual, lines, |a, b| self.line(a, b))?,
        };
        let offset = |whole: &[u8], part: &[u8]| part.as_ptr().addr() - whole.as_ptr().addr();
        Some(Difference { expected: offset(expected, want), actual: offset(actual, got) })
    }

    fn line<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        if self.tolerance.is_none() {
            return unequal_tails(expected, actual);
        }
        // Runs of blanks are compared too: a tolerance forgives nothing but numbers.
        let runs = |line: &'a [u8]| line.chunk_by(|a, b| is_blank(a) == is_blank(b));
        first_unequal(expected, actual, runs, |a, b| self.words(a, b))
    }

    fn words<'a>(self, expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
        let Some(tolerance) = self.tolerance else { return unequal_tails(expected, actual) };
        let same = match (number(expected), number(actual)) {
            (Some(want), Some(got)) if want.is_finite() => {
                // The last factor lets an error of exactly the tolerance survive rounding.
                (want - got).abs() <= tolerance * want.abs().max(1.0) * (1.0 + 1e-9)
            }
            // `inf` is how a float prints; `INF` and `Infinity` are words that statements use.
            (_, Some(got)) if got.is_nan() || actual.ends_with(b"inf") => false,
            _ => expected == actual,
        };
        (!same).then_some((expected, actual))
    }
}

impl Hint {
    /// Says so if nothing but one small thing tells two unequal outputs apart.
    pub fn between(expected: &[u8], actual: &[u8], comparison: Comparison) -> Option<Self> {
        let all_tokens = |same: fn(&[u8], &[u8]) -> bool| {
            first_unequal(expected, actual, tokens, |a, b| (!same(a, b)).then_some((a, b)))
                .is_none()
        };
        let nearly = |want: &[u8], got: &[u8]| {
            let roughly = Comparison { layout: Layout::Tokens, tolerance: Some(1e-3) };
            let fractional = want.contains(&b'.') || got.contains(&b'.');
            want == got || fractional && roughly.words(want, got).is_none()
        };
        if all_tokens(|want, got| want == got) {
            let as_tokens = Comparison { layout: Layout::Tokens, ..comparison };
            let is_spacing = as_tokens.difference(expected, actual).is_none();
            Some(if is_spacing { Self::WhiteSpace } else { Self::NotFinite })
        } else if all_tokens(<[u8]>::eq_ignore_ascii_case) {
            Some(Self::LetterCase)
        } else {
            all_tokens(nearly).then_some(Self::FloatError)
        }
    }
}

/// Parts of the expected and the actual output that start where the two differ.
type Unequal<'a> = (&'a [u8], &'a [u8]);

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

fn unequal_tails<'a>(expected: &'a [u8], actual: &'a [u8]) -> Option<Unequal<'a>> {
    (expected != actual).then(|| {
        let common = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        // Two characters may differ only in a later byte; the difference is at their start.
        let is_start = |&at: &usize| actual.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        let start = (common.saturating_sub(3)..=common).rfind(is_start).unwrap_or(common);
        (&expected[start..], &actual[start..])
    })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = trim_end(without_bom(text));
    text.split_inclusive(|&byte| byte == b'\n').map(trim_end)
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    without_bom(text).split(is_blank).filter(|token| !token.is_empty())
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "slice methods call it with a reference")]
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}
