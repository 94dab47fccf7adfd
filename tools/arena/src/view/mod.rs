//! What is printed. Results go to stdout and all else to stderr; `anstream` drops the colours
//! where they are not wanted. Text that we did not write goes through [`visible`].

pub mod advice;
pub mod bench;
pub mod cases;
pub mod changes;
pub mod diff;
pub mod report;
pub mod tally;

pub use project::wording::*;

use anstream::{eprint, eprintln};
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;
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

fn visible_lines(text: &str) -> String {
    text.trim_end().lines().map(visible).collect::<Vec<_>>().join("\n")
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

/// `text`, with spaces after it up to `width` columns of a terminal.
pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{:1$}", "", width.saturating_sub(text.width()))
}
