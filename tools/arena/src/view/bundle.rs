//! What `bundle` and `submit` print about a bundle and its proof.

use super::missing::how_to_add_case;
use super::report::{self, indented};
use super::terminal::{Activity, GOOD, error, note, warn};
use super::words::{count, number};
use super::{advice, cases, test};
use anstream::eprintln;
use bundler::Stage;
use checks::bundle::{
    BuiltBundle, CaseResults, Event, Fault, Outcome, Proof, Size, SizeUnit, Submission,
};
use checks::test::JudgedCase;
use judge::Finding;
use workspace::display::path;

/// How many large libraries, or places that are too new, are named.
const MAX_LISTED: usize = 6;

/// Everything here goes to stderr, since stdout may be for the bundle itself.
pub fn show_event(event: &Event, activity: &Activity) {
    match *event {
        Event::Bundling(stage) => activity.set(match stage {
            Stage::Checking => "Bundling: Cargo checks the solution and its libraries".into(),
            Stage::Loading => "Bundling: reading the libraries".into(),
            Stage::ExpandingMacros => "Bundling: expanding procedural macros".into(),
            Stage::CompilingWhole => "Bundling: compiling the unpruned program".into(),
            Stage::Pruning { attempt } => format!("Bundling: pruning, attempt {attempt}"),
            Stage::Building => "Bundling: building as the judge would".to_owned(),
        }),
        Event::Built(built) => {
            activity.clear();
            built.bundle.notes.iter().for_each(note);
        }
        Event::FoundCases(problem, saved) => cases::print_warnings(problem, saved),
        Event::Screened(screening) => {
            cases::warn_of_validator(screening);
            cases::print_ruled_out(&screening.ruled_out);
        }
        Event::Judged(judged) => show_case(judged),
        Event::NothingChecked(problem) => {
            let how = how_to_add_case(&problem.alias, &problem.testdata);
            warn(format!("no case checks {}; {how}", problem.name));
        }
    }
}

/// A case that is accepted beyond doubt is not shown.
fn show_case(judged: &JudgedCase) {
    let JudgedCase { settings, case, report, details, .. } = judged;
    let caveat = advice::caveat(settings, report);
    if report.finding != Finding::Accepted || caveat.is_some() {
        eprintln!("{}", report::line(case, report, 0));
    }
    if let Some(caveat) = caveat {
        eprintln!("{}", indented(&[caveat]));
    }
    if let Some(details) = details {
        eprintln!("{}", indented(&test::details(judged, details)));
    }
}

/// Says what is wrong with the bundle, if anything is.
pub fn show_faults(submission: &Submission, outcome: &Outcome) {
    match outcome {
        Outcome::CannotBundle(reason) => error(reason.to_string()),
        Outcome::HeldBack(proof) => {
            let complaint = complaint(submission, proof);
            error(format!("{complaint}\nNo file was written; --force writes it anyway."));
        }
        Outcome::Written(proof) if !proof.faults.is_empty() => warn(complaint(submission, proof)),
        Outcome::Written(_) => {}
    }
}

/// The file, with its size, its compiler and its cases.
pub fn summary(submission: &Submission, Proof { built, cases, .. }: &Proof) -> String {
    let Size { count, unit, limit, .. } = built.size();
    let of_limit = limit.map(|limit| format!(" of {}", number(limit as u64))).unwrap_or_default();
    let size = format!("{}{of_limit} {}", number(count as u64), unit_name(unit));
    let cases = match cases {
        CaseResults::NoCases => "no cases to run".into(),
        CaseResults::Judged(tally) => cases::summary(tally),
        CaseResults::NotJudged(_) => "not judged".into(),
    };
    format!("{GOOD}{}{GOOD:#}: {size}; {}; {cases}", path(&submission.file), compiler(built))
}

fn compiler(BuiltBundle { bundle, judge, rustc_version, .. }: &BuiltBundle) -> String {
    let used = format!("edition {} on rustc {rustc_version}", bundle.edition);
    match &judge.version {
        None => used,
        Some(version) if rustc_version.is(version) => format!("{used} (as on {})", judge.name),
        Some(version) => format!("{used} ({} has {version})", judge.name),
    }
}

fn complaint(submission: &Submission, proof: &Proof) -> String {
    let name = match &submission.solution {
        Some(solution) => solution.label(),
        None => proof.built.bundle.name.clone(),
    };
    let faults: Vec<_> = proof.faults.iter().map(|&fault| describe(fault, proof)).collect();
    let mut lines = vec![format!("the bundle of {name} {}", faults.join(", and "))];
    for fault in &proof.faults {
        match fault {
            Fault::TooLarge => lines.extend(advice_on_size(&proof.built)),
            Fault::TooNew => lines.extend(advice_on_version(&proof.built)),
            Fault::Cases => {}
        }
    }
    lines.join("\n")
}

/// Reads on from "the bundle …".
fn describe(fault: Fault, Proof { built, cases, .. }: &Proof) -> String {
    let judge = &built.judge.name;
    match (fault, cases) {
        (Fault::TooLarge, _) => {
            let Size { count, unit, limit, .. } = built.size();
            let limit = number(limit.unwrap_or_default() as u64);
            format!(
                "has {} {}, over {judge}'s limit of {limit}",
                number(count as u64),
                unit_name(unit)
            )
        }
        (Fault::TooNew, _) => {
            let version = built.judge.version.as_deref().unwrap_or_default();
            format!("uses what {judge}'s Rust {version} lacks")
        }
        (Fault::Cases, CaseResults::Judged(tally)) => {
            format!("fails {} of {}", tally.failures, count(tally.cases(), "case"))
        }
        (Fault::Cases, CaseResults::NotJudged(reason)) => {
            format!("could not be judged: {reason:#}")
        }
        (Fault::Cases, CaseResults::NoCases) => "has no cases".into(),
    }
}

fn advice_on_size(built: &BuiltBundle) -> Vec<String> {
    let mut lines = Vec::new();
    let shares = built.bundle.shares.iter().take(MAX_LISTED);
    let shares: Vec<_> =
        shares.map(|(name, bytes)| format!("{name} {}", number(*bytes as u64))).collect();
    if !shares.is_empty() {
        lines.push(format!("Bytes by library: {}.", shares.join(", ")));
    }
    let Size { count, minified, limit, .. } = built.size();
    if minified < count {
        let verdict =
            if Some(minified) <= limit { "which fits" } else { "which is still too many" };
        lines.push(format!("--minify leaves {}, {verdict}.", number(minified as u64)));
    }
    lines
}

fn advice_on_version(built: &BuiltBundle) -> Vec<String> {
    let judge = &built.judge.name;
    let mut lines: Vec<_> = built.bundle.too_new.iter().take(MAX_LISTED).cloned().collect();
    lines.push(format!(
        "If {judge} has moved on, set its `version` under [workspace.metadata.judges.{judge}]."
    ));
    lines
}

fn unit_name(unit: SizeUnit) -> &'static str {
    match unit {
        SizeUnit::Bytes => "bytes",
        SizeUnit::Characters => "characters",
    }
}
