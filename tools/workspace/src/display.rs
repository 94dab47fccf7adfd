//! Formats text, paths and lists of names for messages. Text that we did not write must go through
//! [`visible`].

use std::env;
use std::path::{Path, PathBuf};

/// How many names [`list`] shows.
const MAX_LISTED: usize = 10;

/// How many names [`nearest`] suggests at most.
const MAX_SUGGESTED: usize = 3;
/// A name whose similarity (from 0 to 1) reaches this is probably the one that the user meant.
const GOOD_SIMILARITY: f64 = 0.7;
/// After such a name, another one is suggested only if its similarity is less than this far behind.
const SIMILARITY_MARGIN: f64 = 0.1;

/// Text with an escape in place of whatever a terminal would hide or obey.
pub fn visible(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                ' '..='~' => shown.push(c),
                '\0'..='\x7f' => shown.extend((c as u8).escape_ascii().map(char::from)),
                _ => shown.extend(c.escape_debug()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}

/// A title on one line. Unlike [`visible`] it keeps the marks and joiners that scripts need, and
/// escapes only what controls a terminal or the direction of text.
pub fn title(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    words.chars().map(|c| if is_control(c) { visible(c.to_string()) } else { c.into() }).collect()
}

/// The path relative to the current folder if it is inside that folder, or else unchanged.
pub fn relative(path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(rest) if !rest.as_os_str().is_empty() => rest.to_owned(),
        _ => path.to_owned(),
    }
}

/// A path as a message shows it: [`relative`] and [`visible`].
pub fn path(path: &Path) -> String {
    // On Windows a path may mix `/` and `\`. Joining its parts again leaves only one kind.
    let rejoined: PathBuf = relative(path).components().collect();
    visible(rejoined.as_os_str().as_encoded_bytes())
}

/// Text as one word of a command that is to be pasted into a shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c) || std::path::is_separator(c);
    if text.chars().all(is_plain) {
        text.into()
    } else if cfg!(windows) && !text.contains(['"', '$', '`', '%']) {
        // cmd.exe knows no other quotes.
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// `a, b, c`, cut short if there are many.
pub fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<_> = names.take(MAX_LISTED + 1).collect();
    if let Some(first_hidden) = shown.get_mut(MAX_LISTED) {
        *first_hidden = "...";
    }
    shown.join(", ")
}

/// `; nearest: a, b`, to end an error about an `unknown` name. It is empty if there are no names.
pub fn nearest<'a>(unknown: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut scored: Vec<_> =
        names.map(|name| (strsim::jaro_winkler(unknown, name), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.truncate(MAX_SUGGESTED);
    let Some(&(best, _)) = scored.first() else { return String::new() };
    if best >= GOOD_SIMILARITY {
        scored.retain(|&(similarity, _)| similarity > best - SIMILARITY_MARGIN);
    }
    format!("; nearest: {}", list(scored.into_iter().map(|(_, name)| name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_a_terminal_would_hide_is_escaped() {
        for (text, expected) in [
            (&b"plain 'a' \"b\" \\"[..], r#"plain 'a' "b" \"#),
            (b"\t\r\n\x1b[2J\x7f", r"\t\r\n\x1b[2J\x7f"),
            (b"a\xff\xc3", r"a\xff\xc3"),
            ("합\u{200b}\u{202e}".as_bytes(), r"합\u{200b}\u{202e}"),
        ] {
            assert_eq!(visible(text), expected);
        }
    }

    #[test]
    fn a_title_is_one_line_and_keeps_its_script() {
        for (text, expected) in [
            (" A.\r\n\tSum ", "A. Sum"),
            ("e\u{301}\u{200d}", "e\u{301}\u{200d}"),
            ("\x1b\u{202e}\u{2066}", r"\x1b\u{202e}\u{2066}"),
        ] {
            assert_eq!(title(text), expected);
        }
    }

    #[test]
    fn only_a_path_inside_the_current_folder_becomes_relative() {
        let here = env::current_dir().unwrap();
        assert_eq!(relative(&here.join("a/b")), Path::new("a/b"));
        assert_eq!(relative(&here), here);
        assert_eq!(relative(here.parent().unwrap()), here.parent().unwrap());
    }

    #[test]
    fn a_list_is_cut_after_ten_names() {
        for (names, expected) in [
            ("", ""),
            ("a b c d e f g h i j", "a, b, c, d, e, f, g, h, i, j"),
            ("a b c d e f g h i j k l", "a, b, c, d, e, f, g, h, i, j, ..."),
        ] {
            assert_eq!(list(names.split_whitespace()), expected);
        }
    }

    #[test]
    fn the_most_similar_names_are_suggested() {
        for (unknown, names, expected) in [
            ("titel", "url title contest", "; nearest: title"),
            ("sample-3", "big sample-1 sample-2", "; nearest: sample-1, sample-2"),
            ("x", "a b c d", "; nearest: a, b, c"),
            ("x", "", ""),
        ] {
            assert_eq!(nearest(unknown, names.split_whitespace()), expected);
        }
    }
}
