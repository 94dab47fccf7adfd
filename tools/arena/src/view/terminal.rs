//! Colours, messages and the progress line. `anstream` drops the colours where they are not wanted.

use anstream::{eprint, eprintln, println};
use anstyle::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use workspace::display::visible;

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

/// Prints a result, to stderr if stdout is kept for JSON.
pub fn say(text: &str, is_json: bool) {
    if is_json {
        eprintln!("{text}");
    } else {
        println!("{text}");
    }
}

fn visible_lines(text: &str) -> String {
    text.trim_end().lines().map(visible).collect::<Vec<_>>().join("\n")
}

/// Writes exactly these bytes to stdout. It is no error if the reader has closed the pipe.
pub fn print_raw(bytes: &[u8]) -> anyhow::Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to stdout: {error}")
        }
        _ => Ok(()),
    }
}

/// A line on a terminal that says what is going on. It goes away when this is dropped.
pub struct Activity(());

impl Activity {
    const WIDTH: usize = 72;

    pub fn show(text: impl Display) -> Self {
        let activity = Self(());
        activity.set(text);
        activity
    }

    #[expect(clippy::unused_self, reason = "only whoever holds the line may change it")]
    pub fn set(&self, text: impl Display) {
        if io::stderr().is_terminal() {
            let width = Self::WIDTH;
            eprint!("\r{:width$}\r{FAINT}{:.width$}{FAINT:#}", "", text.to_string());
        }
    }

    /// Call this before anything else is printed.
    pub fn clear(&self) {
        self.set("");
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.clear();
    }
}
