//! Ways in which a wrong output is nearly right.

use judge_compare::{Comparison, Layout, find_unequal_tokens};

/// The tolerances that statements usually allow, strictest first.
const USUAL_TOLERANCES: [f64; 3] = [1e-6, 1e-5, 1e-4];

/// A way in which a wrong output is nearly right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// The output would pass if it were compared in this way.
    Looser(Comparison),
    /// Its numbers are close, but not within the tolerance that is set.
    Imprecise,
    /// It is the expected output, but under a tolerance `NaN` and `inf` are always wrong.
    NotFinite,
}

impl Hint {
    /// The hint for an output that has failed the comparison `used`, if it is nearly right.
    pub fn between(expected: &[u8], actual: &[u8], used: Comparison) -> Option<Self> {
        let passes = |comparison: &Comparison| comparison.difference(expected, actual).is_none();
        let mut tolerances = vec![used.tolerance];
        // Two large whole numbers that differ by one are close too, but no statement allows that.
        if find_unequal_tokens(expected, actual, differ_and_have_no_point).is_none() {
            tolerances.extend(USUAL_TOLERANCES.map(Some));
        }

        let Some(looser) = looser_comparisons(used, &tolerances).into_iter().find(passes) else {
            let same_tokens = Comparison { layout: Layout::Tokens, ..Comparison::default() };
            return passes(&same_tokens).then_some(Self::NotFinite);
        };
        if used.tolerance.is_some() && looser.tolerance != used.tolerance {
            Some(Self::Imprecise)
        } else {
            Some(Self::Looser(looser))
        }
    }
}

fn differ_and_have_no_point(expected: &[u8], actual: &[u8]) -> bool {
    !expected.eq_ignore_ascii_case(actual) && !expected.contains(&b'.') && !actual.contains(&b'.')
}

/// The comparisons to try in place of `used`, strictest first.
fn looser_comparisons(used: Comparison, tolerances: &[Option<f64>]) -> Vec<Comparison> {
    let strictest = if used.layout == Layout::Exact { Layout::Lines } else { used.layout };
    let mut comparisons = Vec::new();
    for &tolerance in tolerances {
        for ignore_case in [used.ignore_case, true] {
            for layout in [strictest, Layout::Tokens] {
                comparisons.push(Comparison { layout, tolerance, ignore_case });
            }
        }
    }
    comparisons
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_the_strictest_comparison_that_passes() {
        let plain = Comparison::default();
        let floats = Comparison { tolerance: Some(1e-6), ..plain };
        let tokens = |comparison| Comparison { layout: Layout::Tokens, ..comparison };
        let any_case = Comparison { ignore_case: true, ..plain };
        for (used, expected, actual, hint) in [
            (plain, "10000000", "10000001", None),
            (plain, "0.5", "0.6", None),
            (plain, "a b", "a", None),
            (plain, "YES", "Yes", Some(Hint::Looser(any_case))),
            (plain, "YES 1", "Yes\n1", Some(Hint::Looser(tokens(any_case)))),
            (plain, "0.500000000", "0.5", Some(Hint::Looser(floats))),
            (floats, "0.5", "0.50001", Some(Hint::Imprecise)),
            (floats, "INF 1", "INF\n1", Some(Hint::Looser(tokens(floats)))),
            (floats, "nan", "nan", Some(Hint::NotFinite)),
            (floats, "inf", "inf", Some(Hint::NotFinite)),
        ] {
            assert_eq!(
                Hint::between(expected.as_bytes(), actual.as_bytes(), used),
                hint,
                "{actual}"
            );
        }
    }
}
