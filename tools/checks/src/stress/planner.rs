//! Decides which inputs of a shape are tried next, and makes them. None is made twice.
//!
//! An input is random, or follows a recipe, or is a variation of one that gave a rare answer. Each
//! has its own random numbers, so a difference between two runs of a seed changes few of them.

use super::answers::{Answers, KeptInput};
use super::growth::{Growth, Level};
use fastrand::Rng;
use shape::{Cookbook, Extent, Generator, Made, NumberField, Recipe};
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};

/// After this many inputs in a row that were all made before, there are taken to be no more.
const MAX_REPEATS: u32 = 5000;
/// It takes longer to find that no input can be made in some way, so that counts for more.
const REPEATS_FOR_A_DEAD_END: u32 = 5;
/// The share of the inputs that are variations: if all answers differ, and if all are the same.
const VARIED_AT_LEAST: f64 = 0.1;
const VARIED_AT_MOST: f64 = 0.65;
/// One input in this many is an edge case, as long as there are any left.
const ONE_EDGE_CASE_IN: usize = 4;
/// The corners are tried at each of these sizes, or at the largest below it that is safe.
const SIZES_OF_CORNERS: [u32; 3] = [3, 10, 100];
/// The share of the other inputs that follow a recipe.
const BY_RECIPE: f64 = 0.3;
/// The share of the inputs that have one large field, if the brute force cannot take all at once.
const WITH_ONE_LARGE_FIELD: f64 = 0.3;

pub struct Plan {
    pub input: KeptInput,
    pub tests: u64,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is of full size for its level, to see whether the brute force keeps up.
    Probe,
    Usual,
    /// It is made from another input, so it says little about its level.
    Variation,
    /// Only this field has large numbers. The brute force may be slow in just one of the others.
    OneLargeField(NumberField),
    /// It is too large for the brute force. Only a crash of the solution can be found.
    SolutionAlone,
}

/// Why there are no more inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhaustion {
    /// Every input that the shape allows has been made.
    AllTried,
    /// Only inputs that were made before turn up. The shape may have others.
    NoneFound,
}

enum EdgeCase {
    Corner { recipe: Recipe, max_size: u32 },
    Boundary { recipe: Recipe, value: i128 },
}

pub struct Planner<'a> {
    generator: &'a Generator<'a>,
    cookbook: Cookbook<'a>,
    pub growth: Growth,
    pub exhaustion: Option<Exhaustion>,
    /// Whether an input may have many tests. One test that a validator rejects spoils them all.
    pub makes_batches: bool,
    /// If the shape has few inputs: those that may not have been made yet.
    remaining: Option<Vec<String>>,
    made: HashSet<u64>,
    hasher: RandomState,
    seeds: Rng,
    seeds_for_large_inputs: Rng,
    /// The edge cases that are still to be tried.
    edge_cases: VecDeque<EdgeCase>,
    large_corners: Vec<Recipe>,
    has_tried_bounds: bool,
    /// The fields that have not made the brute force slow by being large.
    pub harmless_fields: Vec<NumberField>,
}

impl<'a> Planner<'a> {
    pub fn new(generator: &'a Generator, constants: Vec<i128>, seed: u64) -> Self {
        let mut seeds = Rng::with_seed(seed);
        let mut remaining = generator.all_inputs();
        seeds.shuffle(remaining.as_deref_mut().unwrap_or_default());
        let cookbook = generator.cookbook().with_constants(constants);
        let mut edge_cases = VecDeque::new();
        for max_size in SIZES_OF_CORNERS {
            edge_cases.extend(
                cookbook.corners().into_iter().map(|recipe| EdgeCase::Corner { recipe, max_size }),
            );
        }
        edge_cases.extend(
            cookbook
                .boundaries()
                .into_iter()
                .map(|(recipe, value)| EdgeCase::Boundary { recipe, value }),
        );
        Self {
            generator,
            edge_cases,
            large_corners: cookbook.corners().into_iter().rev().collect(),
            cookbook,
            growth: Growth::default(),
            exhaustion: None,
            makes_batches: true,
            remaining,
            made: HashSet::new(),
            hasher: RandomState::new(),
            seeds_for_large_inputs: seeds.fork(),
            seeds,
            has_tried_bounds: false,
            harmless_fields: generator.number_fields(),
        }
    }

    /// About `count` new inputs, none of them costly. There are fewer once the shape is exhausted.
    pub fn plan_round(&mut self, count: usize, answers: &Answers) -> Vec<Plan> {
        let mut risks = self.growth.risks_allowed();
        let mut plans = Vec::new();
        for number in 1..=count {
            let mut rng = self.seeds.fork();
            let edge_case = (number % ONE_EDGE_CASE_IN == 0).then(|| self.edge_case(&mut rng));
            let Some(plan) =
                edge_case.flatten().or_else(|| self.new_plan(answers, &mut rng, &mut risks))
            else {
                break;
            };
            plans.push(plan);
        }
        // A failure in a small input is quicker to shrink, so the probes come last.
        for level in self.growth.probes().into_iter().filter(|level| !level.is_costly()) {
            let seed = self.seeds.u64(..);
            plans.extend(self.probe(level, seed));
        }
        if !plans.is_empty() {
            self.exhaustion = None;
        }
        plans
    }

    /// One large input. The caller decides how many of these there is time for, so they have their
    /// own random numbers. They are probes at first, then corners, then inputs for the solution alone.
    pub fn plan_costly_input(&mut self) -> Option<Plan> {
        let mut rng = self.seeds_for_large_inputs.fork();
        let probes = self.growth.probes();
        let is_wide = |level: &Level| *level == level.reaching(i128::MAX);
        let is_probing = probes.iter().any(is_wide);
        let probe = probes.into_iter().find(|level| level.is_costly());
        if !self.growth.has_probed() || is_probing && probe.is_none() && !self.growth.has_limit() {
            return None;
        }
        if !self.has_tried_bounds && self.growth.has_limit() {
            return self.for_solution_alone(Level::TOP, &mut rng);
        }
        // The probes with the largest numbers must be done before the size of the corners is known.
        if !is_probing && let Some(recipe) = self.large_corners.pop() {
            return self.follow(recipe, self.growth.largest_answered?);
        }
        match probe {
            Some(level) => self.probe(level, rng.u64(..)),
            None if self.growth.has_limit() => {
                self.for_solution_alone(Level::draw_large(&mut rng), &mut rng)
            }
            None => self.follow(self.cookbook.invent(&mut rng), Level::draw_large(&mut rng)),
        }
    }

    fn probe(&mut self, level: Level, seed: u64) -> Option<Plan> {
        self.has_tried_bounds |= level == Level::TOP;
        let made = self.generator.random(seed, level.scale(Extent::Full));
        match made.map(|made| plan_of(made, level, None, Purpose::Probe)) {
            Ok(plan) if self.is_new(&plan) => return Some(plan),
            // The shape's bounds are lower than this level.
            Ok(_) => {
                self.growth.record(level, true);
                self.growth.note_answer(level);
            }
            Err(_) => self.growth.record(level, false),
        }
        None
    }

    fn for_solution_alone(&mut self, level: Level, rng: &mut Rng) -> Option<Plan> {
        let scale = level.scale(Extent::Full);
        let made = if !self.has_tried_bounds || rng.u8(..3) == 0 {
            self.generator.random(rng.u64(..), scale).ok()
        } else {
            self.generator.make_within(&self.cookbook.invent(rng), scale)
        };
        self.has_tried_bounds = true;
        let plan = plan_of(made?, level, None, Purpose::SolutionAlone);
        // If the shape is small, the input must still get its turn with the brute force.
        let is_new = !self.made.contains(&self.hasher.hash_one(&plan.input.text))
            && self.made.insert(self.hasher.hash_one(("alone", &plan.input.text)));
        is_new.then_some(plan)
    }

    /// The next edge case that is new, and that the brute force is likely to keep up with.
    fn edge_case(&mut self, rng: &mut Rng) -> Option<Plan> {
        // Until the first probes have run, little is known to be safe.
        while self.growth.has_probed() {
            let (recipe, level) = match self.edge_cases.pop_front()? {
                EdgeCase::Corner { recipe, max_size } => {
                    (recipe, self.growth.largest_safe(max_size))
                }
                EdgeCase::Boundary { recipe, value } => (
                    recipe,
                    Some(self.growth.pick(rng, SIZES_OF_CORNERS[1], &mut 0).reaching(value)),
                ),
            };
            let safe_level = level.filter(|&level| self.growth.is_safe(level));
            if let Some(plan) = safe_level.and_then(|level| self.follow(recipe, level)) {
                return Some(plan);
            }
        }
        None
    }

    /// `None` if the recipe gives no input, or none that is new.
    fn follow(&mut self, recipe: Recipe, level: Level) -> Option<Plan> {
        let made = self.generator.make_within(&recipe, level.scale(Extent::Single))?;
        Some(plan_of(made, level, Some(recipe), Purpose::Usual)).filter(|plan| self.is_new(plan))
    }

    fn new_plan(&mut self, answers: &Answers, rng: &mut Rng, risks: &mut u32) -> Option<Plan> {
        let mut repeats = 0;
        while repeats < MAX_REPEATS {
            let mut risks_left = *risks;
            match self.draw(answers, rng, &mut risks_left) {
                Some(plan) if self.is_new(&plan) => {
                    *risks = risks_left;
                    return Some(plan);
                }
                Some(_) => repeats += 1,
                None => repeats += REPEATS_FOR_A_DEAD_END,
            }
            if self.remaining.is_some() {
                return self.next_remaining();
            }
        }
        self.exhaustion = Some(Exhaustion::NoneFound);
        None
    }

    fn next_remaining(&mut self) -> Option<Plan> {
        while let Some(text) = self.remaining.as_mut()?.pop() {
            let input = KeptInput { text: text.into(), level: Level::TOP, recipe: None };
            let plan = Plan { input, tests: 1, purpose: Purpose::Variation };
            if self.is_new(&plan) {
                return Some(plan);
            }
        }
        self.exhaustion = Some(Exhaustion::AllTried);
        None
    }

    fn draw(&self, answers: &Answers, rng: &mut Rng, risks: &mut u32) -> Option<Plan> {
        let sameness = answers.commonest().map_or(0.0, |commonest| commonest.share());
        if rng.f64() < VARIED_AT_LEAST + (VARIED_AT_MOST - VARIED_AT_LEAST) * sameness.powi(2)
            && let Some(rare) = answers.pick_rare(rng)
        {
            return self.vary(rare, rng);
        }
        let level = self.growth.pick(rng, u32::MAX, risks);
        let scale = level.scale(if self.makes_batches { Extent::Batch } else { Extent::Single });
        if self.growth.is_limited_by_numbers()
            && rng.f64() < WITH_ONE_LARGE_FIELD
            && let Some(&field) = rng.choice(&self.harmless_fields)
        {
            let made = self.generator.random_with_large(field, rng.u64(..), scale)?;
            return Some(plan_of(made, level, None, Purpose::OneLargeField(field)));
        }
        if rng.f64() < BY_RECIPE && !level.is_tiny() {
            let recipe = self.cookbook.invent(rng);
            let made = self.generator.make_within(&recipe, scale)?;
            return Some(plan_of(made, level, Some(recipe), Purpose::Usual));
        }
        Some(plan_of(self.generator.random(rng.u64(..), scale).ok()?, level, None, Purpose::Usual))
    }

    fn vary(&self, KeptInput { text, level, recipe }: &KeptInput, rng: &mut Rng) -> Option<Plan> {
        if let Some(recipe) = recipe.as_ref().filter(|_| rng.u8(..3) == 0) {
            // The same recipe may well give its rare answer at another size too.
            let level = self.growth.pick(rng, u32::MAX, &mut 0);
            let recipe = self.cookbook.vary(recipe, rng);
            let made = self.generator.make_within(&recipe, level.scale(Extent::Single))?;
            return Some(plan_of(made, level, Some(recipe), Purpose::Usual));
        }
        let text = self.generator.mutate(text, rng)?;
        let tests = self.generator.count_tests(&text);
        let input = KeptInput { text: text.into(), level: *level, recipe: None };
        Some(Plan { input, tests, purpose: Purpose::Variation })
    }

    fn is_new(&mut self, plan: &Plan) -> bool {
        self.made.insert(self.hasher.hash_one(&plan.input.text))
    }
}

fn plan_of(made: Made, level: Level, recipe: Option<Recipe>, purpose: Purpose) -> Plan {
    Plan { tests: made.tests, input: KeptInput { text: made.text.into(), level, recipe }, purpose }
}
