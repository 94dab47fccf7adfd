//! `gen`: makes one small legal input, with a problem's generator or else from its shape.

use crate::helper_program;
use crate::input_rules::{Illegal, InputRules};
use crate::ruled_out::check_saved_cases;
use crate::shape_file::ShapeFile;
use crate::supervisor;
use anyhow::{Result, anyhow};
use fastrand::Rng;
use judge::Runner;
use problem::Settings;
use shape::{Extent, Scale};
use std::path::{Path, PathBuf};
use workspace::helpers::Role;
use workspace::{Error, Problem, display};

/// This many inputs are tried, until one is legal.
const ATTEMPTS: usize = 300;
/// The attempts take these sizes and reaches in turn, since a validator may accept only some.
const SCALES: [(u32, i128); 4] = [(8, 100), (5, 10), (2, 5), (20, 1_000_000)];

pub struct Generated {
    pub input: Vec<u8>,
    /// The file of the generator or of the shape.
    pub source: PathBuf,
    pub is_from_unedited_draft: bool,
}

/// The same seed gives the same input.
pub fn run(problem: &Problem, seed: u64) -> Result<Generated, Error> {
    let settings = problem.settings()?;
    let generator = Role::Generator.find(problem)?;
    let rules = InputRules::load(problem, &settings)?;
    let mut runner = supervisor::start()?;
    check_saved_cases(problem, &rules, &mut runner)?;
    match generator {
        Some(file) => from_generator(problem, &settings, &file, rules, &mut runner, seed),
        None => Ok(from_shape(problem, &rules, &mut runner, seed)?),
    }
}

fn from_shape(
    problem: &Problem,
    rules: &InputRules,
    runner: &mut Runner,
    seed: u64,
) -> Result<Generated> {
    let Some(shape) = &rules.shape else { return Err(problem.missing_shape().into()) };
    let generator = shape.generator()?;
    let mut refusal = None;
    for (seed, (size, reach)) in seeds(seed).zip(SCALES.into_iter().cycle()) {
        let input = match generator.random(seed, Scale { size, reach, extent: Extent::Single }) {
            Ok(made) => made.text.into_bytes(),
            Err(error) => {
                refusal.get_or_insert_with(|| shape.quote(&error));
                continue;
            }
        };
        let Some(illegal) = rules.check_with_validator(runner, &input, "an input")? else {
            let is_from_unedited_draft = shape.is_unedited_draft();
            return Ok(Generated { input, source: problem.shape(), is_from_unedited_draft });
        };
        refusal = Some(illegal.into());
    }
    Err(none_is_legal(&problem.shape(), refusal))
}

fn from_generator(
    problem: &Problem,
    settings: &Settings,
    file: &Path,
    mut rules: InputRules,
    runner: &mut Runner,
    seed: u64,
) -> Result<Generated, Error> {
    // The user's own program knows better than a guess.
    rules.shape.take_if(|shape| ShapeFile::is_unedited_draft(shape));
    let generator = helper_program::build(problem, Role::Generator, file)?;
    let mut refusal: Option<Illegal> = None;
    for seed in seeds(seed) {
        let input = helper_program::generate_or_fail(&generator, settings, runner, seed)?;
        refusal = rules.check(runner, &input, "an input")?;
        if refusal.is_none() {
            return Ok(Generated { input, source: file.into(), is_from_unedited_draft: false });
        }
    }
    Err(none_is_legal(file, refusal.map(Into::into)).into())
}

/// The user's seed comes first. The others are far from it, so that the seeds 1 and 2 do not both
/// end at the same legal input. They fit in an `int`, which is how many generators read them.
fn seeds(first: u64) -> impl Iterator<Item = u64> {
    let mut rng = Rng::with_seed(first);
    let others = (1..ATTEMPTS).map(move |_| rng.u64(..1 << 31));
    [first].into_iter().chain(others)
}

fn none_is_legal(source: &Path, example: Option<anyhow::Error>) -> anyhow::Error {
    let example = example.map(|error| format!("\n{error}")).unwrap_or_default();
    anyhow!("{} gave no legal input in {ATTEMPTS} tries{example}", display::path(source))
}
