//! Looks for particular differences between the tokens of two outputs.

use crate::text::tokens;

/// The first two tokens in the same place that differ, and for which `is_wanted` is true.
pub fn find_unequal_tokens<'a>(
    expected: &'a [u8],
    actual: &'a [u8],
    is_wanted: fn(&[u8], &[u8]) -> bool,
) -> Option<(&'a [u8], &'a [u8])> {
    tokens(expected).zip(tokens(actual)).find(|(want, got)| want != got && is_wanted(want, got))
}

/// The first two whole numbers in the same place that differ. A tolerance may have let them pass.
pub fn unequal_counts<'a>(expected: &'a [u8], actual: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    find_unequal_tokens(expected, actual, |want, got| is_whole_number(want) && is_whole_number(got))
}

fn is_whole_number(token: &[u8]) -> bool {
    token.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-')
}
