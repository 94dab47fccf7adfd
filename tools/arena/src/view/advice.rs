//! What to do about a case that did not pass. Where a setting would help, the very command is given.

use super::terminal::{DOUBTFUL, FAINT, STRONG};
use super::words::{invocation, time};
use checks::test::Caveat;
use import::file_io;
use judge::{Comparison, Doubt, End, Finding, Hint, Layout, Report};
use problem::checker::{JuryRole, Mismatch};
use problem::{Case, NamedFiles, Settings};
use workspace::display::{path, shell_word, visible};
use workspace::{Problem, Solution, files, testdata};

pub(super) fn for_case(
    solution: &Solution,
    settings: &Settings,
    case: &Case,
    report: &Report,
) -> Vec<String> {
    let mut lines = for_finding(solution, settings, case, report);
    lines.extend(caveat(settings, report));
    lines
}

fn for_finding(
    solution: &Solution,
    settings: &Settings,
    case: &Case,
    report: &Report,
) -> Vec<String> {
    let problem = &solution.problem;
    let command = |verb: &str, words: &str| invocation(format!("{verb} {} {words}", problem.alias));
    let stderr = String::from_utf8_lossy(&report.run.stderr);
    let line = match (&report.finding, &report.stray_file) {
        (Finding::Differs(..) | Finding::Rejected { .. }, Some(name)) => {
            let name = visible(name);
            let set = command("set", &format!("output-file {}", shell_word(&name)));
            hint(&format!("it wrote {name}; if the judge wants that: {set}"))
        }
        (Finding::Differs(..), _) if is_reordered(report) && prints_in_two_ways(solution) => hint(
            "the lines are right but their order is not; `println!` comes out before what `io` has buffered, so use `writeln!(io, …)`",
        ),
        (Finding::Differs(_, used), _) => for_difference(problem, report, *used),
        (Finding::JuryMismatched { role, mismatch, .. }, _) => {
            for_mismatch(problem, *role, *mismatch)
        }
        (Finding::Unchecked(Doubt::NoVerdict { .. }), _) if settings.tester.is_some() => {
            hint(&format!(
                "the tester exited with 0; if it does that only for a right answer: {}",
                command("set", "protocol testlib")
            ))
        }
        (Finding::Ended(_), _) if stderr.contains("with overflow") => hint(
            "a judge would wrap around in silence; where that is meant, say `wrapping_mul` and the like",
        ),
        (Finding::JuryFailed { .. } | Finding::Rejected { .. }, _)
            if may_be_transcript(case, report) =>
        {
            hint(&format!(
                "if {} is still a transcript, make it the interactor's secret or delete it",
                path(&case.input)
            ))
        }
        (Finding::NoFile(_), _) => return use_files(&settings.files),
        (Finding::Ended(End::Exited(_)), _)
            if stderr.contains("NotFound") && settings.files.input.is_none() =>
        {
            hint(&format!("if the judge has it read a file: {}", command("set", "input-file NAME")))
        }
        (Finding::Ended(End::Exited(_)), _)
            if !file_io::uses_files(&solution.source(), &settings.files) =>
        {
            return use_files(&settings.files);
        }
        (Finding::Unchecked(Doubt::NoExpectedOutput), _)
            if settings.needs_no_answers() && settings.checker.is_none() =>
        {
            let [checker, tester] = ["checker FILE", "tester FILE"].map(|it| command("set", it));
            hint(&format!("name the program that gives the score: {checker}, or {tester}"))
        }
        (Finding::Unchecked(Doubt::NoExpectedOutput), _) => {
            let wanted = path(&testdata::place_for_expected(problem, case));
            let or_empty = match settings.checker {
                Some(_) => "; an empty one will do if the checker needs none",
                None => "",
            };
            format!("{STRONG}nothing to compare with:{STRONG:#} write {wanted}{or_empty}")
        }
        (Finding::Unchecked(Doubt::ManyAnswers), _) => {
            format!("{FAINT}it may be right too; to know: {}{FAINT:#}", command("add", "checker"))
        }
        (Finding::Unchecked(Doubt::Transcript), _) => {
            let add = command("add", "interactor");
            format!("{FAINT}a transcript is not run; to play it: {add}{FAINT:#}")
        }
        _ => return Vec::new(),
    };
    vec![line]
}

fn for_mismatch(problem: &Problem, role: JuryRole, mismatch: Mismatch) -> String {
    let set = |words: &str| invocation(format!("set {} {words}", problem.alias));
    hint(&match (mismatch, role) {
        (Mismatch::ReportsBy(protocol), _) => {
            format!("to have it read: {}", set(&format!("protocol {protocol}")))
        }
        (Mismatch::WrongArguments, JuryRole::Checker) => {
            format!("if it takes only the input and the output: {}", set("protocol ahc"))
        }
        (Mismatch::WrongArguments, JuryRole::Interactor) => format!(
            "if it starts the solution itself: {} && {}",
            set("--unset interactor"),
            set("tester FILE")
        ),
        (Mismatch::WrongArguments, JuryRole::Tester) => format!(
            "give those that come before the solution's command, as in: {}",
            set("tester-args -- -f '{input}'")
        ),
    })
}

/// An interactive problem's samples arrive as transcripts, which no interactor can read.
fn may_be_transcript(case: &Case, report: &Report) -> bool {
    report.dialogue.is_some() && case.expected.is_some() && case.name.starts_with("sample")
}

/// Whether the output has the expected lines in another order.
fn is_reordered(report: &Report) -> bool {
    fn filled_lines(text: &[u8]) -> Vec<&[u8]> {
        let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty()).collect()
    }
    let mut expected = filled_lines(&report.expected);
    let mut output = filled_lines(&report.output);
    let was_same = expected == output;
    expected.sort_unstable();
    output.sort_unstable();
    expected == output && !was_same
}

/// Whether the solution uses both `println!` and `fastio`'s buffer.
fn prints_in_two_ways(solution: &Solution) -> bool {
    let source = files::read_text(&solution.source()).unwrap_or_default();
    let words: Vec<_> = source.split(|c: char| !c.is_alphanumeric() && !"_!".contains(c)).collect();
    let has_any = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));
    has_any(&["println!", "print!"]) && has_any(&["write", "write_row", "write!", "writeln!"])
}

/// Why a judge might not pass a case that passes here.
pub(super) fn caveat(settings: &Settings, report: &Report) -> Option<String> {
    let text = match Caveat::of(report, settings)? {
        Caveat::ToleratedCount { expected, actual } => format!(
            "{:.40} passes for {:.40} only by float-tolerance; if that is a count, it is wrong",
            visible(actual),
            visible(expected)
        ),
        Caveat::UnreadOutput => {
            "the solution wrote more than the interactor read; a judge may reject that".into()
        }
        Caveat::NotMeasured => {
            "the tester killed the solution, so its time and memory were not measured".into()
        }
        Caveat::SlowOnTheClock(clock) => {
            format!("it took {} on the clock; some judges count that", time(clock))
        }
    };
    Some(format!("{DOUBTFUL}but{DOUBTFUL:#} {text}"))
}

fn for_difference(problem: &Problem, report: &Report, used: Comparison) -> String {
    match Hint::between(&report.expected, &report.output, used) {
        Some(Hint::Looser(looser)) => how_to_loosen(problem, used, looser),
        Some(Hint::Imprecise) => {
            hint("the numbers are close, but not within float-tolerance; print more digits?")
        }
        Some(Hint::NotFinite) => hint("with a float-tolerance, NaN and inf never pass"),
        None if report.output.is_empty() => {
            hint("nothing was printed; `process::exit` drops what `io` has buffered")
        }
        None => {
            let set = invocation(format!("set {} many-answers", problem.alias));
            format!("{FAINT}if several answers are right: {set}{FAINT:#}")
        }
    }
}

/// The commands that change the comparison from `used` to `looser`.
fn how_to_loosen(problem: &Problem, used: Comparison, looser: Comparison) -> String {
    let mut differences = Vec::new();
    let mut commands = Vec::new();
    let mut add = |difference, setting: &str| {
        differences.push(difference);
        commands.push(invocation(format!("set {} {setting}", problem.alias)));
    };
    if looser.layout != used.layout {
        let is_tokens = looser.layout == Layout::Tokens;
        add("white space", if is_tokens { "compare tokens" } else { "compare lines" });
    }
    if looser.ignore_case && !used.ignore_case {
        add("letter case", "ignore-case");
    }
    if looser.tolerance != used.tolerance {
        add("rounding", &format!("float-tolerance {:e}", looser.tolerance.unwrap_or_default()));
    }
    let verb = if differences.len() == 1 { "differs" } else { "differ" };
    let differences = differences.join(" and ");
    hint(&format!("only {differences} {verb}; if the judge allows that: {}", commands.join(" && ")))
}

pub fn use_files(files: &NamedFiles) -> Vec<String> {
    let mut lines = vec![hint("to use the problem's files, `main` can say:")];
    let call = file_io::main_body(files);
    lines.extend(call.lines().map(|line| format!("    {}", visible(line.trim()))));
    lines
}

fn hint(text: &str) -> String {
    format!("{STRONG}hint:{STRONG:#} {text}")
}

/// For an input that was made or shrunk by a shape that is still as `add shape` wrote it.
pub fn unedited_draft(problem: &Problem) -> String {
    format!(
        "{} is a draft that was never edited, so the input may be illegal. Its structure and its \
         bounds are guesses: check both by the statement.",
        path(&problem.shape())
    )
}
