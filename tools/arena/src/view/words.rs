//! Numbers, units and commands, as messages spell them.

use std::env;
use std::fmt::Display;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// A command line, spelt the way that this program was started.
pub fn invocation(arguments: impl Display) -> String {
    let usual = if env::var_os("CARGO").is_some() { "cargo arena" } else { "arena" };
    format!("{} {arguments}", env::var("ARENA_INVOKED_AS").as_deref().unwrap_or(usual))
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
