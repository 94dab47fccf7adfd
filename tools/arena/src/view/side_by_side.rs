//! The table of two solutions on the same inputs.

use super::json::JsonLine;
use super::terminal::{FAINT, STRONG, say};
use super::test::MAX_CASES_LISTED;
use super::words::{invocation, memory, pad, time};
use super::{cases, report, scores};
use anyhow::Result;
use checks::side_by_side::{Row, SideBySide};
use judge::{Report, Verdict};
use std::time::Duration;
use unicode_width::UnicodeWidthStr;
use workspace::Solution;
use workspace::display::{path, shell_word, visible};

pub fn show(pair: &[Solution; 2], outcome: &SideBySide, is_json: bool) -> Result<()> {
    let names = pair.each_ref().map(|solution| visible(solution.name()));
    let mut lines = vec![report::heading(&pair[0].problem.name, &outcome.settings)];
    if is_json {
        for row in &outcome.rows {
            for (solution, report) in pair.iter().zip(&row.reports) {
                JsonLine::of_one_side(solution, &row.case, report).print()?;
            }
        }
    } else {
        lines.extend(table(&names, &outcome.rows));
    }

    let total_points = outcome.total_points();
    for (side, tally) in outcome.tallies.iter().enumerate() {
        // Most of the inputs of `bench` have no answer, which the table shows already.
        if tally.failures == 0
            && tally.count(Verdict::Unchecked) > 0
            && outcome.rows.len() <= MAX_CASES_LISTED
        {
            continue;
        }
        let total = match tally.scored {
            0 => String::new(),
            _ => format!("; total {}", scores::points(total_points[side])),
        };
        lines.push(format!("{STRONG}{}:{STRONG:#} {}{total}", names[side], cases::summary(tally)));
        if let Some(row) = outcome.rows.iter().find(|row| row.reports[side].finding.is_failure()) {
            let input = shell_word(&path(&row.case.input));
            let test = invocation(format!("test {} --case {input}", pair[side].arguments()));
            lines.push(format!("  {FAINT}`{test}` runs its first failure alone{FAINT:#}"));
        }
    }
    let [first, second] = &names;
    let times = outcome.total_times();
    if outcome.scores.cases() > 0 {
        lines.push(scores::comparison(&outcome.scores, second, first));
    } else if !times[0].is_zero() {
        lines.push(format!(
            "Where neither failed, {second} took {} times as long as {first}: {} against {}.",
            ratio(times),
            time(times[1]),
            time(times[0])
        ));
    }
    say(&lines.join("\n"), is_json);
    Ok(())
}

/// Of very many rows, only the first that have failed are shown.
fn table(names: &[String; 2], rows: &[Row]) -> Vec<String> {
    let is_shown = |row: &&Row| rows.len() <= MAX_CASES_LISTED || row.has_failed();
    let shown: Vec<_> = rows.iter().filter(is_shown).take(MAX_CASES_LISTED).collect();
    if shown.is_empty() {
        return Vec::new();
    }
    let name_width = shown.iter().map(|row| visible(&row.case.name).width()).fold(4, usize::max);
    let reports = shown.iter().flat_map(|row| &row.reports);
    let verdict_width =
        reports.map(|it| it.finding.verdict().to_string().len()).fold(0, usize::max);
    let cell = |report| cell(report, verdict_width);
    let widths = [0, 1].map(|side| {
        let cells = shown.iter().map(|row| cell(&row.reports[side]).width());
        cells.fold(names[side].width(), usize::max)
    });

    let mut lines = vec![format!(
        "  {FAINT}{}   {}   {}   ratio{FAINT:#}",
        pad("case", name_width),
        pad(&names[0], widths[0]),
        pad(&names[1], widths[1])
    )];
    for row in shown {
        let [first, second] = [0, 1].map(|side| {
            let style = report::style(row.reports[side].finding.verdict());
            format!("{style}{}{style:#}", pad(&cell(&row.reports[side]), widths[side]))
        });
        let ratio = match row.reports.each_ref().map(|report| report.finding.points()) {
            [Some(first), Some(second)] => format!("{:.3}", second / first),
            _ => row.times().map(ratio).unwrap_or_default(),
        };
        let name = pad(&visible(&row.case.name), name_width);
        lines.push(format!("  {name}   {first}   {second}   {ratio}").trim_end().into());
    }
    lines
}

fn cell(report: &Report, verdict_width: usize) -> String {
    let usage = report.run.usage;
    let mut parts = vec![format!("{:verdict_width$}", report.finding.verdict())];
    if report.is_measured {
        parts.push(format!("{:>8} {:>8}", time(usage.cpu), memory(usage.memory_kib)));
    }
    parts.extend(report.finding.points().map(|points| format!(" {points} points")));
    parts.join(" ")
}

/// The second time over the first.
fn ratio([first, second]: [Duration; 2]) -> String {
    format!("{:.2}", second.div_duration_f64(first))
}
