//! Whether two numbers are within a tolerance, by their decimal digits as they are written.
//!
//! Floats alone will not do. They cannot tell two 18-digit numbers apart, and they round an error
//! of exactly the tolerance either way.

use std::cmp::Reverse;

/// Whether this is how a float prints that is no number. `Nan` and `INF` are words of a statement.
pub(crate) fn is_not_finite(token: &[u8]) -> bool {
    matches!(token.strip_prefix(b"-").unwrap_or(token), b"NaN" | b"nan" | b"inf")
}

/// Whether both are numbers, and `|expected - actual| <= tolerance * max(1, |expected|)`.
pub(crate) fn is_within(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let decide = || {
        let (expected, actual) = (str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?);
        let (want, got): (f64, f64) = (expected.parse().ok()?, actual.parse().ok()?);
        let scale = want.abs().max(1.0);
        let margin = tolerance * scale - (want - got).abs();
        // Far more than all the rounding above can come to.
        if margin.abs() > 1e-14 * scale.max(got.abs()) {
            return Some(margin > 0.0);
        }
        is_exactly_within(&Decimal::parse(expected)?, &Decimal::parse(actual)?, tolerance)
    };
    decide().unwrap_or(false)
}

fn is_exactly_within(expected: &Decimal, actual: &Decimal, tolerance: f64) -> Option<bool> {
    let (one, tolerance) = (Decimal::parse("1")?, Decimal::parse(&format!("{tolerance:e}"))?);
    let is_large = expected.0.iter().any(|term| term.times != 0 && term.power >= 0);
    let scale = if is_large { expected } else { &one };
    let allowed: Vec<_> =
        scale.0.iter().flat_map(|&a| tolerance.0.iter().map(move |&b| (a, b))).collect();
    let allowed = allowed
        .iter()
        .map(|(a, b)| Term { times: a.times.abs() * b.times, power: a.power + b.power });
    Some([1, -1].into_iter().all(|sign| {
        let terms = allowed.clone().chain(expected.times(sign)).chain(actual.times(-sign));
        !is_negative(terms.collect())
    }))
}

/// A number as a sum, with a term for each digit.
struct Decimal(Vec<Term>);

/// `times * 10^power`.
#[derive(Clone, Copy)]
struct Term {
    times: i64,
    power: i64,
}

impl Decimal {
    /// `text` parses as a float. `None` if it is a word, such as `Infinity`.
    fn parse(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let sign = if digits.starts_with('-') { -1 } else { 1 };
        let digits = digits.trim_start_matches(['+', '-']);
        let whole_digits = digits.find('.').unwrap_or(digits.len()) as i64;
        let first_power = i64::from(exponent.parse::<i32>().ok()?) + whole_digits - 1;
        let terms = digits.chars().filter(|&c| c != '.').zip(0..).map(|(digit, place)| {
            Some(Term { times: sign * i64::from(digit.to_digit(10)?), power: first_power - place })
        });
        terms.collect::<Option<_>>().map(Self)
    }

    fn times(&self, sign: i64) -> impl Iterator<Item = Term> {
        self.0.iter().map(move |&term| Term { times: sign * term.times, ..term })
    }
}

/// Adds from the highest power down. Once the sum is huge, no later term can change its sign, so
/// it may saturate.
fn is_negative(mut terms: Vec<Term>) -> bool {
    terms.sort_by_key(|term| Reverse(term.power));
    let (mut sum, mut power) = (0_i64, terms.first().map_or(0, |term| term.power));
    for term in terms {
        let shift = 10_i64.pow((power - term.power).min(18) as u32);
        (sum, power) = (sum.saturating_mul(shift).saturating_add(term.times), term.power);
    }
    sum < 0
}
