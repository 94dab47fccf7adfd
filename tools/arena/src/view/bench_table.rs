//! The table that answers "will it pass?".

use super::report;
use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD};
use super::words::{memory, number, pad, time};
use checks::bench::{Change, Row};
use problem::{End, Limits};
use unicode_width::UnicodeWidthStr;
use workspace::display::visible;

const BAR_CELLS: usize = 10;

pub fn table(rows: &[Row], limits: Limits) -> Vec<String> {
    let width = rows.iter().map(|row| visible(&row.case.name).width()).max().unwrap_or(0).max(4);
    let verdict_width =
        rows.iter().map(|row| row.report.finding.verdict().to_string().len()).max().unwrap_or(0);
    let has_reference = rows.iter().any(|row| row.speed_up.is_some());
    let reference_cell =
        |text: &str| if has_reference { format!(" {text:>12}") } else { String::new() };
    let mut lines = vec![format!(
        "  {FAINT}{:verdict_width$} {:width$} {:>9} {:>9}  {:16} {:>8} {:>5}{}  since last run{FAINT:#}",
        "",
        "case",
        "input",
        "time",
        "of the limit",
        "memory",
        "",
        reference_cell("vs reference"),
    )];
    lines.extend(rows.iter().map(|row| {
        let verdict = row.report.finding.verdict();
        let usage = row.report.run.usage;
        let time_share = usage.cpu.div_duration_f64(limits.cpu);
        let style = report::style(verdict);
        let (how_long, how_much) = if is_stopped(row) {
            (format!("> {:?}", limits.cpu), ">100%".into())
        } else {
            (time(usage.cpu), percent(time_share))
        };
        format!(
            "  {style}{:verdict_width$}{style:#} {} {:>9} {:>9}  {} {:>5} {:>8} {:>5}{}  {}",
            verdict,
            pad(&visible(&row.case.name), width),
            size(row.input_bytes),
            how_long,
            bar(time_share),
            how_much,
            memory(usage.memory_kib),
            percent(usage.memory_kib as f64 / limits.memory_kib as f64),
            reference_cell(&row.speed_up.map_or("left out".into(), times)),
            change(row, limits),
        )
    }));
    lines
}

fn bar(share: f64) -> String {
    let filled = ((share * BAR_CELLS as f64).ceil() as usize).min(BAR_CELLS);
    let style = match share {
        ..0.5 => GOOD,
        0.5..=1.0 => DOUBTFUL,
        _ => BAD,
    };
    format!(
        "{style}{}{style:#}{FAINT}{}{FAINT:#}",
        "█".repeat(filled),
        "░".repeat(BAR_CELLS - filled)
    )
}

pub fn percent(share: f64) -> String {
    if share < 0.0995 { format!("{:.1}%", share * 100.0) } else { format!("{:.0}%", share * 100.0) }
}

fn times(ratio: f64) -> String {
    if ratio < 100.0 { format!("{ratio:.1}x") } else { format!("{}x", number(ratio as u64)) }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..1_048_576 => format!("{} KB", bytes >> 10),
        _ => memory(bytes >> 10),
    }
}

/// Such a run would have gone on, so its time is only a lower bound, and gives no ratio.
fn is_stopped(row: &Row) -> bool {
    row.report.run.end == End::CpuLimit
}

fn change(row: &Row, limits: Limits) -> String {
    match row.change {
        Change::FirstRun => format!("{FAINT}first run{FAINT:#}"),
        Change::None => format!("{FAINT}no change{FAINT:#}"),
        Change::Shown { before, .. } if is_stopped(row) => {
            format!("{BAD}slower{BAD:#}, was {}", time(before))
        }
        Change::Shown { before, .. } if before >= limits.cpu => {
            format!("{GOOD}faster{GOOD:#}, was over the limit")
        }
        Change::Shown { before, ratio } => {
            let style = if ratio < 1.0 { GOOD } else { BAD };
            format!("{style}{:+.0}%{style:#}, was {}", (ratio - 1.0) * 100.0, time(before))
        }
    }
}
