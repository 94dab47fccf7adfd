//! Says what is amiss in a folder of cases, and how many cases passed.

use super::terminal::{note, warn};
use super::words::{count, number};
use checks::cases::{Disagreement, SavedCases};
use checks::ruled_out::{RuledOut, Screening};
use checks::test::Tally;
use judge::Verdict;
use workspace::Problem;
use workspace::display::{path, visible};

const UNUSED_FILES_NAMED: usize = 4;

pub fn print_warnings(problem: &Problem, SavedCases { unused, disagreements, .. }: &SavedCases) {
    if !unused.is_empty() {
        let mut names = Vec::new();
        for file in unused.iter().take(UNUSED_FILES_NAMED) {
            let name = file.strip_prefix(&problem.testdata).unwrap_or(file);
            names.push(visible(name.as_os_str().as_encoded_bytes()));
        }
        let more = match unused.len() - names.len() {
            0 => String::new(),
            more => format!(" and {}", count(more, "more file")),
        };
        warn(format!("no case in {} uses {}{more}", path(&problem.testdata), names.join(", ")));
    }
    if let [Disagreement { used, ignored }, others @ ..] = &disagreements[..] {
        let more = if others.is_empty() { "" } else { "; so do others like them" };
        warn(format!("{} and {} differ, and the first is used{more}", path(used), path(ignored)));
    }
}

/// Names each case that is left unjudged, and says why.
pub fn print_ruled_out(ruled_out: &[RuledOut]) {
    for RuledOut { case, reason } in ruled_out {
        note(format!("{} is left unjudged, as it is not a legal input: {reason}", case.name));
    }
}

pub fn warn_of_validator(screening: &Screening) {
    if let Some(fault) = &screening.validator_fault {
        warn(format!("the validator rules out no case until this is mended: {fault:#}"));
    }
}

/// `5 of 7 cases passed: 1 WA, 1 TLE; 1 more ruled out`.
pub fn summary(tally: &Tally) -> String {
    let mut parts = vec![verdicts(tally)];
    if tally.ruled_out > 0 {
        parts.push(format!("{} more ruled out", tally.ruled_out));
    }
    if tally.left_out > 0 {
        parts.push(format!("{} more not run, to save time", number(tally.left_out as u64)));
    }
    parts.join("; ")
}

fn verdicts(tally: &Tally) -> String {
    let accepted = tally.count(Verdict::Accepted);
    let (good, good_count, verb) = match (accepted, tally.scored) {
        (0, scored @ 1..) => (Verdict::Scored, scored, "scored"),
        _ => (Verdict::Accepted, accepted, "passed"),
    };
    let mut others = Vec::new();
    for (&verdict, &times) in &tally.verdicts {
        let times = if verdict == good { times - good_count } else { times };
        if times > 0 {
            others.push(format!("{times} {verdict}"));
        }
    }
    let passed =
        format!("{} of {} {verb}", number(good_count as u64), count(tally.cases(), "case"));
    if others.is_empty() {
        passed
    } else if tally.cases() == 0 {
        others.join(", ")
    } else {
        format!("{passed}: {}", others.join(", "))
    }
}
