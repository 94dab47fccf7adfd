//! Measures a solution that a tester starts.
//!
//! The tester is told that this very program is the solution. Started in that way, it stands in for
//! the solution: it runs the real one on its own stdin and stdout, holds it to its limits, and
//! writes down how that went. A variable of the environment, and not an argument, tells it to do so,
//! because some testers take only one word for the solution's command.

use crate::job::{Job, Run};
use crate::os;
use crate::process::{self, CallerInfo, Running};
use problem::End;
use serde::{Deserialize, Serialize};
use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Stdio, exit};
use std::time::SystemTime;

/// Holds the path of the log.
const VARIABLE: &str = "ARENA_STAND_IN";

/// A tester's run, and what became of the solution in it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tested {
    pub tester: Run,
    pub solution: SolutionRun,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum SolutionRun {
    NeverStarted,
    /// The tester killed the stand-in. Until then, the solution had kept to its limits.
    Killed,
    /// If the tester started it several times, this is a run that failed, or else the slowest.
    Ended {
        run: Run,
        outlived_tester: bool,
    },
}

/// A line of the log through which stand-ins report. Each holds a shared lock on it while it lives.
#[derive(Serialize, Deserialize)]
enum Entry {
    /// The first line, which tells the stand-ins what to run.
    Solution(Job),
    Started,
    Ended(Run, SystemTime),
}

/// Runs the tester in `folder`, with the stand-in as its last argument.
pub(crate) fn run(solution: &Job, tester: &Job, log: &Path, folder: &Path) -> io::Result<Tested> {
    fs::remove_file(log).ok();
    append(&File::create(log)?, &Entry::Solution(solution.clone()))?;
    let mut tester = tester.clone();
    tester.arguments.push(env::current_exe()?.into());
    tester.environment.push((VARIABLE.into(), log.into()));

    let started = SystemTime::now();
    let tester = process::run(&tester, folder, None)?;
    // A tester need not wait for the solution, so we do. Its limits make sure that it ends.
    let log = File::open(log)?;
    log.lock()?;

    let mut starts = 0;
    let mut runs = Vec::new();
    for entry in read(&log)? {
        match entry {
            Entry::Solution(_) => {}
            Entry::Started => starts += 1,
            Entry::Ended(run, time) => runs.push((run, time)),
        }
    }
    let worst = runs.into_iter().max_by_key(|(run, _)| (run.end != End::SUCCESS, run.usage.cpu));
    let solution = match worst {
        Some((run, ended)) => {
            SolutionRun::Ended { run, outlived_tester: ended > started + tester.wall }
        }
        None if starts > 0 => SolutionRun::Killed,
        None => SolutionRun::NeverStarted,
    };
    Ok(Tested { tester, solution })
}

/// In a process that a tester has started as the solution, this stands in and never returns.
pub fn stand_in_if_asked() {
    let Some(log) = env::var_os(VARIABLE) else { return };
    match stand_in(log.as_ref()) {
        Ok(End::Exited(status)) => exit(status),
        Ok(_) => exit(1),
        Err(error) => {
            eprintln!("cannot run the solution for the tester: {error}");
            exit(1)
        }
    }
}

fn stand_in(log: &Path) -> io::Result<End> {
    // The tester's process group is killed as soon as the tester ends.
    os::leave_process_group();
    let log = File::options().read(true).append(true).open(log)?;
    let Some(Entry::Solution(job)) = read(&log)?.into_iter().next() else {
        return Err(io::Error::other("the log names no solution"));
    };
    // On Windows a stand-in cannot outlive the tester, and a shared lock would forbid writing.
    if cfg!(unix) {
        log.lock_shared()?;
    }
    append(&log, &Entry::Started)?;
    let running = Running::start(&job, &env::current_dir()?, Stdio::inherit(), Stdio::inherit())?;
    let run = running.watch(CallerInfo::default)?;
    let end = run.end.clone();
    append(&log, &Entry::Ended(run, SystemTime::now()))?;
    Ok(end)
}

fn append(mut log: &File, entry: &Entry) -> io::Result<()> {
    log.write_all((serde_json::to_string(entry)? + "\n").as_bytes())
}

fn read(mut log: &File) -> io::Result<Vec<Entry>> {
    let mut text = String::new();
    log.read_to_string(&mut text)?;
    Ok(text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}
