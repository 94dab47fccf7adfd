//! Shows a judged case: one line, and for a failure the reasons.

use super::diff::{difference, excerpt};
use super::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, memory, pad, path, time, title, visible};
use anstyle::Style;
use judge::{Case, Doubt, End, Finding, Limits, Report, Settings, Speaker, Verdict};
use project::culprit::{Alone, Culprit};
use std::fs;

/// An input is shown if it is at most this long.
const SHORT_INPUT_BYTES: u64 = 600;
const LINES_OF_A_MESSAGE: usize = 14;

pub fn heading(name: &str, settings: &Settings) -> String {
    let Limits { cpu, memory_kib, .. } = settings.limits;
    let title = Some(title(&settings.title)).filter(|title| !title.is_empty() && title != name);
    let title = title.map(|title| title + ", ").unwrap_or_default();
    format!(
        "{STRONG}{}{STRONG:#}  {FAINT}{title}{cpu:?}, {} MB{FAINT:#}",
        visible(name),
        memory_kib >> 10
    )
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Scored | Verdict::Unchecked | Verdict::JuryFailed => DOUBTFUL,
        _ => BAD,
    }
}

pub fn line(case: &Case, report: &Report, name_width: usize) -> String {
    let (verdict, usage) = (report.finding.verdict(), report.run.usage);
    let (style, name) = (style(verdict), pad(&visible(&case.name), name_width));
    let (time, memory) = (time(usage.cpu), memory(usage.memory_kib));
    let figures = match &report.finding {
        Finding::Unchecked(Doubt::Transcript) => String::new(),
        Finding::Scored { score, .. } => {
            let partly = if score.is_partial { ", partially correct" } else { "" };
            format!("  {time:>8}  {memory:>8}  {} points{partly}", score.points)
        }
        _ => format!("  {time:>8}  {memory:>8}"),
    };
    format!("  {style}{verdict:4}{style:#} {name}{figures}").trim_end().into()
}

/// Why a case did not pass.
pub fn reasons(case: &Case, report: &Report) -> Vec<String> {
    let is_short = fs::metadata(&case.input).is_ok_and(|file| file.len() <= SHORT_INPUT_BYTES);
    let input = match is_short.then(|| judge::read_text(&case.input)) {
        Some(Ok(input)) => excerpt("input", &input, 24),
        _ => vec![format!("{STRONG}input:{STRONG:#} {}", path(&case.input))],
    };
    [input, grounds(report)].concat()
}

/// The same without the input.
pub fn grounds(report: &Report) -> Vec<String> {
    let pass =
        format!("{STRONG}in pass {}, on the input that the validator made:{STRONG:#}", report.pass);
    let mut lines = Vec::from_iter((report.pass > 1).then_some(pass));
    let message = |heading: &str, message: &[u8]| match message.trim_ascii() {
        [] => vec![format!("{STRONG}{heading}{STRONG:#}")],
        message => excerpt(heading, message, LINES_OF_A_MESSAGE),
    };
    lines.extend(match &report.finding {
        Finding::Accepted | Finding::Unchecked(Doubt::Transcript) => Vec::new(),
        Finding::NoFile(name) => {
            vec![format!("{STRONG}the solution did not write {}{STRONG:#}", visible(name))]
        }
        Finding::Scored { message: why, .. } => message("scored", why),
        Finding::Ended(end) => vec![format!("{STRONG}{}{STRONG:#}", ending(end, report))],
        Finding::Differs(at, comparison) => {
            difference(&report.expected, &report.output, *at, *comparison)
        }
        Finding::Rejected { message: why } if report.dialogue.is_none() => {
            [excerpt("output", &report.output, 10), message("rejected", why)].concat()
        }
        Finding::Rejected { message: why } => message("rejected", why),
        Finding::JuryFailed { how, message: why } => message(how, why),
        Finding::Unchecked(Doubt::NoExpectedOutput) => excerpt("output", &report.output, 10),
        Finding::Unchecked(Doubt::ManyAnswers) => {
            [excerpt("expected", &report.expected, 10), excerpt("output", &report.output, 10)]
                .concat()
        }
    });
    lines.extend(asides(report));
    lines
}

/// The test that fails, of a case that has many.
pub fn one_test(Culprit { number, of, input, outputs, alone }: &Culprit) -> Vec<String> {
    let alone = match alone {
        Alone::Fails => "it fails alone too",
        Alone::Passes => "it passes alone: is something left over from an earlier test?",
        Alone::Survives => "it does not crash alone: is something left over from an earlier test?",
    };
    let mut lines = vec![format!("{STRONG}in test {number} of {of};{STRONG:#} {alone}")];
    let outputs =
        outputs.iter().flat_map(|(expected, actual)| [("expected", expected), ("actual", actual)]);
    for (heading, text) in [("input", input)].into_iter().chain(outputs) {
        lines.extend(excerpt(heading, text, LINES_OF_A_MESSAGE));
    }
    lines
}

/// What else the solution said: the end of a dialogue, and its stderr.
pub fn asides(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(dialogue) =
        report.dialogue.as_ref().map(|it| &it.last_lines).filter(|it| !it.is_empty())
    {
        lines.push(format!("{STRONG}end of the dialogue:{STRONG:#}"));
        lines.extend(dialogue.iter().map(|said| {
            let who =
                if said.speaker == Speaker::Solution { "  solution >" } else { "interactor <" };
            let end = if said.text.ends_with(b"\n") { "" } else { " (no newline)" };
            format!(
                "  {FAINT}{who}{FAINT:#} {}{FAINT}{end}{FAINT:#}",
                visible(said.text.trim_ascii_end())
            )
        }));
    }
    let stderr = String::from_utf8_lossy(&report.run.stderr);
    // Advice that would not work here.
    let stderr: Vec<_> =
        stderr.lines().filter(|line| !line.contains("`RUST_BACKTRACE=1`")).collect();
    // Shortened together, debugging output and a long message could crowd out the panic's place.
    let panic = stderr.iter().position(|line| line.contains(" panicked at "));
    let (chatter, panic) = stderr.split_at(panic.unwrap_or(stderr.len()));
    for (heading, text) in [("stderr", chatter.join("\n")), ("panic", panic.join("\n"))] {
        if !text.trim().is_empty() {
            lines.extend(excerpt(
                heading,
                text.trim_start_matches('\n').as_bytes(),
                LINES_OF_A_MESSAGE,
            ));
        }
    }
    lines
}

fn ending(end: &End, report: &Report) -> String {
    let limits = report.limits;
    let megabytes = limits.memory_kib >> 10;
    match end {
        End::Exited(101) => "the solution panicked (exit status 101)".into(),
        End::StackOverflow
            if !String::from_utf8_lossy(&report.run.stderr).contains("thread 'main'") =>
        {
            "stack overflow in a thread of the solution's own; raise its `stack_size`".into()
        }
        End::StackOverflow => {
            format!("stack overflow, with a stack of {} MB", limits.stack_kib >> 10)
        }
        End::CpuLimit => format!("over the limit of {:?} of CPU time", limits.cpu),
        End::MemoryLimit => format!("over the limit of {megabytes} MB of memory"),
        End::OutputLimit => {
            format!("over the limit of {} MiB of output", limits.output_bytes >> 20)
        }
        End::WallLimit if report.dialogue.as_ref().is_some_and(|it| it.is_deadlock) => format!(
            "both sides still wait after {:.1?}; do they flush each line that they write, with its newline?",
            report.run.wall,
        ),
        End::WallLimit => {
            format!("stopped after {:?} on the clock: it sleeps or waits", limits.wall)
        }
        End::Exited(_) | End::Crashed(_) => format!("the solution {end}"),
    }
}

/// Lines set in under a case's own.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("       {line}")).collect::<Vec<_>>().join("\n")
}
