//! The table that answers "will it pass?".

use super::{BAD, DOUBTFUL, FAINT, GOOD, memory, number, pad, report, time, visible};
use judge::{Limits, Usage, Verdict};
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

const BAR_CELLS: usize = 10;
/// A change below either of these is within the noise of timing a process.
const NOISE_SHARE: f64 = 0.1;
const NOISE: Duration = Duration::from_millis(1);

pub struct Row {
    pub case: String,
    pub verdict: Verdict,
    pub input_bytes: u64,
    pub usage: Usage,
    /// The reference's time over the solution's.
    pub speed_up: Option<f64>,
    pub last_time: Option<Duration>,
}

pub fn table(rows: &[Row], limits: Limits) -> Vec<String> {
    let width = rows.iter().map(|row| visible(&row.case).width()).max().unwrap_or(0).max(4);
    let verdicts = rows.iter().map(|row| row.verdict.to_string().len()).max().unwrap_or(0);
    let has_reference = rows.iter().any(|row| row.speed_up.is_some());
    let against = |text: &str| if has_reference { format!(" {text:>12}") } else { String::new() };
    let mut lines = vec![format!(
        "  {FAINT}{:verdicts$} {:width$} {:>9} {:>9}  {:16} {:>8} {:>5}{}  since last run{FAINT:#}",
        "",
        "case",
        "input",
        "time",
        "of the limit",
        "memory",
        "",
        against("vs reference"),
    )];
    lines.extend(rows.iter().map(|row| {
        let time_share = row.usage.cpu.div_duration_f64(limits.cpu);
        let style = report::style(row.verdict);
        format!(
            "  {style}{:verdicts$}{style:#} {} {:>9} {:>9}  {} {:>5} {:>8} {:>5}{}  {}",
            row.verdict,
            pad(&visible(&row.case), width),
            size(row.input_bytes),
            time(row.usage.cpu),
            bar(time_share),
            percent(time_share),
            memory(row.usage.memory_kib),
            percent(row.usage.memory_kib as f64 / limits.memory_kib as f64),
            against(&row.speed_up.map_or("left out".into(), times)),
            change(row.last_time, row.usage.cpu),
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

fn percent(share: f64) -> String {
    if share < 0.0995 { format!("{:.1}%", share * 100.0) } else { format!("{:.0}%", share * 100.0) }
}

fn times(ratio: f64) -> String {
    if ratio < 100.0 { format!("{ratio:.1}x") } else { format!("{}x", number(ratio as u64)) }
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..1_048_576 => format!("{} KB", bytes >> 10),
        _ => memory(bytes >> 10),
    }
}

fn change(before: Option<Duration>, now: Duration) -> String {
    let Some(before) = before else { return format!("{FAINT}first run{FAINT:#}") };
    let share = now.div_duration_f64(before) - 1.0;
    if share.abs() < NOISE_SHARE || now.abs_diff(before) < NOISE {
        return format!("{FAINT}no change{FAINT:#}");
    }
    let style = if share < 0.0 { GOOD } else { BAD };
    format!("{style}{:+.0}%{style:#}, was {}", share * 100.0, time(before))
}
