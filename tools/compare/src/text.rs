//! Cuts a text into lines and tokens.

/// The lines of a text, without a BOM, blanks at line ends, or empty lines at the end.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = trim_end(without_bom(text));
    text.split_inclusive(|&byte| byte == b'\n').map(trim_end)
}

/// The runs of bytes between blanks.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    without_bom(text).split(is_blank).filter(|token| !token.is_empty())
}

/// The text with LF in place of each CRLF.
pub fn with_plain_line_ends(mut text: Vec<u8>) -> Vec<u8> {
    if text.contains(&b'\r') {
        text.dedup_by(|next, kept| {
            let is_pair = *kept == b'\r' && *next == b'\n';
            if is_pair {
                *kept = b'\n';
            }
            is_pair
        });
    }
    text
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "slice methods call it with a reference")]
pub(crate) fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}
