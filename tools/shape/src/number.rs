//! Converts numbers to and from the text of an input.
//!
//! All numbers are stored as fixed-point integers. With two decimals, `1.25` is stored as 125.

use std::fmt::Write;

/// The most digits that a number in a shape may have after its point.
pub const MAX_DECIMALS: u32 = 18;

/// Appends `value` to `text`, with exactly `decimals` digits after the point.
pub fn write_number(text: &mut String, value: i128, decimals: u32) {
    if decimals == 0 {
        let mut digits = itoa::Buffer::new();
        // Formatting an `i64` is faster than formatting an `i128`.
        return text.push_str(match i64::try_from(value) {
            Ok(short) => digits.format(short),
            Err(_) => digits.format(value),
        });
    }
    let sign = if value < 0 { "-" } else { "" };
    let unit = 10_u128.pow(decimals);
    let whole = value.unsigned_abs() / unit;
    let fraction = value.unsigned_abs() % unit;
    let written = write!(text, "{sign}{whole}.{fraction:0width$}", width = decimals as usize);
    written.expect("writing to a String cannot fail");
}

/// Parses a number that has at most `decimals` digits after the point.
pub fn parse_number(token: &[u8], decimals: u32) -> Option<i128> {
    let token = str::from_utf8(token).ok()?;
    if decimals == 0 {
        return token.parse().ok();
    }
    let width = decimals as usize;
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    if fraction.len() > width || !token.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    format!("{whole}{fraction:0<width$}").parse().ok()
}
