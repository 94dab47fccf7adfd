//! `bench` from start to end: collect the usual cases, time them, search, and keep the slowest.

use super::growth::{self, Growth};
use super::kept::{self, Kept};
use super::outcome::{Event, Outcome, Row, Slowest, Table};
use super::search::Search;
use super::sources::{Source, UserGenerator};
use super::table::TableMaker;
use super::timer::{Timer, time_in_turn};
use super::trials::{Maker, Trials};
use super::winner::Candidate;
use super::worst_cases::{self, Collector, LARGE_CASE_BYTES, WorstCase, input_bytes};
use crate::constants;
use crate::input_rules::{Illegal, InputRules};
use crate::judging::ProblemJudge;
use crate::pool::Pool;
use crate::ruled_out::{Screening, check_saved_cases};
use crate::shape_file::ShapeFile;
use crate::side_by_side::SideBySide;
use anyhow::Result;
use judge::{Runner, Verdict};
use problem::{Case, Settings};
use std::ffi::OsString;
use std::time::{Duration, Instant};
use workspace::{Error, Problem, Solution, files, spec, testdata};

/// More runs at once would compete for the memory's bandwidth, and blur the times.
const MAX_RUNNERS: usize = 8;
/// The table has this many of a generator's inputs.
const SEEDS_IN_TABLE: u64 = 3;

pub struct Options<'a> {
    /// Use the shape alone, even if there is a spec or a generator.
    pub prefers_shape: bool,
    /// The user has asked for a search, which a spec cannot give.
    pub wants_search: bool,
    pub search_time: Duration,
    pub seed: u64,
    /// Criterion's own arguments, for a spec.
    pub criterion: &'a [OsString],
}

pub fn run(
    solution: &Solution,
    options: &Options,
    on_event: &mut dyn FnMut(Event),
) -> Result<Outcome, Error> {
    with_usual_cases(solution, options, on_event, time_and_search)
}

/// Times two solutions of one problem in turn on the usual worst cases. There is no search.
pub fn compare(
    solutions: &[Solution; 2],
    options: &Options,
    on_event: &mut dyn FnMut(Event),
) -> Result<SideBySide, Error> {
    with_usual_cases(&solutions[0], options, on_event, |mut bench, usual| {
        let UsualCases { settings, uses_spec, cases, mut pool, .. } = usual;
        let timers = [
            bench.build(&solutions[0], settings, uses_spec)?,
            bench.build(&solutions[1], settings, uses_spec)?,
        ];
        let mut outcome = SideBySide::new(settings);
        for worst in &cases {
            (bench.on_event)(Event::Running(&worst.case));
            outcome.add(&worst.case, time_in_turn(timers.each_ref(), pool.runner(), &worst.case)?);
        }
        remove_passed_inputs(&cases, |index| outcome.rows[index].has_failed())?;
        Ok(outcome)
    })
}

/// The cases of the table, and what has been set up to collect them.
struct UsualCases<'a> {
    settings: &'a Settings,
    rules: &'a InputRules,
    uses_spec: bool,
    sources: Vec<Source>,
    cases: Vec<WorstCase>,
    rejected: Vec<(String, Illegal)>,
    pool: Pool,
}

fn with_usual_cases<T>(
    solution: &Solution,
    options: &Options,
    on_event: &mut dyn FnMut(Event),
    go_on: impl for<'a> FnOnce(Bench<'a>, UsualCases<'a>) -> Result<T, Error>,
) -> Result<T, Error> {
    let problem = &solution.problem;
    let uses_spec = problem.spec().is_file() && !options.prefers_shape && !options.wants_search;
    if !uses_spec && !options.criterion.is_empty() {
        on_event(Event::CriterionIsNotUsed);
    }
    let settings = if uses_spec { spec::settings_of(solution)? } else { problem.settings()? };
    problem.ensure_can_be_judged(&settings)?;
    let mut pool = Pool::new(MAX_RUNNERS)?;
    // A spec has its own rules for its inputs.
    let rules =
        if uses_spec { InputRules::default() } else { InputRules::load(problem, &settings)? };
    let saved = legal_saved_cases(problem, &rules, uses_spec, pool.runner(), on_event)?;

    let shape_generator = rules.shape.as_ref().map(ShapeFile::generator).transpose()?;
    let maker = rules.shape.as_ref().zip(shape_generator.as_ref()).map(|(file, generator)| {
        Maker::new(file, generator, constants::in_files([&*solution.source()]))
    });
    let mut bench =
        Bench { solution, options, on_event, maker: maker.transpose()?, generator: None };
    let mut collector = Collector::new(problem, &rules, pool.runner());
    let mut sources = if uses_spec {
        collector.add_from_spec(worst_cases::of_spec(solution, options.criterion)?)?;
        vec![Source::Spec]
    } else {
        bench.collect_made_cases(&mut collector, &settings, &rules)?
    };
    if sources.is_empty() && saved.iter().all(|case| input_bytes(case) < LARGE_CASE_BYTES) {
        return Err(problem.missing_shape().into());
    }
    if collector.add_saved(saved)? > 0 {
        sources.push(Source::SavedCases);
    }
    // Beside a spec no rules are loaded, so only an input of the present shape is known to be legal.
    let is_usable =
        |kept: &Kept| !uses_spec || kept.recipe.is_some() && settings.validator.is_none();
    if let Some(kept) = kept::load(problem).filter(is_usable) {
        collector.begin_with(kept)?;
    }
    let Collector { cases, rejected, .. } = collector;
    go_on(
        bench,
        UsualCases {
            settings: &settings,
            rules: &rules,
            uses_spec,
            sources,
            cases,
            rejected,
            pool,
        },
    )
}

fn time_and_search(mut bench: Bench, usual: UsualCases) -> Result<Outcome, Error> {
    let UsualCases { settings, rules, uses_spec, sources, cases, rejected, mut pool } = usual;
    let Bench { solution, options, .. } = bench;
    // A spec's cases were written by hand, so none is left out for lack of time.
    let started = (!uses_spec).then(Instant::now);
    let timer = bench.build(solution, settings, uses_spec)?;
    let rows = TableMaker::new(solution, &timer, pool.runner(), started)
        .rows(&cases, |case| (bench.on_event)(Event::Running(case)))?;
    let not_run = cases[rows.len()..].iter().map(|worst| worst.case.name.clone()).collect();
    let table = Table { settings: settings.clone(), sources, rows, not_run, rejected };
    (bench.on_event)(Event::Table(&table));

    let Bench { maker, generator, on_event, .. } = &mut bench;
    let trials = Trials {
        timer: &timer,
        rules,
        maker: maker.as_ref(),
        generator: generator.as_ref(),
        time_limit: settings.limits.cpu,
    };
    let mut search = None;
    let mut found = None;
    let has_inputs = trials.maker.is_some() || trials.generator.is_some();
    if has_inputs && !options.search_time.is_zero() && !table.rows.iter().any(Row::has_failed) {
        let plan = Search { solution, trials, time: options.search_time, seed: options.seed };
        let (tally, worse) = plan.run(&mut pool, &cases, &table.rows, on_event)?;
        search = Some(tally);
        found = worse;
    }
    on_event(Event::Confirming);
    let slowest = keep_slowest(
        &solution.problem,
        trials,
        pool.runner(),
        table.rows.iter().zip(&cases),
        found.as_ref(),
    )?;
    let used_unedited_draft = rules.shape.as_ref().is_some_and(ShapeFile::is_unedited_draft);
    let outcome =
        Outcome { table, search, found: found.map(|it| it.row), slowest, used_unedited_draft };
    remove_passed_inputs(&cases, |index| {
        outcome.table.rows.get(index).is_some_and(Row::has_failed)
    })?;
    Ok(outcome)
}

fn legal_saved_cases(
    problem: &Problem,
    rules: &InputRules,
    uses_spec: bool,
    runner: &mut Runner,
    on_event: &mut dyn FnMut(Event),
) -> Result<Vec<Case>> {
    let cases = testdata::find(problem)?.cases;
    let screening = if uses_spec {
        Screening::of(problem, &cases)
    } else {
        Screening { ruled_out: check_saved_cases(problem, rules, runner)?, validator_fault: None }
    };
    on_event(Event::RuledOut(&screening.ruled_out));
    Ok(screening.remaining(&cases))
}

fn remove_passed_inputs(cases: &[WorstCase], has_failed: impl Fn(usize) -> bool) -> Result<()> {
    for (index, worst) in cases.iter().enumerate() {
        if worst.is_temporary && !has_failed(index) {
            files::remove(&worst.case.input)?;
        }
    }
    Ok(())
}

struct Bench<'a> {
    solution: &'a Solution,
    options: &'a Options<'a>,
    on_event: &'a mut dyn FnMut(Event),
    maker: Option<Maker<'a>>,
    generator: Option<UserGenerator<'a>>,
}

impl<'a> Bench<'a> {
    /// Returns the sources that have given cases.
    fn collect_made_cases(
        &mut self,
        collector: &mut Collector,
        settings: &'a Settings,
        rules: &'a InputRules,
    ) -> Result<Vec<Source>> {
        (self.on_event)(Event::MakingCases);
        let mut sources = Vec::new();
        if let Some(maker) = &self.maker {
            collector.add_from_shape(maker)?;
            sources.push(Source::Shape);
        }
        if self.options.prefers_shape {
            return Ok(sources);
        }
        let generator = match UserGenerator::build(&self.solution.problem, settings, rules) {
            Ok(None) => return Ok(sources),
            Ok(Some(generator)) => {
                collector.add_from_generator(&generator, SEEDS_IN_TABLE)?.map(|()| generator)
            }
            Err(error) => Err(error),
        };
        match generator {
            Ok(generator) => {
                sources.push(Source::Generator(generator.file.clone()));
                self.generator = Some(generator);
            }
            Err(error) if sources.is_empty() => return Err(error),
            Err(error) => (self.on_event)(Event::GeneratorIsBroken(&error)),
        }
        Ok(sources)
    }

    fn build(
        &mut self,
        solution: &Solution,
        settings: &Settings,
        has_answers: bool,
    ) -> Result<Timer, Error> {
        (self.on_event)(Event::Bundling);
        let judge = ProblemJudge::new(&solution.problem, settings)?;
        let judge = if has_answers { judge } else { judge.with_output_as_answer() };
        let timer = Timer::new(solution, judge)?;
        if let Some(Err(error)) = &timer.bundle {
            (self.on_event)(Event::CannotBundle(error));
        }
        Ok(timer)
    }
}

/// Stores the worst input of the table and the search, and measures its growth.
fn keep_slowest<'a>(
    problem: &Problem,
    trials: Trials,
    runner: &mut Runner,
    table: impl Iterator<Item = (&'a Row, &'a WorstCase)>,
    found: Option<&Candidate>,
) -> Result<Option<Slowest>> {
    let (row, name, recipe) = match (found, table.max_by_key(|(row, _)| row.harm())) {
        (Some(Candidate { row, origin }), _) => (row, &row.case.name, origin.recipe()),
        (None, Some((row, worst))) => {
            (row, worst.description.as_ref().unwrap_or(&row.case.name), worst.recipe.as_ref())
        }
        (None, None) => return Ok(None),
    };
    kept::store(problem, name, &row.case.input, recipe)?;

    let is_about_time = !row.has_failed() || row.report.finding.verdict() == Verdict::TimeLimit;
    let growth = match (trials.maker, recipe) {
        (Some(maker), Some(recipe)) if is_about_time => {
            growth::measure(trials, runner, maker, recipe)?
        }
        _ => Growth::OneSize,
    };
    Ok(Some(Slowest {
        name: name.clone(),
        file: problem.slowest_input(),
        usage: row.report.run.usage,
        growth,
    }))
}
