//! What `bundle` and `submit` share: holding a bundle to its judge's size limit and to the cases.

use crate::view::tally::Tally;
use crate::view::{self, Activity, GOOD, advice, report};
use anstream::eprintln;
use anyhow::Result;
use bundler::Edition;
use judge::Verdict;
use project::files;
use project::submission::{Built, Choices, Size, Submission};
use project::verdicts::Verdicts;
use project::workspace::{Solution, testdata};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The judge to build for; by default the one in the problem's URL
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Squeeze the blanks out of libraries; nothing is renamed
    #[arg(long)]
    minify: bool,
    /// Hand over the file even if a case fails or it is too large
    #[arg(long)]
    force: bool,
    /// The edition to build as; by default the binary's own, or else the judge's newest
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// The compiler to prove the file with
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

/// How a bundle stands up to one check.
struct Finding {
    summary: String,
    /// Reads on from "the bundle …".
    fault: Option<String>,
}

/// Builds, proves and writes the file, and returns it with a line about it.
/// Returns `None` once a failure has been shown; there is then no file.
pub fn write(submission: &Submission, options: &Options) -> Result<Option<(Built, String)>> {
    // First of all, so that no way of failing leaves an old file to be submitted by mistake.
    files::remove(&submission.file)?;
    let Options { minify, force, edition, .. } = *options;
    let choices =
        Choices { judge: options.judge.clone(), minify, edition, rustc: options.rustc.clone() };
    let shown = Activity::show("Bundling");
    let built = submission.build(&choices)?;
    drop(shown);
    built.bundle.notes.iter().for_each(view::note);

    let (size, cases) = (check_size(&built, minify), check_cases(submission, &built)?);
    let faults: Vec<_> = size.fault.into_iter().chain(cases.fault).collect();
    if !faults.is_empty() {
        let complaint = format!(
            "the bundle of {} {}",
            submission.solution.as_ref().map_or(built.bundle.name.clone(), Solution::label),
            faults.join(", and ")
        );
        if !force {
            view::error(format!("{complaint}\nNo file was written; --force writes it anyway."));
            return Ok(None);
        }
        view::warn(complaint);
    }
    files::replace(&submission.file, built.bundle.source.as_bytes())?;
    let (file, compiler) = (view::path(&submission.file), compiler(&built));
    Ok(Some((
        built,
        format!("{GOOD}{file}{GOOD:#}: {}; {compiler}; {}", size.summary, cases.summary),
    )))
}

/// Runs the cases on the bundle's own binary.
fn check_cases(submission: &Submission, built: &Built) -> Result<Finding> {
    let (Some(Solution { problem, .. }), Some(settings)) = (&submission.solution, &built.settings)
    else {
        return Ok(Finding { summary: "no cases to run".into(), fault: None });
    };
    let (cases, judge) = (view::cases::with_warnings(problem)?, problem.judge(settings)?);
    let mut tally = Tally::default();
    for result in Verdicts::new(&judge, built.bundle.executable(), &cases)? {
        let (case, judged) = result?;
        tally.add(&judged.finding);
        if judged.finding.verdict() != Verdict::Accepted {
            eprintln!("{}", report::line(case, &judged, 0));
        } else if let Some(caveat) = advice::caveat(settings, &judged) {
            eprintln!("{}\n{}", report::line(case, &judged, 0), report::indented(&[caveat]));
        }
        if judged.finding.is_failure() && tally.failures == 1 {
            let advice = advice::for_case(problem, settings, case, &judged);
            eprintln!("{}", report::indented(&[report::reasons(case, &judged), advice].concat()));
        }
    }
    if cases.iter().all(|case| case.expected.is_none() && !settings.is_interactive) {
        view::warn(format!("no case checks {}; {}", problem.name, testdata::how_to_add(problem)));
    }
    let (failed, all) = (tally.failures, view::count(cases.len(), "case"));
    Ok(Finding {
        summary: tally.to_string(),
        fault: (failed > 0).then(|| format!("fails {failed} of {all}")),
    })
}

fn check_size(built: &Built, is_minified: bool) -> Finding {
    let Size { count, unit, limit } = built.size();
    let shown = view::number(count as u64);
    let Some(limit) = limit else {
        return Finding { summary: format!("{shown} {unit}"), fault: None };
    };
    let (most, judge) = (view::number(limit as u64), &built.judge.name);
    let advice = if is_minified { "" } else { " (try --minify)" };
    Finding {
        summary: format!("{shown} of {most} {unit}"),
        fault: (count > limit)
            .then(|| format!("has {shown} {unit}, over {judge}'s limit of {most}{advice}")),
    }
}

fn compiler(Built { bundle, judge, toolchain, .. }: &Built) -> String {
    let theirs = match &judge.version {
        Some(version) if toolchain.is_version(version) => format!(" (as on {})", judge.name),
        Some(version) => format!(" ({} has {version})", judge.name),
        None => String::new(),
    };
    format!("edition {} on rustc {}{theirs}", bundle.edition, toolchain.version)
}
