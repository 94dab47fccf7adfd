//! What `profile` prints.

use super::report::{self, indented};
use super::terminal::{Activity, BAD, DOUBTFUL, FAINT, STRONG, error, note};
use super::words::{count, invocation, pad, time};
use anstream::println;
use checks::profile::{
    Event, HotLine, Input, Origin, Outcome, Place, Profile, Shares, Unavailable,
};
use judge::{End, Finding};
use unicode_width::UnicodeWidthStr;
use workspace::Solution;
use workspace::display::{path, title};

const MAX_LINES: usize = 8;
/// A smaller share than this gets no row.
const MIN_SHARE: f64 = 0.01;
/// A line of source is cut after this many characters.
const MAX_TEXT: usize = 80;
/// The kernel's share is explained if it is at least this large.
const NOTABLE_SHARE: f64 = 0.2;

pub fn show_event(event: &Event, activity: &Activity) {
    activity.set(match event {
        Event::Building => "Building",
        Event::Running => "Running under perf",
        Event::ReadingSamples => "Reading the samples",
    });
}

pub fn show_outcome(solution: &Solution, input: &Input, outcome: &Outcome) {
    let profile = match outcome {
        Outcome::Profiled(profile) => profile,
        Outcome::Unavailable(reason) => return error(how_to_get_a_profiler(reason)),
    };
    if input.origin == Origin::LargestCase {
        let bench = invocation(format!("bench {}", solution.arguments()));
        note(format!("this is the largest saved case; `{bench}` looks for a slower input"));
    }
    println!("{}", report::heading(&solution.label(), &profile.settings));
    let which = if input.origin == Origin::Slowest { "the slowest input, " } else { "" };
    println!("On {which}{}: {}", path(&input.case.input), duration(profile));
    show_failure(profile);

    let shares = &profile.shares;
    if shares.has_too_few_samples() {
        println!(
            "{DOUBTFUL}Too few samples to tell:{DOUBTFUL:#} {} of {} in your code. \
             Try an input that takes more CPU time.",
            shares.own_sample_count, shares.sample_count
        );
        return;
    }
    show_table(shares);
    println!(
        "{FAINT}{}. A line's share includes what it calls in std and fastio.{FAINT:#}",
        count(shares.sample_count, "sample")
    );
    if shares.hidden_in_kernel >= NOTABLE_SHARE {
        note(
            "the kernel's time usually goes to unbuffered output or to fresh memory; \
             `sudo sysctl kernel.perf_event_paranoid=1` lets perf see which lines cause it",
        );
    }
}

fn duration(Profile { settings, report, run_count, cpu, .. }: &Profile) -> String {
    let mean = *cpu / *run_count as u32;
    if report.run.end == End::CpuLimit {
        return format!(
            "{BAD}stopped{BAD:#} after {}. What would follow is not counted.",
            time(mean)
        );
    }
    let runs =
        if *run_count > 1 { format!(", the mean of {run_count} runs") } else { String::new() };
    let over = if mean > settings.limits.cpu { ", over the limit" } else { "" };
    format!("{} under perf{runs}{over}.", time(mean))
}

/// Says why a run ended early. A wrong answer is left to `test`.
fn show_failure(profile: &Profile) {
    let report = &profile.report;
    if profile.has_failed() && report.finding != Finding::Ended(End::CpuLimit) {
        let verdict = report.finding.verdict();
        println!("  {BAD}{verdict:4}{BAD:#} only the time until then is counted");
        println!("{}", indented(&report::explanation(report)));
    }
}

fn show_table(shares: &Shares) {
    let large = shares.lines.iter().take_while(|line| line.share >= MIN_SHARE);
    let (shown, others) = shares.lines.split_at(large.take(MAX_LINES).count());
    let width = shown.iter().map(|line| place(&line.place).width()).max().unwrap_or(0);
    for line in shown {
        let place = pad(&place(&line.place), width);
        println!("  {STRONG}{}{STRONG:#}  {place}  {}", percent(line.share), text(line));
        if let Some(caller) = &line.caller {
            println!("          {FAINT}most often from {}{FAINT:#}", self::place(caller));
        }
    }
    for (share, what) in [
        (others.iter().map(|line| line.share).sum(), &*count(others.len(), "other line")),
        (shares.elsewhere, "outside your lines, such as starting, the last flush and ending"),
        (shares.hidden_in_kernel, "in the kernel, where this system lets perf take no samples"),
    ] {
        if share >= MIN_SHARE {
            println!("  {}  {FAINT}{what}{FAINT:#}", percent(share));
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:3.0}%", 100.0 * share)
}

fn place(Place { file, line }: &Place) -> String {
    match line {
        Some(line) => format!("{}:{line}", path(file)),
        None => path(file),
    }
}

fn text(line: &HotLine) -> String {
    if line.place.line.is_none() {
        return format!("{FAINT}(code that the optimiser made out of several lines){FAINT:#}");
    }
    match line.text.char_indices().nth(MAX_TEXT) {
        Some((end, _)) => title(&line.text[..end]) + "…",
        None => title(&line.text),
    }
}

fn how_to_get_a_profiler(reason: &Unavailable) -> String {
    match reason {
        Unavailable::NotLinux => "`profile` needs perf, which only Linux has. \
            On this system, a profiler to try is samply: https://github.com/mstange/samply"
            .into(),
        Unavailable::NoPerf => "found no perf; install the package `linux-perf` on Debian, \
            `linux-tools-generic` on Ubuntu, or `perf` on most other systems"
            .into(),
        Unavailable::NoAddr2line => "found no addr2line; install the package `binutils`".into(),
        Unavailable::PerfFailed { perf_says, is_forbidden: true } => format!(
            "this system forbids perf to record stacks. Try \
             `sudo sysctl kernel.perf_event_paranoid=1`. Some kernels allow it only with the \
             capability CAP_PERFMON, which a container gets from `--cap-add PERFMON`.\nperf says: {}",
            perf_says.lines().take(2).collect::<Vec<_>>().join(" ")
        ),
        Unavailable::PerfFailed { perf_says, is_forbidden: false } => {
            format!("perf does not work here, or is older than 5.16. It says:\n{perf_says}")
        }
    }
}
