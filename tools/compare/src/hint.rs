//! Ways in which a wrong output is nearly right.

use crate::comparison::{Comparison, Layout};
use crate::parts::tokens;

/// What statements allow, strictest first.
const USUAL_TOLERANCES: [f64; 3] = [1e-6, 1e-5, 1e-4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// It would pass if it were compared in this way.
    Looser(Comparison),
    /// Its numbers are close, but not within the tolerance that is set.
    Imprecise,
    /// It is the same, but under a tolerance `NaN` and `inf` are always wrong.
    NotFinite,
}

/// The first two whole numbers in the same place that differ. A tolerance may have let them pass.
pub fn unequal_counts<'a>(expected: &'a [u8], actual: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let is_whole = |word: &[u8]| word.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
    tokens(expected)
        .zip(tokens(actual))
        .find(|(want, got)| want != got && is_whole(want) && is_whole(got))
}

impl Hint {
    /// Says so if only small things tell apart two outputs that fail `used`.
    pub fn between(expected: &[u8], actual: &[u8], used: Comparison) -> Option<Self> {
        let passes = |comparison: &Comparison| comparison.difference(expected, actual).is_none();
        // Two large counts that differ by one are close too, but nobody allows that.
        let counts_agree = tokens(expected).zip(tokens(actual)).all(|(want, got)| {
            want.eq_ignore_ascii_case(got) || want.contains(&b'.') || got.contains(&b'.')
        });
        let wider = USUAL_TOLERANCES.map(Some).into_iter().filter(|_| counts_agree);
        let strictest = if used.layout == Layout::Exact { Layout::Lines } else { used.layout };
        let looser = |tolerance| {
            let layouts = [strictest, Layout::Tokens];
            let both =
                |ignore_case| layouts.map(|layout| Comparison { layout, tolerance, ignore_case });
            both(used.ignore_case).into_iter().chain(both(true))
        };
        match [used.tolerance].into_iter().chain(wider).flat_map(looser).find(passes) {
            Some(cure) if used.tolerance.is_some() && cure.tolerance != used.tolerance => {
                Some(Self::Imprecise)
            }
            Some(cure) => Some(Self::Looser(cure)),
            None => tokens(expected).eq(tokens(actual)).then_some(Self::NotFinite),
        }
    }
}
