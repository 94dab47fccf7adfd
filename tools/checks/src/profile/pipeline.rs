//! Builds the solution, runs it under perf, and reads the recording.

use super::outcome::{Event, Outcome, Profile, Unavailable};
use super::perf::Perf;
use super::{line_table, samples, shares};
use crate::judging::ProblemJudge;
use crate::supervisor;
use anyhow::{Context, Result};
use judge::{Judge, Report};
use problem::helper::CommandLine;
use problem::{Case, Limits, Settings};
use std::time::Duration;
use workspace::cargo::{self, ProfiledSolution};
use workspace::{Error, Solution};

/// A run is stopped at twice the time limit, but within these bounds.
const EARLIEST_STOP: Duration = Duration::from_secs(1);
const LATEST_STOP: Duration = Duration::from_secs(10);

/// A run that is shorter than this is sampled more often, and repeated until the runs add up to it.
const SHORT_RUN: Duration = Duration::from_millis(200);
const MAX_RUNS: usize = 50;
/// A solution that sleeps or waits for its interactor is not repeated for longer than this.
const MAX_WALL: Duration = Duration::from_secs(2);
/// These are samples in a second. They are prime, so that no loop keeps in step with them.
const RATE_OF_SHORT_RUNS: u64 = 4999;
const RATE_OF_LONG_RUNS: u64 = 499;

pub fn run(
    solution: &Solution,
    case: &Case,
    on_event: &mut dyn FnMut(Event),
) -> Result<Outcome, Error> {
    let problem = &solution.problem;
    let settings = problem.settings()?;
    problem.ensure_can_be_judged(&settings)?;
    let perf = Perf::new()?;
    if let Err(unavailable) = check_tools(&perf) {
        return Ok(Outcome::Unavailable(unavailable));
    }

    on_event(Event::Building);
    let built = cargo::build_for_profiler(solution, &settings.judge.flags)?;
    let judge = ProblemJudge::new(problem, &for_profiling(&settings))?;

    on_event(Event::Running);
    let Runs { last, count, cpu } =
        record(&perf, &judge, &CommandLine::binary(&built.program), case)?;

    on_event(Event::ReadingSamples);
    let ProfiledSolution { program, own_files } = &built;
    let samples = samples::read(&perf.script()?, &program.canonicalize()?);
    let offsets = samples.iter().flat_map(|sample| &sample.offsets).copied().collect();
    let table = line_table::look_up(program, &offsets, own_files)?;
    let shares = shares::divide(&samples, &table, &problem.folder.canonicalize()?, cpu);
    let profile = Profile { settings, report: last, run_count: count, cpu, shares };
    Ok(Outcome::Profiled(Box::new(profile)))
}

fn check_tools(perf: &Perf) -> Result<(), Unavailable> {
    if !cfg!(target_os = "linux") {
        return Err(Unavailable::NotLinux);
    }
    perf.try_out()?;
    if line_table::is_installed() { Ok(()) } else { Err(Unavailable::NoAddr2line) }
}

/// A solution that is a little too slow may finish, and no checker looks at its answer.
fn for_profiling(settings: &Settings) -> Settings {
    let stop = (2 * settings.limits.cpu).clamp(EARLIEST_STOP, LATEST_STOP);
    let Limits { cpu, wall, .. } = Limits::new(stop, 0);
    Settings { limits: Limits { cpu, wall, ..settings.limits }, checker: None, ..settings.clone() }
}

struct Runs {
    last: Report,
    count: usize,
    cpu: Duration,
}

fn record(perf: &Perf, judge: &Judge, program: &CommandLine, case: &Case) -> Result<Runs> {
    let mut runner = supervisor::start()?;
    // perf's rate cannot be changed once it records, so a brief trial comes first.
    let trial = judge.judge_within(SHORT_RUN, &mut runner, program, case)?;
    let is_short = !trial.run.end.is_out_of_time();
    let rate = if is_short { RATE_OF_SHORT_RUNS } else { RATE_OF_LONG_RUNS };
    let supervisor = runner.supervisor_id().context("there is no supervisor to record")?;
    let _recording = perf.attach(supervisor, rate)?;

    let mut count = 0;
    let mut cpu = Duration::ZERO;
    let mut wall = Duration::ZERO;
    loop {
        let last = judge.judge(&mut runner, program, case)?;
        count += 1;
        cpu += last.run.usage.cpu;
        wall += last.run.wall;
        let has_enough = cpu >= SHORT_RUN || wall >= MAX_WALL;
        if !is_short || has_enough || count == MAX_RUNS {
            return Ok(Runs { last, count, cpu });
        }
    }
}
