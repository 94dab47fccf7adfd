//! Fills in templates.

/// Puts each value in place of its marker, in one pass: a value that looks like a marker stays.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some(next) = rest.chars().next() {
        let marker = values.iter().find(|(marker, _)| rest.starts_with(marker));
        let (taken, put) = marker.copied().unwrap_or_else(|| {
            let plain = &rest[..next.len_utf8()];
            (plain, plain)
        });
        filled += put;
        rest = &rest[taken.len()..];
    }
    filled
}

/// Text as a TOML string on one line.
pub fn toml_string(text: &str) -> String {
    // JSON's escapes are TOML's, but JSON lets one control character pass.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}
