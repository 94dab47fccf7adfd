//! Compares the names of problems and contests with what a user has typed.

/// The text in lower case and without `-` and `_`, so that `1850A` equals `1850-a`.
pub fn normalise(text: &str) -> String {
    text.replace(['-', '_'], "").to_lowercase()
}

/// Whether `word` is `name` without its site, as `2999` is `cf-2999` without `cf`.
pub fn is_name_without_site(word: &str, name: &str) -> bool {
    name.split_once('-').is_some_and(|(_site, rest)| normalise(rest) == normalise(word))
}

/// Whether `word` looks like a problem's letter in a contest, such as `a` or `C2`.
pub fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] | [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic())
}
