//! What is printed. Results go to stdout and all else to stderr; `anstream` drops the colours
//! where they are not wanted. Text that we did not write goes through [`visible`].

pub mod bench;
pub mod diff;
pub mod report;

use anstream::{eprint, eprintln};
use anstyle::{AnsiColor, Style};
use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, iter};
use unicode_width::UnicodeWidthStr;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// The keys that end what is typed into a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

pub fn error(message: impl AsRef<str>) {
    eprintln!("{BAD}error:{BAD:#} {}", visible_lines(message.as_ref()));
}

pub fn warn(message: impl AsRef<str>) {
    eprintln!("{DOUBTFUL}warning:{DOUBTFUL:#} {}", visible_lines(message.as_ref()));
}

pub fn note(message: impl AsRef<str>) {
    eprintln!("{STRONG}note:{STRONG:#} {}", visible_lines(message.as_ref()));
}

/// Writes exactly these bytes to stdout. A reader that has seen enough is no error.
pub fn print_raw(bytes: &[u8]) -> anyhow::Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

/// A line on a terminal that says what is going on, and goes away when dropped.
pub struct Activity;

impl Activity {
    pub fn show(text: impl Display) -> Self {
        Self::replace_line(text);
        Self
    }

    pub fn replace_line(text: impl Display) {
        if io::stderr().is_terminal() {
            eprint!("\r{:72}\r{FAINT}{:.72}{FAINT:#}", "", text.to_string());
        }
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        Self::replace_line("");
    }
}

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

fn visible_lines(text: &str) -> String {
    text.trim_end().lines().map(visible).collect::<Vec<_>>().join("\n")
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
    visible(relative(path).as_os_str().as_encoded_bytes())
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

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() * 1000.0 {
        ms if ms < 9.95 => format!("{ms:.1} ms"),
        ms => format!("{ms:.0} ms"),
    }
}

/// As judges count it: an MB is 1024 KiB.
pub fn memory(kib: u64) -> String {
    format!("{:.1} MB", kib as f64 / 1024.0)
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

/// `text`, with spaces after it up to `width` columns of a terminal.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{:1$}", "", width.saturating_sub(text.width()))
}
