//! Replaces the blanks of a web page with those that a judge's files have.
//!
//! A page writes `&nbsp;` to keep an empty line or an indent visible, and its editor may leave other
//! typographic spaces behind. No solution reads or prints these, so a sample that kept them would
//! fail a right one.

/// Characters that take no room on a page: the soft hyphen, the zero-width space, the two marks of
/// direction, the word joiner and the byte order mark. The zero-width joiners are not among them,
/// because they belong to the spelling of some languages and of emoji.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// Each unusual space becomes one plain space, so the columns of a picture stay in place. Every kind
/// of line end becomes LF.
pub fn with_plain_blanks(text: &str) -> String {
    let lines = text.replace(INVISIBLE, "").replace("\r\n", "\n");
    let lines = lines.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    lines.map(plain_line).collect::<Vec<_>>().join("\n")
}

fn plain_line(line: &str) -> String {
    // Such a line only stands in for an empty one. That matters where output is compared exactly.
    if line == "\u{a0}" {
        return String::new();
    }
    line.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blanks_of_a_page_become_plain() {
        for (text, expected) in [
            ("1\n\u{a0}\n2\n", "1\n\n2\n"),
            ("1\u{a0}2\u{2009}3\u{3000}4\u{202f}\n", "1 2 3 4 \n"),
            ("\u{a0}\u{a0}*\n\u{a0}***\n", "  *\n ***\n"),
            ("\u{feff}1\u{200b}0\n\u{200b}\n", "10\n\n"),
            ("1\r\n\u{a0}\r\n2\r3\u{2028}4", "1\n\n2\n3\n4"),
        ] {
            assert_eq!(with_plain_blanks(text), expected, "{text:?}");
        }
    }

    #[test]
    fn other_text_is_kept() {
        for text in ["", "a\tb  c \n \n\n", "가 é\n", "👩\u{200d}💻"] {
            assert_eq!(with_plain_blanks(text), text);
        }
    }
}
