//! Whether two numbers are within a tolerance, by their decimal digits as they are written.
//!
//! Floats alone will not do. They cannot tell two 18-digit numbers apart, and they round an error
//! of exactly the tolerance either way.

use std::cmp::Reverse;

/// Whether a token is how programs print a float that is not finite. Other spellings, such as `Nan`
/// and `INF`, are left out because statements use them as ordinary words.
pub(crate) fn is_not_finite(token: &[u8]) -> bool {
    matches!(token.strip_prefix(b"-").unwrap_or(token), b"NaN" | b"nan" | b"inf")
}

/// Whether both are numbers, and `|expected - actual| <= tolerance * max(1, |expected|)`.
pub(crate) fn is_within(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    let Ok(expected) = str::from_utf8(expected) else { return false };
    let Ok(actual) = str::from_utf8(actual) else { return false };
    let Ok(expected_float) = expected.parse::<f64>() else { return false };
    let Ok(actual_float) = actual.parse::<f64>() else { return false };

    let scale = expected_float.abs().max(1.0);
    let margin = tolerance * scale - (expected_float - actual_float).abs();
    // Floats decide if the margin is far larger than their rounding errors can be.
    if margin.abs() > 1e-14 * scale.max(actual_float.abs()) {
        return margin > 0.0;
    }

    let Some(expected) = Decimal::parse(expected) else { return false };
    let Some(actual) = Decimal::parse(actual) else { return false };
    let Some(tolerance) = Decimal::parse(&format!("{tolerance:e}")) else { return false };
    is_exactly_within(&expected, &actual, &tolerance)
}

fn is_exactly_within(expected: &Decimal, actual: &Decimal, tolerance: &Decimal) -> bool {
    let one = [Term { coefficient: 1, power: 0 }];
    let is_at_least_one = expected.0.iter().any(|term| term.coefficient != 0 && term.power >= 0);
    let scale = if is_at_least_one { &expected.0[..] } else { &one };

    // The error that is allowed: `|scale| * tolerance`, multiplied out.
    let mut allowed = Vec::new();
    for a in scale {
        for b in &tolerance.0 {
            let coefficient = a.coefficient.abs() * b.coefficient;
            allowed.push(Term { coefficient, power: a.power + b.power });
        }
    }
    // Neither `allowed + expected - actual` nor `allowed - expected + actual` may be negative.
    [1, -1].into_iter().all(|sign| {
        let mut terms = allowed.clone();
        terms.extend(expected.times(sign));
        terms.extend(actual.times(-sign));
        !is_sum_negative(terms)
    })
}

/// A number as a sum, with a term for each digit.
struct Decimal(Vec<Term>);

/// `coefficient * 10^power`.
#[derive(Clone, Copy)]
struct Term {
    coefficient: i64,
    power: i64,
}

impl Decimal {
    /// `text` must parse as a float. Returns `None` if it is a word, such as `Infinity`.
    fn parse(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let sign = if digits.starts_with('-') { -1 } else { 1 };
        let digits = digits.trim_start_matches(['+', '-']);
        let whole_digits = digits.find('.').unwrap_or(digits.len()) as i64;

        let mut power = i64::from(exponent.parse::<i32>().ok()?) + whole_digits;
        let mut terms = Vec::new();
        for digit in digits.chars().filter(|&character| character != '.') {
            power -= 1;
            terms.push(Term { coefficient: sign * i64::from(digit.to_digit(10)?), power });
        }
        Some(Self(terms))
    }

    fn times(&self, sign: i64) -> impl Iterator<Item = Term> {
        self.0.iter().map(move |&term| Term { coefficient: sign * term.coefficient, ..term })
    }
}

/// Adds from the highest power down. Once the sum is huge, no later term can change its sign, so
/// it may saturate.
fn is_sum_negative(mut terms: Vec<Term>) -> bool {
    terms.sort_by_key(|term| Reverse(term.power));
    let mut sum = 0_i64;
    let mut power = terms.first().map_or(0, |term| term.power);
    for term in terms {
        let shift = 10_i64.pow((power - term.power).min(18) as u32);
        sum = sum.saturating_mul(shift).saturating_add(term.coefficient);
        power = term.power;
    }
    sum < 0
}
