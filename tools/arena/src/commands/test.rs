//! `test`: judges the cases in `testdata/`.

use crate::choose::{self, Choice};
use crate::status::Status;
use crate::view::test::{TestView, progress};
use crate::view::{self, Activity, FAINT};
use anstream::eprintln;
use checks::side_by_side;
use checks::test::{self, Event, Options};
use std::iter;
use workspace::watch::Watcher;
use workspace::{Error, Solution};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena test
  arena test 1697 --case sample-1 --watch
  arena test a --bin main --bin editorial.cpp")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all
    problem: Option<String>,
    /// Use src/bin/NAME.rs, or any .rs, .cpp or .py file. Give it twice to compare two; `main` is src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Judge only this folder, case or input file. A single case's stderr is shown even if it passes
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Run this many cases at once; by default only tiny cases and scored ones share the machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Judge again whenever a source file or a case is saved
    #[arg(long)]
    watch: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let choice = choose::solutions_or_pair(arguments.problem.as_deref(), &arguments.bin)?;
    let options = Options {
        case: arguments.case.as_deref(),
        // With `--json`, no field could hold the details.
        wants_details: !arguments.json,
        jobs: arguments.jobs.map(usize::from),
    };
    let judge_once = |watcher: Option<&mut Watcher>| match &choice {
        Choice::Each(solutions) => judge(solutions, &options, arguments.json, watcher),
        Choice::Pair(pair) => compare(pair, &options, arguments.json),
    };
    if !arguments.watch {
        return judge_once(None);
    }
    let mut watcher = Watcher::new()?;
    loop {
        for Solution { problem, file, .. } in choice.solutions() {
            watcher.add(&problem.folder)?;
            watcher.add(&problem.testdata)?;
            file.iter().try_for_each(|file| watcher.add(file))?;
        }
        Status::or_report(judge_once(Some(&mut watcher)));
        eprintln!("{FAINT}Watching for changes; Ctrl-C stops.{FAINT:#}");
        watcher.wait();
        eprintln!("\n{FAINT}{}{FAINT:#}", "─".repeat(60));
    }
}

fn compare(pair: &[Solution; 2], options: &Options, is_json: bool) -> Result<Status, Error> {
    let activity = Activity::show("Building");
    let outcome = side_by_side::test(pair, options, |done, all| activity.set(progress(done, all)))?;
    drop(activity);
    view::side_by_side::show(pair, &outcome, is_json)?;
    Ok(Status::of(!outcome.has_failed() && !outcome.lacks_answer()))
}

/// A `watcher` is told of every file that the build has read.
fn judge(
    solutions: &[Solution],
    options: &Options,
    is_json: bool,
    mut watcher: Option<&mut Watcher>,
) -> Result<Status, Error> {
    let mut view = TestView::new(is_json);
    let outcome = test::run(solutions, options, &mut |event| {
        if let (Event::Built(files), Some(watcher)) = (&event, &mut watcher) {
            files.iter().try_for_each(|file| watcher.add(file))?;
        }
        // `--case` may name a file that is outside the folders that are watched.
        if let (Event::Compiled { cases: [case], .. }, Some(watcher)) = (&event, &mut watcher) {
            iter::once(&case.input).chain(&case.expected).try_for_each(|file| watcher.add(file))?;
        }
        view.show(&event)
    })?;
    view.show_summary(&outcome, solutions.len());
    Ok(Status::worst(outcome.problems.iter().map(|(_, problem)| Ok(problem.into()))))
}
