//! Finds a number that meets some conditions, near the one that is wanted.

use crate::grammar::Span;
use fastrand::Rng;

/// Far enough for a condition on a small remainder.
const NEIGHBOURS: i128 = 32;
const GUESSES: usize = 64;

/// `hints` are the other numbers in the conditions: the wanted one may have to equal one of them,
/// or be a multiple of it.
pub fn nearest(
    wanted: i128,
    span: Span,
    hints: &[i128],
    rng: &mut Rng,
    mut holds: impl FnMut(i128) -> bool,
) -> Option<i128> {
    let mut is_legal = |value| span.contains(value) && holds(value);
    let around = |steps: std::ops::RangeInclusive<i128>| {
        steps.flat_map(move |step| [wanted - step, wanted + step])
    };
    if let Some(close) = around(1..=2).find(|&value| is_legal(value)) {
        return Some(close);
    }
    let multiples = hints.iter().filter_map(|&hint| Some(wanted - wanted.checked_rem(hint)?));
    let mut anchors: Vec<_> =
        multiples.chain(hints.iter().copied()).chain([span.low, span.high]).collect();
    anchors.sort_by_key(|anchor| anchor.abs_diff(wanted));
    let guesses =
        std::iter::repeat_with(|| span.near_zero(1 << rng.u32(..64)).any(rng)).take(GUESSES);
    let mut anchors = anchors.into_iter().chain(around(3..=NEIGHBOURS)).chain(guesses);
    // Most conditions hold on one side of some point, which halving finds.
    let (mut legal, mut illegal) = (anchors.find(|&value| is_legal(value))?, wanted);
    while legal.abs_diff(illegal) > 1 {
        let middle = legal.midpoint(illegal);
        *if is_legal(middle) { &mut legal } else { &mut illegal } = middle;
    }
    Some(legal)
}
