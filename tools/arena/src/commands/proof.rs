//! What `bundle` and `submit` share: holding a bundle to its judge's limits and to the cases.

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
use std::iter;
use std::path::PathBuf;

/// How many large libraries, or places that are too new, are named.
const MAX_LISTED: usize = 6;

#[derive(clap::Args)]
pub struct Options {
    /// The judge to build for; by default the one in the problem's URL
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Squeeze the blanks out of libraries; nothing is renamed
    #[arg(long)]
    minify: bool,
    /// Hand over the file even if a case fails, or it is too large or too new for the judge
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
    /// What to do about that, a line each.
    advice: Vec<String>,
}

impl Finding {
    fn fine(summary: String) -> Self {
        Self { summary, fault: None, advice: Vec::new() }
    }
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

    let cases = match check_cases(submission, &built) {
        Err(error) if force => Finding {
            fault: Some(format!("could not be judged: {error:#}")),
            ..Finding::fine("not judged".into())
        },
        cases => cases?,
    };
    let findings = [check_size(&built), check_compiler(&built), cases];
    let faults: Vec<_> = findings.iter().filter_map(|finding| finding.fault.clone()).collect();
    if !faults.is_empty() {
        let complaint = format!(
            "the bundle of {} {}",
            submission.solution.as_ref().map_or(built.bundle.name.clone(), Solution::label),
            faults.join(", and ")
        );
        let advice = findings.iter().flat_map(|finding| finding.advice.clone());
        let complaint = iter::once(complaint).chain(advice).collect::<Vec<_>>().join("\n");
        if !force {
            view::error(format!("{complaint}\nNo file was written; --force writes it anyway."));
            return Ok(None);
        }
        view::warn(complaint);
    }
    files::replace(&submission.file, built.bundle.source.as_bytes())?;
    let (file, summaries) = (view::path(&submission.file), findings.map(|it| it.summary));
    Ok(Some((built, format!("{GOOD}{file}{GOOD:#}: {}", summaries.join("; ")))))
}

/// Runs the cases on the bundle's own binary.
fn check_cases(submission: &Submission, built: &Built) -> Result<Finding> {
    let (Some(solution @ Solution { problem, .. }), Some(settings)) =
        (&submission.solution, &built.settings)
    else {
        return Ok(Finding::fine("no cases to run".into()));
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
            let advice = advice::for_case(solution, settings, case, &judged);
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
        advice: Vec::new(),
    })
}

fn check_size(built: &Built) -> Finding {
    let Size { count, minified, unit, limit } = built.size();
    let number = |number: usize| view::number(number as u64);
    let Some(limit) = limit else { return Finding::fine(format!("{} {unit}", number(count))) };
    let (shown, most, judge) = (number(count), number(limit), &built.judge.name);
    let summary = format!("{shown} of {most} {unit}");
    if count <= limit {
        return Finding::fine(summary);
    }
    let shares = built.bundle.shares.iter().take(MAX_LISTED);
    let shares: Vec<_> = shares.map(|(name, bytes)| format!("{name} {}", number(*bytes))).collect();
    let shares = (!shares.is_empty()).then(|| format!("Bytes by library: {}.", shares.join(", ")));
    let verdict = if minified <= limit { "which fits" } else { "which is still too many" };
    let minify =
        (minified < count).then(|| format!("--minify leaves {}, {verdict}.", number(minified)));
    Finding {
        summary,
        fault: Some(format!("has {shown} {unit}, over {judge}'s limit of {most}")),
        advice: shares.into_iter().chain(minify).collect(),
    }
}

fn check_compiler(Built { bundle, judge, toolchain, .. }: &Built) -> Finding {
    let (used, name) =
        (format!("edition {} on rustc {}", bundle.edition, toolchain.version), &judge.name);
    let Some(version) = &judge.version else { return Finding::fine(used) };
    let summary = if toolchain.is_version(version) {
        format!("{used} (as on {name})")
    } else {
        format!("{used} ({name} has {version})")
    };
    if bundle.too_new.is_empty() {
        return Finding::fine(summary);
    }
    let upgrade = format!(
        "If {name} has moved on, set its `version` under [workspace.metadata.judges.{name}]."
    );
    Finding {
        summary,
        fault: Some(format!("uses what {name}'s Rust {version} lacks")),
        advice: bundle.too_new.iter().take(MAX_LISTED).cloned().chain([upgrade]).collect(),
    }
}
