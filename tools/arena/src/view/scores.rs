//! Puts scores into words.

use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD, STRONG};
use super::words::{count, number};
use checks::comparison::{Comparison, Trend};
use checks::test::{CaseScore, ScoreSummary};
use workspace::display::{path, visible};

/// What follows a case's points on its line.
pub fn against_best(score: &CaseScore) -> String {
    if score.is_new_best {
        format!(", {GOOD}a new best{GOOD:#}")
    } else if score.has_earlier_best {
        format!(", {} of the best", percent(score.share))
    } else {
        String::new()
    }
}

pub fn summary(summary: &ScoreSummary) -> Vec<String> {
    let ScoreSummary { total, scored, failed, mean_share, new_bests, worst, .. } = summary;
    let mut lines = Vec::new();
    if *scored > 0 {
        let without = match failed {
            0 => String::new(),
            _ => format!(", {BAD}without {} that failed{BAD:#}", count(*failed, "case")),
        };
        let mean = points(total / *scored as f64);
        lines.push(format!("{STRONG}Total {}{STRONG:#}, mean {mean}{without}.", points(*total)));
        lines.extend(mean_share.map(|share| {
            let new_bests = count(*new_bests, "new best");
            format!("On average {} of the best ever, with {new_bests}.", percent(share))
        }));
    }
    if scored + failed > 1 {
        lines
            .push(format!("Worst: {}.", worst.iter().map(describe).collect::<Vec<_>>().join(", ")));
    }
    lines.push(match summary.with_previous.cases() {
        0 => "There is no previous run to compare with.".into(),
        _ => comparison(&summary.with_previous, "This run", "the previous one"),
    });
    if summary.starved > 0 {
        lines.push(format!(
            "{DOUBTFUL}{} had to wait for a core,{DOUBTFUL:#} and may score more with fewer --jobs.",
            count(summary.starved, "case")
        ));
    }
    lines.push(format!("{FAINT}The outputs are in {}.{FAINT:#}", path(&summary.output_folder)));
    lines
}

fn describe(score: &CaseScore) -> String {
    let result = match score.points {
        Some(own) if score.has_earlier_best => format!("{}, {}", points(own), percent(score.share)),
        Some(own) => points(own),
        None => "failed".into(),
    };
    format!("{} ({result})", visible(&score.case))
}

/// Two sentences, in which `new` is held against `old`.
pub fn comparison(comparison: &Comparison, new: &str, old: &str) -> String {
    let verdict = match comparison.trend() {
        Trend::Better => format!("{GOOD}is better than {old}{GOOD:#}"),
        Trend::Worse => format!("{BAD}is worse than {old}{BAD:#}"),
        Trend::WithinChance => format!("differs from {old} only within chance"),
        Trend::Same => format!("scores the same as {old}"),
    };
    let [won, lost, tied] =
        [comparison.won, comparison.lost, comparison.tied].map(|cases| number(cases as u64));
    let failures = match comparison.new_failures {
        0 => String::new(),
        failures => format!(" ({failures} by failing)"),
    };
    let change = comparison.mean_ratio().map_or(0.0, |ratio| (ratio - 1.0) * 100.0);
    let digits = if change.abs() < 1.0 { 3 } else { 1 };
    let change = match change {
        0.0 => String::new(),
        ..0.0 => format!(", with scores {:.digits$}% lower", -change),
        _ => format!(", with scores {change:.digits$}% higher"),
    };
    let cases = count(comparison.cases(), "case");
    format!(
        "{new} {verdict}. Of {cases} it won {won}, lost {lost}{failures} and tied {tied}{change}."
    )
}

/// Rounded to three places, and without commas, as the contest's own tools print it.
pub fn points(points: f64) -> String {
    // Adding zero turns the empty sum, -0, into 0.
    format!("{:.3}", points + 0.0).trim_end_matches('0').trim_end_matches('.').into()
}

/// Rounded down, so that only the best itself is 100%.
fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0 + 1e-9).floor() / 10.0)
}
