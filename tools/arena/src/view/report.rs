//! Shows a judged case: one line, and below it the details.

use super::diff::{difference, excerpt};
use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD, STRONG};
use super::words::{memory, pad, time};
use anstyle::Style;
use checks::test::{Alone, FailingTest};
use judge::{Doubt, End, Finding, Report, Speaker, Transcript, Verdict};
use problem::{Case, Limits, Settings, read_text};
use std::fs;
use workspace::display::{path, title, visible};

/// An input is shown if it is at most this long.
const SHORT_INPUT_BYTES: u64 = 600;
const LINES_OF_AN_INPUT: usize = 24;
const LINES_OF_AN_OUTPUT: usize = 10;
const LINES_OF_A_MESSAGE: usize = 14;
/// The exit status of a Rust program that has panicked.
pub const PANICKED: End = End::Exited(101);

pub fn heading(name: &str, settings: &Settings) -> String {
    let Limits { cpu, memory_kib, .. } = settings.limits;
    let title = title(&settings.title);
    let title = if title.is_empty() || title == name { String::new() } else { title + ", " };
    let name = visible(name);
    format!("{STRONG}{name}{STRONG:#}  {FAINT}{title}{cpu:?}, {} MB{FAINT:#}", memory_kib >> 10)
}

pub fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Scored | Verdict::Unchecked | Verdict::JuryFailed => DOUBTFUL,
        _ => BAD,
    }
}

pub fn line(case: &Case, report: &Report, name_width: usize) -> String {
    let usage = report.run.usage;
    let usage = if report.is_measured {
        format!("  {:>8}  {:>8}", time(usage.cpu), memory(usage.memory_kib))
    } else {
        String::new()
    };
    let figures = match &report.finding {
        Finding::Scored { score, .. } => {
            let partly = if score.is_partial { ", partially correct" } else { "" };
            format!("{usage}  {} points{partly}", score.points)
        }
        _ => usage,
    };
    let verdict = report.finding.verdict();
    let style = style(verdict);
    let name = pad(&visible(&case.name), name_width);
    format!("  {style}{verdict:4}{style:#} {name}{figures}").trim_end().into()
}

/// A case's input, or its path if it is long.
pub fn input(case: &Case) -> Vec<String> {
    let is_short = fs::metadata(&case.input).is_ok_and(|file| file.len() <= SHORT_INPUT_BYTES);
    if is_short && let Ok(input) = read_text(&case.input) {
        return excerpt("input", &input, LINES_OF_AN_INPUT);
    }
    vec![format!("{STRONG}input:{STRONG:#} {}", path(&case.input))]
}

/// Why a case did not pass, and then the solution's [`other_output`].
pub fn explanation(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if report.pass > 1 {
        let pass = report.pass;
        lines.push(format!(
            "{STRONG}in pass {pass}, on the input that the validator made:{STRONG:#}"
        ));
    }
    let output = || excerpt("output", &report.output, LINES_OF_AN_OUTPUT);
    lines.extend(match &report.finding {
        Finding::Accepted | Finding::Unchecked(Doubt::Transcript) => Vec::new(),
        Finding::NoFile(name) => {
            vec![format!("{STRONG}the solution did not write {}{STRONG:#}", visible(name))]
        }
        Finding::Scored { message, .. } => with_message("scored", message),
        Finding::Ended(end) => vec![format!("{STRONG}{}{STRONG:#}", ending(end, report))],
        Finding::Differs(at, comparison) => {
            difference(&report.expected, &report.output, *at, *comparison)
        }
        Finding::Rejected { message } if report.dialogue.is_none() => {
            [output(), with_message("rejected", message)].concat()
        }
        Finding::Rejected { message } => with_message("rejected", message),
        Finding::JuryFailed { how, message } => with_message(how, message),
        Finding::JuryMismatched { role, mismatch, message } => {
            with_message(&format!("the {role} {mismatch}"), message)
        }
        Finding::Unchecked(Doubt::NoVerdict { message }) => with_message("no verdict", message),
        Finding::Unchecked(Doubt::NoExpectedOutput) => output(),
        Finding::Unchecked(Doubt::ManyAnswers) => {
            [excerpt("expected", &report.expected, LINES_OF_AN_OUTPUT), output()].concat()
        }
    });
    lines.extend(other_output(report));
    if !report.tester_message.trim_ascii().is_empty() {
        lines.extend(with_message("the tester says", &report.tester_message));
    }
    lines
}

fn with_message(heading: &str, message: &[u8]) -> Vec<String> {
    match message.trim_ascii() {
        [] => vec![format!("{STRONG}{heading}{STRONG:#}")],
        message => excerpt(heading, message, LINES_OF_A_MESSAGE),
    }
}

pub fn failing_test(test: &FailingTest) -> Vec<String> {
    let FailingTest { number, test_count, input, outputs, alone } = test;
    let alone = match alone {
        Alone::Fails => "it fails alone too",
        Alone::Passes => "it passes alone: is something left over from an earlier test?",
        Alone::DoesNotCrash => {
            "it does not crash alone: is something left over from an earlier test?"
        }
        Alone::NotLegal => "it was not run alone, as that may not be a legal input",
    };
    let mut lines = vec![format!("{STRONG}in test {number} of {test_count};{STRONG:#} {alone}")];
    lines.extend(excerpt("input", input, LINES_OF_A_MESSAGE));
    if let Some(outputs) = outputs {
        lines.extend(excerpt("expected", &outputs.expected, LINES_OF_A_MESSAGE));
        lines.extend(excerpt("actual", &outputs.actual, LINES_OF_A_MESSAGE));
    }
    lines
}

/// What the solution wrote besides its answer: the end of a dialogue, and its stderr.
pub fn other_output(report: &Report) -> Vec<String> {
    let mut lines = report.dialogue.as_ref().map(end_of_dialogue).unwrap_or_default();
    let stderr = String::from_utf8_lossy(&report.run.stderr);
    // The judge removes that variable, so Rust's advice to set it would not work.
    let stderr: Vec<_> =
        stderr.lines().filter(|line| !line.contains("`RUST_BACKTRACE=1`")).collect();
    // The two parts are shortened apart, so that debugging output cannot hide the panic's place.
    let panic_start = stderr.iter().position(|line| line.contains(" panicked at "));
    let (debugging, panic) = stderr.split_at(panic_start.unwrap_or(stderr.len()));
    for (heading, text) in [("stderr", debugging.join("\n")), ("panic", panic.join("\n"))] {
        if !text.trim().is_empty() {
            let text = text.trim_start_matches('\n');
            lines.extend(excerpt(heading, text.as_bytes(), LINES_OF_A_MESSAGE));
        }
    }
    lines
}

fn end_of_dialogue(transcript: &Transcript) -> Vec<String> {
    if transcript.last_lines.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!("{STRONG}end of the dialogue:{STRONG:#}")];
    for said in &transcript.last_lines {
        let speaker = match said.speaker {
            Speaker::Solution => "  solution >",
            Speaker::Interactor => "interactor <",
        };
        let text = visible(said.text.trim_ascii_end());
        let end = if said.text.ends_with(b"\n") { "" } else { " (no newline)" };
        lines.push(format!("  {FAINT}{speaker}{FAINT:#} {text}{FAINT}{end}{FAINT:#}"));
    }
    lines
}

fn ending(end: &End, report: &Report) -> String {
    let limits = report.limits;
    match end {
        &PANICKED => "the solution panicked (exit status 101)".into(),
        End::StackOverflow
            if !String::from_utf8_lossy(&report.run.stderr).contains("thread 'main'") =>
        {
            "stack overflow in a thread of the solution's own; raise its `stack_size`".into()
        }
        End::StackOverflow => {
            format!("stack overflow, with a stack of {} MB", limits.stack_kib >> 10)
        }
        End::CpuLimit => format!("over the limit of {:?} of CPU time", limits.cpu),
        End::MemoryLimit => format!("over the limit of {} MB of memory", limits.memory_kib >> 10),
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

/// The lines as one text, indented to stand under a case's name.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("       {line}")).collect::<Vec<_>>().join("\n")
}
