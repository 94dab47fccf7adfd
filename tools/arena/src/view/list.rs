//! The table that `list` prints.

use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD};
use super::words::pad;
use anstream::println;
use anstyle::Style;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;
use workspace::display::{title, visible};

const TITLE_CHARACTERS: usize = 40;
const HEADINGS: [&str; 6] = ["problem", "title", "contest", "cases", "last verdict", "submitted"];
const VERDICT_COLUMN: usize = 4;

/// One problem. These are also the fields of `--json`.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub title: String,
    pub contest: Option<String>,
    pub cases: usize,
    /// The names of those cases that `stress` saved, and that are no longer legal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ruled_out: Vec<String>,
    pub verdict: Option<String>,
    /// The solution, a library that it uses, its settings or its cases have changed since that verdict.
    pub edited: bool,
    pub submitted: bool,
}

pub fn print_table(rows: &[Row]) {
    let lines: Vec<_> = rows.iter().map(cells).collect();
    let mut widths = HEADINGS.map(str::len);
    for line in &lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }

    let headings: Vec<_> =
        HEADINGS.iter().zip(widths).map(|(text, width)| pad(text, width)).collect();
    println!("{FAINT}{}{FAINT:#}", headings.join("  ").trim_end());
    for (row, line) in rows.iter().zip(&lines) {
        let mut padded: Vec<_> =
            line.iter().zip(widths).map(|(cell, width)| pad(cell, width)).collect();
        if row.verdict.is_some() {
            let style = verdict_style(row);
            let (verdict, padding) = padded[VERDICT_COLUMN].split_at(line[VERDICT_COLUMN].len());
            padded[VERDICT_COLUMN] = format!("{style}{verdict}{style:#}{padding}");
        }
        println!("{}", padded.join("  ").trim_end());
    }
}

fn cells(row: &Row) -> [String; HEADINGS.len()] {
    let edited = if row.edited { ", since edited" } else { "" };
    let ruled_out = match &row.ruled_out[..] {
        [] => String::new(),
        names => format!(" ({} ruled out)", names.join(", ")),
    };
    [
        visible(&row.name),
        format!("{:.TITLE_CHARACTERS$}", title(&row.title)),
        visible(row.contest.as_deref().unwrap_or_default()),
        format!("{}{ruled_out}", row.cases),
        visible(row.verdict.as_deref().unwrap_or_default()) + edited,
        if row.submitted { "yes" } else { "" }.into(),
    ]
}

fn verdict_style(row: &Row) -> Style {
    match row.verdict.as_deref() {
        _ if row.edited => FAINT,
        Some("AC") => GOOD,
        Some("UNCHECKED") => DOUBTFUL,
        _ => BAD,
    }
}
