//! Runs the real binary against a shape or a generator, and reports what is found.

use super::{LINES_SHOWN, print_indented, print_mistake, print_saved};
use crate::status::Status;
use crate::view::diff::excerpt;
use crate::view::{self, Activity, BAD, DOUBTFUL, FAINT, GOOD, advice, invocation, report};
use anstream::{eprint, println};
use anyhow::{Result, ensure};
use judge::{Case, End, Finding, Settings, Verdict};
use project::shapes::{self, Described};
use project::stress::{Cause, Choices, Failure, Lab, Search, Suspect, Tally};
use project::workspace::{Problem, Solution};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub fn run(solution: &Solution, choices: Choices, seed: u64, time: Duration) -> Result<Status> {
    let (problem, settings) = (&solution.problem, solution.problem.settings()?);
    let (choices, shape) = (choices.complete(problem, &settings)?, Described::checked(problem)?);
    ensure!(
        shape.is_some() || choices.generator.is_some(),
        "{} has no shape to make inputs from; {}\nA generator or a typed spec will do too: `{}`, `{}`.",
        problem.name,
        shapes::how_to_get(problem),
        invocation(format!("add {} gen", problem.alias)),
        invocation(format!("spec {}", problem.alias)),
    );
    // A shape that nothing fits is refused before anything is built.
    shape.as_ref().map(Described::generator).transpose()?;
    let shown = Activity::show("Building");
    let (lab, warnings) = Lab::prepare(solution, &settings, &choices)?;
    drop(shown);
    eprint!("{warnings}");
    println!("{}", report::heading(&solution.label(), &settings));
    println!("{FAINT}{}{FAINT:#}", sources(&choices, &settings));

    let (shown, started) = (Activity::show("Starting"), Instant::now());
    let mut search = Search::new(&lab, shape.as_ref(), seed)?;
    let found = search.find(time, usize::MAX, |tally| {
        Activity::replace_line(format!(
            "{} passed in {} s (seed {seed})",
            passed(tally),
            started.elapsed().as_secs()
        ));
    })?;
    let Some(first) = found else {
        drop(shown);
        ensure!(
            search.tally.inputs > 0,
            "no input could be made in that time; give it more --seconds"
        );
        print_pass(problem, &settings, &choices, search.tally, started.elapsed(), seed);
        return Ok(Status::AllWell);
    };
    Activity::replace_line("Shrinking a failure");
    let (failure, misfit) = search.shrink(first)?;
    drop(shown);
    if let Some(misfit) = &misfit {
        view::warn(format!("it is not shrunk, and may be illegal: {misfit}"));
    }

    let is_dispute = failure.verdict() == Some(Verdict::WrongAnswer);
    if is_dispute && let Some(mistake) = lab.brutes_mistake(search.runner())? {
        print_mistake("brute force", &mistake);
        println!("So this difference from the solution proves nothing, and is not saved:");
        print_failure(solution, &settings, &failure);
        return Ok(Status::Failed);
    }
    let who = name_of(failure.suspect, &settings);
    println!(
        "{BAD}The {who} {}{BAD:#} after {} passed.",
        what_happened(&failure),
        passed(search.tally)
    );
    print_failure(solution, &settings, &failure);
    if failure.suspect != Suspect::Solution {
        println!("The fault is in the {who}, not in the solution, so nothing was saved.");
        if failure.suspect == Suspect::Jury
            && choices.brute.is_none()
            && settings.interactor.is_none()
        {
            println!("With no brute force, it was given the solution's own output as the answer.");
        }
        return Ok(Status::Failed);
    }
    if search.passes_test_by_test(&failure)? {
        println!(
            "{DOUBTFUL}Each of these tests passes alone:{DOUBTFUL:#} is something left over from the one before?"
        );
    }
    let right = search.right.take();
    let (saved, has_answer) = lab.save(search.runner(), &failure, right.as_ref())?;
    print_saved(solution, &saved);
    if is_dispute && !has_answer && settings.interactor.is_none() {
        view::warn(format!("it stays UNCHECKED until you write {}.out beside it", saved.name));
    }
    if choices.generator.is_some() && shape.is_some() && misfit.is_none() {
        println!(
            "It was shrunk within input.shape. If that has made it illegal, delete it, and tighten or \
             remove the shape."
        );
    }
    Ok(Status::Failed)
}

/// Where the inputs and the truth come from.
fn sources(choices: &Choices, settings: &Settings) -> String {
    let name =
        |file: &PathBuf| view::visible(file.file_name().unwrap_or_default().as_encoded_bytes());
    let inputs = choices.generator.as_ref().map_or("input.shape".into(), name);
    let truths: Vec<_> = [&choices.brute, &settings.interactor, &settings.checker]
        .into_iter()
        .flatten()
        .map(name)
        .collect();
    if truths.is_empty() {
        format!("Using inputs from {inputs}, and nothing to check answers with.")
    } else {
        format!("Using inputs from {inputs}, and the truth from {}.", truths.join(" and "))
    }
}

fn passed(tally: Tally) -> String {
    let cases = view::count(tally.inputs as usize, "random case");
    if tally.tests > tally.inputs {
        format!("{cases} of {} tests in all", view::number(tally.tests))
    } else {
        cases
    }
}

fn print_pass(
    problem: &Problem,
    settings: &Settings,
    choices: &Choices,
    tally: Tally,
    took: Duration,
    seed: u64,
) {
    let rate = view::number((tally.tests.max(tally.inputs) as f64 / took.as_secs_f64()) as u64);
    let (longest, is_unchecked) =
        (view::number(tally.longest as u64), tally.unchecked + tally.scored == tally.inputs);
    let (style, verb) =
        if is_unchecked { (DOUBTFUL, "ran with no crash or hang") } else { (GOOD, "passed") };
    println!(
        "{style}{} {verb}{style:#} ({rate} a second, up to {longest} bytes, seed {seed})",
        passed(tally)
    );
    if tally.scored > 0 {
        println!("{} of them got points; whether those are all is not known.", tally.scored);
    }
    if tally.tolerated > 0 {
        view::warn(format!(
            "on {} of them a whole number passed only by float-tolerance; if that is a count, it is wrong",
            tally.tolerated
        ));
    }
    let add = |part| invocation(format!("add {} {part}", problem.alias));
    match (&choices.brute, &settings.checker) {
        _ if settings.interactor.is_some() => {}
        (_, None) if settings.has_many_answers => {
            println!(
                "Answers were not checked, as there are many; `{}` writes a checker to edit.",
                add("checker")
            );
        }
        (None, None) => {
            println!("Answers were not checked; `{}` writes a brute force to edit.", add("brute"));
        }
        (None, Some(_)) => println!(
            "The checker got each output as its own answer; to hold it to the best one, `{}`.",
            add("brute")
        ),
        (Some(_), _) if tally.unchecked > 0 => {
            println!(
                "On {} of them the brute force was too slow, so those answers were not checked.",
                tally.unchecked
            );
        }
        (Some(_), _) => {}
    }
}

fn name_of(suspect: Suspect, settings: &Settings) -> &'static str {
    match (suspect, &settings.checker, &settings.interactor) {
        (Suspect::Generator, ..) => "generator",
        (Suspect::Brute, ..) => "brute force",
        (Suspect::Solution, ..) => "solution",
        (Suspect::Jury, _, None) => "checker",
        (Suspect::Jury, None, _) => "interactor",
        (Suspect::Jury, ..) => "interactor or the checker",
    }
}

fn what_happened(failure: &Failure) -> String {
    match &failure.cause {
        Cause::Ran(run) if failure.is_hang() => format!("hangs (no answer after {:.0?})", run.wall),
        Cause::Ran(run) if run.end == End::SUCCESS => "printed nothing".into(),
        Cause::Ran(run) => run.end.to_string(),
        Cause::Judged(report) => match &report.finding {
            Finding::Ended(End::CpuLimit | End::WallLimit) => "hangs, or is too slow,".into(),
            Finding::Ended(End::Exited(101)) => "panicked".into(),
            Finding::Ended(end) => end.to_string(),
            Finding::JuryFailed { .. } => "broke".into(),
            _ => "gave a wrong answer".into(),
        },
    }
}

fn print_failure(solution: &Solution, settings: &Settings, failure: &Failure) {
    let texts = [
        ("input", Some(&failure.input).filter(|_| failure.suspect != Suspect::Generator)),
        ("expected", failure.expected.as_ref()),
    ];
    for (heading, text) in texts {
        text.inspect(|text| print_indented(&excerpt(heading, text, LINES_SHOWN)));
    }
    match &failure.cause {
        Cause::Ran(run) if run.stderr.is_empty() => {}
        Cause::Ran(run) => print_indented(&excerpt("message", &run.stderr, LINES_SHOWN)),
        Cause::Judged(judged) => {
            if let Finding::Differs(..) = judged.finding {
                print_indented(&excerpt("actual", &judged.output, LINES_SHOWN));
            }
            print_indented(&report::grounds(judged));
            print_indented(&advice::for_case(solution, settings, &Case::default(), judged));
        }
    }
}
