//! Collects the usual worst cases as files: a spec's, a shape's, a generator's, and saved ones.

use super::kept::Kept;
use super::sources::UserGenerator;
use super::trials::Maker;
use crate::input_rules::{Illegal, InputRules};
use crate::spec_process;
use anyhow::Result;
use judge::Runner;
use problem::{Case, read_text};
use shape::{Recipe, Size};
use spec_protocol::NoAnswer;
use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use workspace::pages::slug;
use workspace::{Error, Problem, Solution, files};

/// This many of the saved cases are timed. Of those below the size, only the largest is.
const SAVED_CASES: usize = 3;
pub const LARGE_CASE_BYTES: u64 = 1024;
/// The table has no room for the words that describe a kept input.
const NAME_OF_KEPT_CASE: &str = "last slowest";

#[derive(Default)]
pub struct WorstCase {
    pub case: Case,
    /// What to call it if it is the slowest, where that is not the name of the case.
    pub description: Option<String>,
    pub recipe: Option<Recipe>,
    /// Its file was written only for this run.
    pub is_temporary: bool,
    pub is_answered_by_spec: bool,
    /// Why a spec's reference has not given the expected output.
    pub no_answer: Option<NoAnswer>,
    /// The time of a spec's reference over that of its solution, both in memory.
    pub speed_up: Option<f64>,
}

/// Runs criterion on the way, with the given arguments.
pub fn of_spec(solution: &Solution, criterion: &[OsString]) -> Result<Vec<WorstCase>, Error> {
    let problem = &solution.problem;
    // Criterion can time only the solution that is compiled into the spec. For any other, it is
    // given a filter that no case matches.
    let is_in_spec = solution.bin.is_none();
    let no_case = ["^$".into()];
    let arguments = if is_in_spec { criterion } else { &no_case };
    let cases = spec_process::run_benchmark(problem, arguments, &folder(problem))?;
    let cases = cases.into_iter().map(|worst| {
        let speed_up = match (&worst.reference, worst.solution) {
            (Ok(reference), Ok(own)) if is_in_spec => Some(reference.div_duration_f64(own)),
            _ => None,
        };
        WorstCase {
            is_answered_by_spec: worst.case.expected.is_some(),
            case: worst.case,
            no_answer: worst.reference.err(),
            speed_up,
            ..WorstCase::default()
        }
    });
    Ok(cases.collect())
}

/// Gathers cases, each input only once.
pub struct Collector<'a> {
    problem: &'a Problem,
    rules: &'a InputRules,
    runner: &'a mut Runner,
    pub cases: Vec<WorstCase>,
    /// The names of the cases that were not legal, and why.
    pub rejected: Vec<(String, Illegal)>,
    /// The inputs are large, so only their hashes are kept: one for each of the cases.
    hashes: Vec<u64>,
    hasher: RandomState,
}

impl<'a> Collector<'a> {
    /// Removes the files of the last run.
    pub fn new(problem: &'a Problem, rules: &'a InputRules, runner: &'a mut Runner) -> Self {
        fs::remove_dir_all(folder(problem)).ok();
        let hasher = RandomState::new();
        Self {
            problem,
            rules,
            runner,
            cases: Vec::new(),
            rejected: Vec::new(),
            hashes: Vec::new(),
            hasher,
        }
    }

    pub fn add_from_spec(&mut self, cases: Vec<WorstCase>) -> Result<()> {
        for worst in cases {
            self.hashes.push(self.hasher.hash_one(read_text(&worst.case.input)?));
            self.cases.push(worst);
        }
        Ok(())
    }

    pub fn add_from_shape(&mut self, maker: &Maker) -> Result<()> {
        for (name, recipe) in maker.usual_recipes()? {
            let Some(made) = maker.make(&recipe, Size::Full)? else { continue };
            let input = made.text.as_bytes();
            if self.position_of(input).is_none() {
                let illegal = self.rules.check_with_validator(self.runner, input, "it")?;
                self.add(&name, input, illegal, Some(recipe))?;
            }
        }
        Ok(())
    }

    /// The outer error is of the set-up. The inner one says that the generator is broken.
    pub fn add_from_generator(
        &mut self,
        generator: &UserGenerator,
        count: u64,
    ) -> Result<Result<()>> {
        for seed in 1..=count {
            let input = match generator.generate(self.runner, seed) {
                Ok(input) => input,
                Err(error) => return Ok(Err(error)),
            };
            if self.position_of(&input).is_none() {
                let illegal = generator.check(self.runner, &input)?;
                self.add(&generator.name(seed), &input, illegal, None)?;
            }
        }
        Ok(Ok(()))
    }

    /// Adds the largest of the `saved` cases. Returns how many it has added.
    pub fn add_saved(&mut self, mut saved: Vec<Case>) -> Result<usize> {
        let count_before = self.cases.len();
        saved.sort_by_cached_key(|case| Reverse(input_bytes(case)));
        for (rank, case) in saved.into_iter().take(SAVED_CASES).enumerate() {
            let input = read_text(&case.input)?;
            if (rank == 0 || input.len() as u64 >= LARGE_CASE_BYTES)
                && self.position_of(&input).is_none()
            {
                self.hashes.push(self.hasher.hash_one(&input));
                self.cases.push(WorstCase { case, ..WorstCase::default() });
            }
        }
        Ok(self.cases.len() - count_before)
    }

    /// Puts the slowest input of the last run first, if it is still legal.
    pub fn begin_with(&mut self, Kept { name, input, recipe }: Kept) -> Result<()> {
        if self.position_of(&input).is_none()
            && self.rules.check(self.runner, &input, "it")?.is_none()
        {
            self.add(NAME_OF_KEPT_CASE, &input, None, recipe)?;
            if let Some(added) = self.cases.last_mut() {
                added.description = Some(name);
            }
        }
        if let Some(position) = self.position_of(&input) {
            self.cases[..=position].rotate_right(1);
            self.hashes[..=position].rotate_right(1);
        }
        Ok(())
    }

    fn position_of(&self, input: &[u8]) -> Option<usize> {
        let hash = self.hasher.hash_one(input);
        self.hashes.iter().position(|&earlier| earlier == hash)
    }

    fn add(
        &mut self,
        name: &str,
        input: &[u8],
        illegal: Option<Illegal>,
        recipe: Option<Recipe>,
    ) -> Result<()> {
        if let Some(reason) = illegal {
            self.rejected.push((name.into(), reason));
            return Ok(());
        }
        let file_name = format!("{}-{}.in", self.cases.len() + 1, slug::from_text(name));
        let case = Case {
            name: name.into(),
            input: folder(self.problem).join(file_name),
            ..Case::default()
        };
        files::create(&case.input, input)?;
        self.hashes.push(self.hasher.hash_one(input));
        self.cases.push(WorstCase { case, recipe, is_temporary: true, ..WorstCase::default() });
        Ok(())
    }
}

pub fn input_bytes(case: &Case) -> u64 {
    case.input.metadata().map_or(0, |file| file.len())
}

/// Where the cases are written.
fn folder(problem: &Problem) -> PathBuf {
    problem.cache().join("worst-cases")
}
