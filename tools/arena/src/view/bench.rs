//! What `bench` prints.

use super::bench_table::{percent, size, table};
use super::report::{self, indented};
use super::terminal::{Activity, BAD, DOUBTFUL, FAINT, GOOD, STRONG, warn};
use super::words::{count, invocation, number, time};
use super::{advice, cases};
use anstream::println;
use checks::bench::{Event, Growth, Outcome, Row, Slowest, Source, Table, Tally};
use judge::{Finding, Usage, Verdict};
use spec_protocol::NoAnswer;
use std::path::Path;
use workspace::Solution;
use workspace::display::{list, path, title, visible};

/// From this share of the time limit, a slower judge may well fail the solution.
const CLOSE_TO_THE_LIMIT: f64 = 0.5;

pub struct BenchView<'a> {
    solution: &'a Solution,
    seed: u64,
    activity: Activity,
}

impl<'a> BenchView<'a> {
    pub fn new(solution: &'a Solution, seed: u64) -> Self {
        Self { solution, seed, activity: Activity::show("") }
    }

    pub fn show_event(&self, event: &Event) {
        let activity = &self.activity;
        let warn = |message: String| {
            activity.clear();
            warn(message);
        };
        match event {
            Event::MakingCases => activity.set("Making the worst cases"),
            Event::Bundling => activity.set("Bundling"),
            Event::Running(case) => {
                activity.set(format!("Running {}", visible(&case.name)));
            }
            Event::Searching(tally) => activity.set(format!(
                "Searching: {} in {} s, the slowest {}",
                count(tally.inputs, "input"),
                tally.elapsed.as_secs(),
                time(tally.most_used.cpu)
            )),
            Event::Confirming => activity.set("Timing the slowest input alone"),
            Event::CannotBundle(reason) => warn(format!(
                "it cannot be bundled, so it is timed with overflow checks on: {reason:#}"
            )),
            Event::GeneratorIsBroken(reason) => {
                warn(format!("the generator is left out: {reason:#}"));
            }
            Event::CriterionIsNotUsed => warn(
                "what follows `--` is for criterion, and is ignored: criterion times only a spec"
                    .into(),
            ),
            Event::RuledOut(ruled_out) => {
                activity.clear();
                cases::print_ruled_out(ruled_out);
            }
            Event::Table(table) => {
                activity.clear();
                self.show_table(table);
            }
        }
    }

    fn show_table(&self, Table { settings, sources, rows, not_run, rejected }: &Table) {
        println!("\n{}", report::heading(&self.solution.label(), settings));
        let sources: Vec<_> = sources.iter().map(name_of).collect();
        println!("{FAINT}Using the worst cases of {}.{FAINT:#}", sources.join(" and "));
        for line in table(rows, settings.limits) {
            println!("{line}");
        }
        for row in rows {
            show_missing_answer(row);
            show_failure(row, &row.case.input);
        }

        let unchecked = rows.iter().filter(|row| row.lacks_overflow_check);
        show_left_out(
            "For lack of time, not checked for overflows",
            unchecked.map(|row| row.case.name.as_str()),
        );
        show_left_out("For lack of time, not run", not_run.iter().map(String::as_str));
        show_left_out("Not legal, so not run", rejected.iter().map(|(name, _)| name.as_str()));
        if let Some((name, reason)) = rejected.first() {
            let reason: Vec<_> = format!("{name}: {reason}").lines().map(visible).collect();
            println!("{}", indented(&reason));
        }
    }

    pub fn show_outcome(&self, outcome: &Outcome) {
        self.activity.clear();
        if let Some(tally) = &outcome.search {
            self.show_search(tally);
        }
        let Some(slowest) = &outcome.slowest else {
            println!("{DOUBTFUL}No input was legal, so nothing was timed.{DOUBTFUL:#}");
            return;
        };
        if let Some(found) = &outcome.found {
            show_failure(found, &slowest.file);
        }
        self.show_slowest(slowest, outcome);
        if outcome.used_unedited_draft {
            warn(advice::unedited_draft(&self.solution.problem));
        }
        if outcome.invites_longer_search() {
            let longer = invocation(format!("bench {} --seconds 60", self.solution.arguments()));
            warn(format!(
                "that is far slower than the usual cases, so a longer search may break the limit: `{longer}`"
            ));
        }
        if outcome.has_failed() { show_failures(outcome) } else { show_pass(outcome, slowest) }
    }

    fn show_search(&self, tally: &Tally) {
        let mut figures = vec![
            format!("{} at full size", number(tally.at_full_size as u64)),
            format!("up to {}", size(tally.largest_bytes as u64)),
        ];
        if tally.rejected > 0 {
            figures.push(format!("{} more were not legal", number(tally.rejected as u64)));
        }
        figures.push(format!("seed {}", self.seed));
        println!(
            "{FAINT}Searched {} in {:.1} s ({}).{FAINT:#}",
            count(tally.inputs, "input"),
            tally.elapsed.as_secs_f64(),
            figures.join(", ")
        );
    }

    fn show_slowest(&self, slowest: &Slowest, outcome: &Outcome) {
        let is_too_slow = |row: &Row| row.report.finding.verdict() == Verdict::TimeLimit;
        let has_timed_out = outcome.rows().any(is_too_slow);
        if outcome.has_failed() && !has_timed_out {
            return;
        }
        let how_long =
            if has_timed_out { "over the limit".into() } else { time(slowest.usage.cpu) };
        println!("{STRONG}Slowest:{STRONG:#} {} ({how_long})", visible(&slowest.name));
        if let Some(growth) = describe_growth(slowest.growth) {
            println!("  {STRONG}growth:{STRONG:#} {growth}");
        }
        let profile = invocation(format!("profile {}", self.solution.arguments()));
        let advice = match self.solution.file {
            None => format!("; `{profile}` shows where the time goes"),
            Some(_) => String::new(),
        };
        println!("  {STRONG}kept as:{STRONG:#} {}{advice}", path(&slowest.file));
    }
}

fn name_of(source: &Source) -> String {
    match source {
        Source::Spec => "the spec".into(),
        Source::Shape => "input.shape".into(),
        Source::Generator(file) => visible(file.file_name().unwrap_or_default().as_encoded_bytes()),
        Source::SavedCases => "the saved cases".into(),
    }
}

fn show_missing_answer(row: &Row) {
    let Some(reason) = &row.no_answer else { return };
    // A brute force that is too slow is routine. One that panics may have met an illegal case.
    let (style, advice) = match reason {
        NoAnswer::Broke(_) => (DOUBTFUL, "; check the reference, and that the case is legal"),
        _ => (FAINT, ""),
    };
    let name = visible(&row.case.name);
    let reason = title(&reason.to_string());
    println!(
        "  {style}{name}: the answer is not checked, as the reference {reason}{advice}{style:#}"
    );
}

fn show_failure(row: &Row, input: &Path) {
    if row.has_failed() {
        let mut lines = vec![format!("{STRONG}input:{STRONG:#} {}", path(input))];
        lines.extend(report::explanation(&row.report));
        let verdict = row.report.finding.verdict();
        println!("  {BAD}{verdict}{BAD:#} {}\n{}", visible(&row.case.name), indented(&lines));
    }
}

fn show_left_out<'a>(why: &str, cases: impl Iterator<Item = &'a str>) {
    let names = visible(list(cases));
    if !names.is_empty() {
        println!("  {DOUBTFUL}{why}:{DOUBTFUL:#} {names}");
    }
}

fn describe_growth(growth: Growth) -> Option<String> {
    let (size_ratio, time_ratio, over, about) = match growth {
        Growth::Measured { size_ratio, time_ratio } => (size_ratio, time_ratio, "", "about"),
        Growth::AtLeast { size_ratio, time_ratio } => (size_ratio, time_ratio, "over ", "at least"),
        Growth::Unmeasured => return Some("no two sizes gave times that could be compared".into()),
        Growth::OneSize => return None,
    };
    let order = match Growth::exponent(size_ratio, time_ratio) {
        ..0.65 if over.is_empty() => "less than n".into(),
        ..1.3 => format!("{about} n"),
        // Linear code often grows like this, once its data no longer fits into the cache.
        1.3..1.7 if over.is_empty() => "about n√n, or n with cache misses".into(),
        1.3..1.7 => format!("{about} n√n"),
        1.7..2.5 => format!("{about} n²"),
        2.5..3.5 => format!("{about} n³"),
        _ => "more than n³".to_owned(),
    };
    let round =
        |ratio: f64| if ratio < 9.5 { format!("{ratio:.1}") } else { format!("{ratio:.0}") };
    Some(format!(
        "{} times the input took {over}{} times as long: {order}",
        round(size_ratio),
        round(time_ratio)
    ))
}

fn show_failures(outcome: &Outcome) {
    let rows = &outcome.table.rows;
    match rows.iter().filter(|row| row.has_failed()).count() {
        0 => println!("{BAD}The search found an input that fails.{BAD:#}"),
        failures => {
            println!("{BAD}{failures} of {} failed.{BAD:#}", count(rows.len(), "worst case"));
        }
    }
}

/// Says what was tried, and no more: there may always be a slower input.
fn show_pass(outcome: &Outcome, slowest: &Slowest) {
    let limits = outcome.table.settings.limits;
    let searched = outcome.search.clone().unwrap_or_default();
    let inputs = outcome.table.rows.len() + searched.inputs;
    let most_used =
        outcome.rows().map(|row| row.report.run.usage).fold(searched.most_used, Usage::max);
    let share = slowest.usage.cpu.div_duration_f64(limits.cpu);
    let style = if share < CLOSE_TO_THE_LIMIT { GOOD } else { DOUBTFUL };
    let answers = match outcome.rows().filter(|row| row.report.finding == Finding::Accepted).count()
    {
        0 => " The answers were not checked.",
        accepted if accepted < inputs => " Not every answer was checked.",
        _ => "",
    };
    println!(
        "{style}The slowest of {} took {} of the limit{style:#}, and none used over {} of the memory.{answers}",
        count(inputs, "input"),
        percent(share),
        percent(most_used.memory_kib as f64 / limits.memory_kib as f64),
    );
}
