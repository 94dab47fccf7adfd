//! What to do about a case that did not pass: where a setting would help, the very command.

use super::{DOUBTFUL, FAINT, STRONG, invocation, path, shell_word, time, visible};
use judge::{Case, Comparison, Doubt, End, Finding, Hint, Layout, NamedFiles, Report, Settings};
use project::files;
use project::import::scaffold;
use project::workspace::{Problem, Solution, testdata};

pub fn for_case(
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
        (Finding::Differs(_, used), _) => {
            return for_difference(problem, &report.expected, &report.output, *used);
        }
        (Finding::Accepted, _) => return Vec::from_iter(caveat(settings, report)),
        (Finding::Ended(_), _) if stderr.contains("with overflow") => hint(
            "a judge would wrap around in silence; where that is meant, say `wrapping_mul` and the like",
        ),
        (Finding::JuryFailed { .. } | Finding::Rejected { .. }, _)
            if report.dialogue.is_some()
                && case.expected.is_some()
                && case.name.starts_with("sample") =>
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
            if !scaffold::uses_files(&solution.source(), &settings.files) =>
        {
            return use_files(&settings.files);
        }
        (Finding::Unchecked(Doubt::NoExpectedOutput), _) => {
            let wanted = path(&testdata::place_for_expected(problem, case));
            let or_empty = if settings.checker.is_some() {
                "; an empty one will do if the checker needs none"
            } else {
                ""
            };
            format!("{STRONG}nothing to compare with:{STRONG:#} write {wanted}{or_empty}")
        }
        (Finding::Unchecked(Doubt::ManyAnswers), _) => {
            format!("{FAINT}it may be right too; to know: {}{FAINT:#}", command("add", "checker"))
        }
        (Finding::Unchecked(Doubt::Transcript), _) => {
            format!(
                "{FAINT}a transcript is not run; to play it: {}{FAINT:#}",
                command("add", "interactor")
            )
        }
        _ => return Vec::new(),
    };
    vec![line]
}

fn is_reordered(report: &Report) -> bool {
    let [expected, output] = [&report.expected, &report.output].map(|text| {
        let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let mut lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        let written = lines.clone();
        lines.sort_unstable();
        (written, lines)
    });
    expected.0 != output.0 && expected.1 == output.1
}

fn prints_in_two_ways(solution: &Solution) -> bool {
    let source = files::read_text(&solution.source()).unwrap_or_default();
    let words: Vec<_> = source.split(|c: char| !c.is_alphanumeric() && !"_!".contains(c)).collect();
    let has = |any: &[&str]| any.iter().any(|word| words.contains(word));
    has(&["println!", "print!"]) && has(&["write", "write_row", "write!", "writeln!"])
}

/// Why a judge might not pass a case that passes here.
pub fn caveat(settings: &Settings, report: &Report) -> Option<String> {
    let clock = report.run.wall.saturating_sub(report.run.starved);
    let text = if let Some((want, got)) = report.tolerated_counts(settings) {
        let (want, got) = (visible(want), visible(got));
        format!(
            "{got:.40} passes for {want:.40} only by float-tolerance; if that is a count, it is wrong"
        )
    } else if clock > settings.limits.cpu && report.dialogue.is_none() {
        format!("it took {} on the clock; some judges count that", time(clock))
    } else {
        return None;
    };
    Some(format!("{DOUBTFUL}but{DOUBTFUL:#} {text}"))
}

pub fn for_difference(
    problem: &Problem,
    expected: &[u8],
    actual: &[u8],
    used: Comparison,
) -> Vec<String> {
    let set = |words: &str| invocation(format!("set {} {words}", problem.alias));
    vec![match Hint::between(expected, actual, used) {
        Some(Hint::Looser(cure)) => {
            let layout = if cure.layout == Layout::Tokens { "tokens" } else { "lines" };
            let tolerance = cure.tolerance.unwrap_or_default();
            let changes = [
                (cure.layout != used.layout, "white space", format!("compare {layout}")),
                (cure.ignore_case && !used.ignore_case, "letter case", "ignore-case".into()),
                (
                    cure.tolerance != used.tolerance,
                    "rounding",
                    format!("float-tolerance {tolerance:e}"),
                ),
            ];
            let needed = changes.iter().filter(|(is_needed, ..)| *is_needed);
            let (what, commands): (Vec<_>, Vec<_>) =
                needed.map(|(_, what, key)| (*what, set(key))).unzip();
            let verb = if what.len() == 1 { "differs" } else { "differ" };
            let (what, commands) = (what.join(" and "), commands.join(" && "));
            hint(&format!("only {what} {verb}; if the judge allows that: {commands}"))
        }
        Some(Hint::Imprecise) => {
            hint("the numbers are close, but not within float-tolerance; print more digits?")
        }
        Some(Hint::NotFinite) => hint("with a float-tolerance, NaN and inf never pass"),
        None if actual.is_empty() => {
            hint("nothing was printed; `process::exit` drops what `io` has buffered")
        }
        None => format!("{FAINT}if several answers are right: {}{FAINT:#}", set("many-answers")),
    }]
}

pub fn use_files(files: &NamedFiles) -> Vec<String> {
    let call = scaffold::call_for(files);
    let lines = call.lines().map(|line| format!("    {}", visible(line.trim())));
    [hint("to use the problem's files, `main` can say:")].into_iter().chain(lines).collect()
}

fn hint(text: &str) -> String {
    format!("{STRONG}hint:{STRONG:#} {text}")
}
