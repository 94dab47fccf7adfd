//! A stress test from start to end: build, search, shrink, conclude.

use super::conclude::{Found, conclude};
use super::doubt::InputDoubt;
use super::in_spec;
use super::outcome::{Conclusion, Event, Outcome, Tally};
use super::programs::Programs;
use super::search::Search;
use super::setup::{Inputs, Options, Setup};
use super::shrink::shrink;
use crate::constants;
use crate::input_rules::InputRules;
use crate::pool::Pool;
use crate::ruled_out::{RuledOut, Screening, check_saved_cases};
use crate::shape_file::ShapeFile;
use crate::validator::Validator;
use anyhow::{Result, ensure};
use judge::Runner;
use std::time::Instant;
use workspace::{Error, Problem, Solution};

const MAX_RUNNERS: usize = 8;

pub fn run(
    solution: &Solution,
    options: &Options,
    on_event: &mut dyn FnMut(Event),
) -> Result<Outcome, Error> {
    let setup = Setup::new(solution, options)?;
    let mut pool = Pool::new(MAX_RUNNERS)?;
    let (rules, ruled_out) = load_rules(&solution.problem, &setup, pool.runner())?;
    let programs = Programs::new(solution, &setup, &rules)?;
    on_event(Event::Started { setup: &setup, compiler_warnings: &programs.solution.warnings });
    on_event(Event::RuledOut(&ruled_out));

    let (tally, found) = match &programs.spec {
        Some(spec) => in_spec::search(spec, &programs, solution, options, pool.runner(), on_event)?,
        None => search_with_programs(solution, &programs, options, &mut pool, on_event)?,
    };
    let mut doubts = Vec::new();
    let conclusion = match (found, &tally.rejections.shortest) {
        (Some(found), _) => {
            doubts = InputDoubt::about(&found, &setup.inputs, &rules);
            conclude(&programs, pool.runner(), found, on_event)?
        }
        (None, Some(example)) if tally.inputs == 0 => Conclusion::AllRejected(example.clone()),
        (None, _) => Conclusion::Passed,
    };
    Ok(Outcome { setup, tally, conclusion, doubts })
}

/// The shape and the validator, and the cases that they rule out. A shape that is at fault is
/// refused before the solution is built.
fn load_rules(
    problem: &Problem,
    setup: &Setup,
    runner: &mut Runner,
) -> Result<(InputRules, Vec<RuledOut>), Error> {
    if setup.inputs == Inputs::Spec {
        let validator = Validator::build(problem, &setup.settings)?;
        let mut rules = InputRules { shape: None, validator };
        check_saved_cases(problem, &rules, runner)?;
        // A spec needs no shape, so one that is at fault must not stop it.
        rules.shape = ShapeFile::load(problem).unwrap_or_default();
        return Ok((rules, Screening::of_problem(problem)?.ruled_out));
    }
    let rules = InputRules::load(problem, &setup.settings)?;
    let ruled_out = check_saved_cases(problem, &rules, runner)?;
    if let Some(shape) = &rules.shape {
        shape.generator()?;
    } else if setup.inputs == Inputs::Shape {
        return Err(problem.missing_shape().into());
    }
    Ok((rules, ruled_out))
}

fn search_with_programs(
    solution: &Solution,
    programs: &Programs,
    options: &Options,
    pool: &mut Pool,
    on_event: &mut dyn FnMut(Event),
) -> Result<(Tally, Option<Found>)> {
    let started = Instant::now();
    let shape_generator = programs.rules.shape.as_ref().map(ShapeFile::generator).transpose()?;
    let constants = constants::in_files(
        [&*solution.source()].into_iter().chain(programs.setup.brute.as_deref()),
    );
    let mut search = Search::new(programs, shape_generator.as_ref(), constants, pool, options.seed);
    let failure = search.find(options.time, |tally| on_event(Event::Progress(tally)))?;
    let tally = search.tally();
    let Some(failure) = failure else {
        let made = tally.inputs + tally.rejections.count;
        ensure!(made > 0, "no input could be made in that time; give it more --seconds");
        return Ok((tally, None));
    };
    on_event(Event::Shrinking);
    Ok((tally, Some(shrink(search, failure, started, options.time)?)))
}
