//! Tries the inputs of a shape or a generator on every core.
//!
//! Inputs go in rounds. What a round holds depends only on the seed, on the answers, and on what the
//! brute force has kept up with. Of its failures the first is taken. So a seed replays a search.

use super::answers::{Answers, KeptInput};
use super::attempt::{Attempts, Job, Tried, is_beyond_brute, is_large};
use super::blame::{Failure, Suspect};
use super::conclude::Example;
use super::outcome::Tally;
use super::planner::{Planner, Purpose};
use super::programs::{Pass, Programs, Timeouts, Trial};
use crate::pool::Pool;
use crate::shape_file::ShapeFile;
use anyhow::Result;
use fastrand::Rng;
use problem::Assurance;
use shape::{Extremes, Generator};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The first rounds are short, as each tells how far the next may go. All later ones have the last size.
const ROUND_SIZES: [usize; 6] = [8, 8, 8, 8, 8, 48];
/// A brute force keeps up if it needs at most this much more time than on the first input.
const KEEPING_UP: Duration = Duration::from_millis(100);
/// In a search it is stopped when it has had this many times as long, and elsewhere this many.
const GIVING_UP_IN_SEARCH: u32 = 2;
const GIVING_UP: u32 = 5;
/// Large inputs get one part in this many of the time, after a head start.
const SHARE_FOR_COSTLY_INPUTS: u32 = 6;
const HEAD_START: Duration = Duration::from_millis(1500);
/// The search ends early if the validator has rejected this many inputs, and accepted none.
const HOPELESS_REJECTIONS: u64 = 3000;

pub struct Search<'a> {
    pub programs: &'a Programs<'a>,
    pub shape: Option<&'a ShapeFile>,
    pub shape_generator: Option<&'a Generator<'a>>,
    pub pool: &'a mut Pool,
    pub rng: Rng,
    /// `None` if the inputs come from the user's generator.
    pub planner: Option<Planner<'a>>,
    /// The first input that passed.
    pub passing_example: Option<Example>,
    tally: Tally,
    answers: Answers,
    /// Of the inputs whose answers were checked.
    extremes: Extremes,
    /// What the brute force took on the first input, which is mostly the time to start it.
    start_up: Option<Duration>,
    time_for_costly_inputs: Duration,
    /// Inputs that were planned for the last round, but not run.
    postponed: Vec<Job>,
    /// The first short input on which both the brute force and the solution were stopped early.
    suspected_hang: Option<Vec<u8>>,
    next_seed: u64,
    /// The hashes of the generator's inputs.
    generated: Mutex<HashSet<u64>>,
    /// Inputs of this many bytes or more are passed over.
    byte_limit: usize,
}

impl<'a> Search<'a> {
    /// The inputs come from the user's generator if there is one, and else from the shape.
    /// `constants` are the numbers in the sources of the programs.
    pub fn new(
        programs: &'a Programs<'a>,
        shape_generator: Option<&'a Generator>,
        constants: Vec<i128>,
        pool: &'a mut Pool,
        seed: u64,
    ) -> Self {
        let source = shape_generator.filter(|_| !programs.has_generator());
        Self {
            programs,
            shape: programs.rules.shape.as_ref(),
            shape_generator,
            pool,
            rng: Rng::with_seed(seed),
            planner: source.map(|generator| Planner::new(generator, constants, seed)),
            passing_example: None,
            tally: Tally::default(),
            answers: Answers::default(),
            extremes: Extremes::default(),
            start_up: None,
            time_for_costly_inputs: Duration::ZERO,
            postponed: Vec::new(),
            suspected_hang: None,
            next_seed: seed,
            generated: Mutex::default(),
            byte_limit: usize::MAX,
        }
    }

    /// The first failure, not yet shrunk.
    pub fn find(
        &mut self,
        time: Duration,
        mut on_progress: impl FnMut(&Tally),
    ) -> Result<Option<Failure>> {
        let started = Instant::now();
        let [.., last_size] = ROUND_SIZES;
        let mut sizes = ROUND_SIZES.into_iter();
        while started.elapsed() < time && !self.is_hopeless() && self.tally.exhaustion.is_none() {
            // A large input starts first, so that the other cores have work while it runs.
            let mut jobs = Vec::from_iter(self.plan_costly_input(started.elapsed()));
            jobs.extend(self.plan(sizes.next().unwrap_or(last_size)));
            let failure = self.round(jobs, started + time)?;
            self.tally.elapsed = started.elapsed();
            if failure.is_some() {
                return Ok(failure);
            }
            on_progress(&self.tally);
        }
        let Some(input) = self.suspected_hang.take() else { return Ok(None) };
        let timeouts = self.lenient_timeouts();
        match self.programs.trial(self.pool.runner(), &input, timeouts)? {
            Trial::Failed(failure) => Ok(Some(failure)),
            Trial::Passed(_) | Trial::Rejected(_) => Ok(None),
        }
    }

    /// The first failure among the next `count` inputs that are shorter than `bytes`.
    pub fn find_shorter(
        &mut self,
        bytes: usize,
        count: usize,
        deadline: Instant,
    ) -> Result<Option<Failure>> {
        self.byte_limit = bytes;
        let jobs = self.plan(count);
        self.round(jobs, deadline)
    }

    /// What has been tried so far.
    pub fn tally(&self) -> Tally {
        let has_checked = self.tally.inputs > self.tally.unsure.unchecked;
        let shape = self.shape.filter(|_| has_checked && self.tally.misfit.is_none());
        let reaches = shape.map(|file| file.shape.reaches(&self.extremes)).unwrap_or_default();
        Tally { reaches, commonest_answer: self.answers.commonest(), ..self.tally.clone() }
    }

    /// For an input that the brute force need not keep up with.
    pub fn lenient_timeouts(&self) -> Timeouts {
        self.timeouts(GIVING_UP)
    }

    fn timeouts(&self, patience: u32) -> Timeouts {
        Timeouts { brute: Some(patience * self.time_to_keep_up()), ..self.programs.full_timeouts() }
    }

    fn is_hopeless(&self) -> bool {
        self.tally.inputs == 0 && self.tally.rejections.count >= HOPELESS_REJECTIONS
    }

    fn time_to_keep_up(&self) -> Duration {
        KEEPING_UP + self.start_up.unwrap_or_default()
    }

    fn plan(&mut self, count: usize) -> Vec<Job> {
        if !self.postponed.is_empty() {
            return std::mem::take(&mut self.postponed);
        }
        let Some(planner) = &mut self.planner else {
            let first_seed = self.next_seed;
            self.next_seed = first_seed.wrapping_add(count as u64);
            return (0..count as u64)
                .map(|offset| Job::Generate(first_seed.wrapping_add(offset)))
                .collect();
        };
        planner.makes_batches = self.tally.rejections.count <= self.tally.inputs;
        let plans = planner.plan_round(count, &self.answers);
        self.tally.exhaustion = planner.exhaustion;
        plans.into_iter().map(Job::Run).collect()
    }

    fn plan_costly_input(&mut self, elapsed: Duration) -> Option<Job> {
        if self.time_for_costly_inputs > HEAD_START + elapsed / SHARE_FOR_COSTLY_INPUTS {
            return None;
        }
        let started = Instant::now();
        let plan = self.planner.as_mut()?.plan_costly_input();
        self.time_for_costly_inputs += started.elapsed();
        plan.map(Job::Run)
    }

    fn round(&mut self, jobs: Vec<Job>, deadline: Instant) -> Result<Option<Failure>> {
        let attempts = Attempts {
            programs: self.programs,
            lenient_timeouts: self.timeouts(GIVING_UP_IN_SEARCH),
            generated: &self.generated,
            byte_limit: self.byte_limit,
        };
        let results = self.pool.map(&jobs, |runner, job| {
            let tried = attempts.attempt(runner, job);
            let has_failed =
                matches!(tried, Err(_) | Ok(Some(Tried { trial: Trial::Failed(_), .. })));
            if has_failed || Instant::now() > deadline {
                ControlFlow::Break(tried)
            } else {
                ControlFlow::Continue(tried)
            }
        })?;
        let mut jobs = jobs.into_iter();
        let mut done: Vec<_> = results.into_iter().zip(&mut jobs).collect();
        // A failure in a small input is quicker to shrink.
        done.sort_by_key(|(_, job)| matches!(job, Job::Run(plan) if is_large(&plan.input)));
        for (tried, job) in done {
            match tried? {
                Some(tried) => {
                    if let Some(failure) = self.record(job, tried)? {
                        return Ok(Some(failure));
                    }
                }
                None => self.tally.repeats += 1,
            }
        }
        // A failure that was not confirmed has cut the round short, or the time is up.
        self.postponed.extend(jobs);
        Ok(None)
    }

    /// Learns from one input. Returns its failure, if it has one.
    fn record(
        &mut self,
        job: Job,
        Tried { generated, mut trial, extremes, time }: Tried,
    ) -> Result<Option<Failure>> {
        let (input, tests, purpose) = match job {
            Job::Run(plan) => (plan.input, plan.tests, plan.purpose),
            Job::Generate(_) => {
                (KeptInput { text: generated, ..KeptInput::default() }, 1, Purpose::Usual)
            }
        };
        if is_large(&input) {
            self.time_for_costly_inputs += time;
        }
        if let Trial::Failed(failure) = &trial
            && failure.suspect == Suspect::Solution
            && failure.is_hang()
        {
            // Where the brute force has given up too, a slow solution is a matter for `bench`.
            // But a short input may show an endless loop, so one is run in full at the end.
            if is_beyond_brute(self.programs, failure) && self.planner.is_some() {
                self.tally.stopped += 1;
                self.learn(&input, purpose, false);
                if !is_large(&input) {
                    self.suspected_hang.get_or_insert(input.text);
                }
                return Ok(None);
            }
            // The solution shared the machine, so it runs alone before it is called too slow.
            let timeouts = self.lenient_timeouts();
            trial = self.programs.trial(self.pool.runner(), &input.text, timeouts)?;
        }
        let Pass { assurance, brute_time, output } = match trial {
            Trial::Passed(pass) => pass,
            Trial::Failed(failure) => return Ok(Some(failure)),
            Trial::Rejected(rejection) => {
                self.tally.rejections.add(rejection);
                // Larger inputs may be legal again, so a rejected probe must not end the growth.
                if purpose == Purpose::Probe {
                    self.learn(&input, purpose, true);
                }
                return Ok(None);
            }
        };
        self.start_up = self.start_up.or(brute_time);
        if let (Some(planner), Purpose::Probe, Some(_)) = (&mut self.planner, purpose, brute_time) {
            planner.growth.note_answer(input.level);
        }
        self.learn(&input, purpose, brute_time.is_some_and(|time| time <= self.time_to_keep_up()));

        let tally = &mut self.tally;
        tally.inputs += 1;
        tally.tests += tests;
        tally.unsure.add(assurance);
        tally.longest_bytes = tally.longest_bytes.max(Some(input.text.len()));
        if extremes.is_none() && tally.misfit.is_none() {
            tally.misfit = self.programs.rules.check_shape(&input.text, "the generator's input");
        }
        if assurance != Assurance::Unchecked {
            self.extremes.merge(&extremes.unwrap_or_default());
        }
        if self.passing_example.is_none() {
            self.passing_example =
                Some(Example { input: input.text.clone(), output: output.clone() });
        }
        if brute_time.is_some() {
            self.answers.add(input, &output, tests, &mut self.rng);
        }
        Ok(None)
    }

    fn learn(&mut self, input: &KeptInput, purpose: Purpose, has_kept_up: bool) {
        let Some(planner) = &mut self.planner else { return };
        match purpose {
            Purpose::Probe | Purpose::Usual => planner.growth.record(input.level, has_kept_up),
            Purpose::OneLargeField(field) if !has_kept_up => {
                planner.harmless_fields.retain(|&other| other != field);
            }
            _ => {}
        }
    }
}
