//! Puts one input of a round through the programs, on one of the threads.

use super::answers::KeptInput;
use super::blame::Failure;
use super::planner::{Plan, Purpose};
use super::programs::{Programs, Timeouts, Trial};
use crate::helper_program;
use anyhow::Result;
use judge::Runner;
use shape::Extremes;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A shorter input is tiny if a generator has made it, and is not large at any level.
const SHORT_INPUT_BYTES: usize = 200;
/// On an input that is large, or too hard for the brute force, the solution gets this long at first.
/// So a slow one does not use up the search's time.
const TIME_ON_HARD_INPUT: Duration = Duration::from_millis(500);

pub enum Job {
    Run(Plan),
    /// Have the user's generator make the input, from this seed.
    Generate(u64),
}

/// An input that has been through its trial.
pub struct Tried {
    /// The input, if it is the generator's.
    pub generated: Vec<u8>,
    pub trial: Trial,
    /// `None` if there is no shape, or if the input does not fit it.
    pub extremes: Option<Extremes>,
    pub time: Duration,
}

/// What the threads of a round share.
pub struct Attempts<'a> {
    pub programs: &'a Programs<'a>,
    pub lenient_timeouts: Timeouts,
    pub generated: &'a Mutex<HashSet<u64>>,
    pub byte_limit: usize,
}

impl Attempts<'_> {
    /// `None` if the generator's input has been tried before, or is too long.
    pub fn attempt(&self, runner: &mut Runner, job: &Job) -> Result<Option<Tried>> {
        let started = Instant::now();
        let mut generated = Vec::new();
        let (input, trial) = match job {
            Job::Run(plan) => (&plan.input.text, self.run(runner, plan)?),
            Job::Generate(seed) => match self.programs.generate(runner, *seed)? {
                Ok(input) if input.len() >= self.byte_limit || !self.is_new(&input) => {
                    return Ok(None);
                }
                Ok(input) => {
                    generated = input;
                    (&generated, self.run_generated(runner, &generated)?)
                }
                Err(failure) => (&generated, Trial::Failed(failure)),
            },
        };
        let shape = self.programs.rules.shape.as_ref();
        let extremes = match job {
            Job::Run(Plan { purpose: Purpose::SolutionAlone, .. }) => Some(Extremes::default()),
            _ => shape.and_then(|file| file.shape.extremes_of(input)),
        };
        Ok(Some(Tried { generated, trial, extremes, time: started.elapsed() }))
    }

    fn run(&self, runner: &mut Runner, Plan { input, purpose, .. }: &Plan) -> Result<Trial> {
        let mut timeouts =
            Timeouts { solution_beyond_brute: TIME_ON_HARD_INPUT, ..self.lenient_timeouts };
        if input.level.is_tiny()
            && !matches!(purpose, Purpose::Variation | Purpose::OneLargeField(_))
        {
            timeouts.brute = None;
        }
        if is_large(input) {
            timeouts.solution = timeouts.solution.min(TIME_ON_HARD_INPUT);
        }
        match purpose {
            Purpose::SolutionAlone => {
                self.programs.trial_without_brute(runner, &input.text, timeouts.solution)
            }
            _ => self.programs.trial(runner, &input.text, timeouts),
        }
    }

    /// The user has chosen the size, so the brute force gets all its time. But on a long input it
    /// may run out of something without being at fault.
    fn run_generated(&self, runner: &mut Runner, input: &[u8]) -> Result<Trial> {
        let time = helper_program::time_limit(&self.programs.setup.settings);
        let brute = (input.len() > SHORT_INPUT_BYTES).then_some(time);
        self.programs.trial(runner, input, Timeouts { brute, ..self.programs.full_timeouts() })
    }

    fn is_new(&self, input: &[u8]) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(input);
        self.generated.lock().unwrap_or_else(PoisonError::into_inner).insert(hash)
    }
}

/// Whether the solution failed on an input for which the brute force has given no answer.
pub fn is_beyond_brute(programs: &Programs, failure: &Failure) -> bool {
    programs.setup.brute.is_some() && failure.expected.is_none()
}

/// A high level gives a large input only if the shape has a count that can be that high.
pub fn is_large(input: &KeptInput) -> bool {
    input.level.is_costly() && input.text.len() > SHORT_INPUT_BYTES
}
