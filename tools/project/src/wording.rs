//! The small parts that messages are made of. Text that we did not write goes through [`visible`].

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};
use std::{env, iter};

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
        chunk.invalid().iter().try_for_each(|byte| write!(shown, "\\x{byte:02x}")).ok();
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

/// A path from the current folder if it is under it, which is shorter and can still be opened.
pub fn relative(path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .ok()
        .filter(|rest| rest.iter().next().is_some())
        .unwrap_or(path)
        .to_owned()
}

pub fn path(path: &Path) -> String {
    // Its parts may have been joined by both of Windows' separators.
    visible(relative(path).components().collect::<PathBuf>().as_os_str().as_encoded_bytes())
}

/// A command line, spelt the way that this program was started.
pub fn invocation(arguments: impl Display) -> String {
    let unnamed = if env::var_os("CARGO").is_some() { "cargo arena" } else { "arena" };
    format!("{} {arguments}", env::var("ARENA_INVOKED_AS").as_deref().unwrap_or(unnamed))
}

/// `a, b, c`, cut short if there are many.
pub fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = names.fuse();
    let shown: Vec<_> = names.by_ref().take(10).collect();
    shown.into_iter().chain(names.next().map(|_| "...")).collect::<Vec<_>>().join(", ")
}

/// The end of an error about an unknown name.
pub fn nearest<'a>(unknown: &str, names: impl Iterator<Item = &'a str>) -> String {
    let mut scored: Vec<_> =
        names.map(|name| (strsim::jaro_winkler(unknown, name), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let Some(&(best, first)) = scored.first() else { return String::new() };
    let close = scored[1..].iter().take(2).filter(|(score, _)| *score > best - 0.1 || best < 0.7);
    format!("; nearest: {}", list(iter::once(first).chain(close.map(|entry| entry.1))))
}

/// `12,345`.
pub fn number(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", self::number(thousands), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as u64), if count == 1 { "" } else { "s" })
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
