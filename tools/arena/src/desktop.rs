//! The clipboard and the browser, through the programs that each desktop has for them.
//!
//! On X11 and Wayland copied text lives in the program that copied it. These programs stay
//! behind to hold it, so it can still be pasted when we have exited.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// A program that is still running after this long is taken to have succeeded.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);

/// Programs to try in turn, each with the environment variable that shows it has a chance.
const CLIPBOARDS: &[(&str, &[&str])] = &[
    ("WAYLAND_DISPLAY", &["wl-copy", "--type", "text/plain"]),
    ("DISPLAY", &["xclip", "-selection", "clipboard"]),
    ("DISPLAY", &["xsel", "--clipboard", "--input"]),
    ("PATH", &["pbcopy"]),
    // Unlike clip.exe, this reads UTF-8.
    ("PATH", &["powershell.exe", "-NoProfile", "-Command", POWERSHELL_COPY]),
];
const POWERSHELL_COPY: &str =
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";

/// Puts a file's text on the clipboard. Returns whether that worked.
pub fn copy(file: &Path) -> bool {
    clipboards().any(|mut command| File::open(file).is_ok_and(|text| works(command.stdin(text))))
}

/// Opens a page in `$BROWSER`, or else in the desktop's. Returns whether that worked.
pub fn open(url: &str) -> bool {
    let show = |mut browser: Command| works(browser.stdin(Stdio::null()));
    match env::var_os("BROWSER").filter(|browser| !browser.is_empty()) {
        Some(browser) => works(Command::new(browser).arg(url).stdin(Stdio::null())),
        None => open::commands(url).into_iter().any(show),
    }
}

fn clipboards() -> impl Iterator<Item = Command> {
    let available = CLIPBOARDS
        .iter()
        .filter(|(variable, _)| env::var_os(variable).is_some_and(|v| !v.is_empty()));
    available.map(|(_, words)| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]);
        command
    })
}

/// Starts a program, and returns whether it succeeds.
fn works(command: &mut Command) -> bool {
    // If it kept our stdout, whoever reads that would wait for as long as it stays.
    let Ok(mut child) = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn() else {
        return false;
    };
    let started = Instant::now();
    while started.elapsed() < TIME_TO_FAIL {
        if let Ok(Some(status)) = child.try_wait() {
            return status.success();
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}
