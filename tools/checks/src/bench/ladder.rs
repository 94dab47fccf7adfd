//! The memory of a search: which recipes were slowest at each size, and what to try next.
//!
//! New recipes start on the lowest rung, where a run takes milliseconds. But there a quadratic cost
//! can hide behind a large linear one. So the slowest recipes of each rung move up to the next, and
//! new recipes are bred from the slowest of every rung.

use fastrand::Rng;
use judge::Usage;
use shape::{Cookbook, Recipe, Size};
use std::cmp::Reverse;
use std::time::Duration;

/// The lowest rung gets this many times the time of each other rung.
const SHARE_OF_LOWEST_RUNG: u32 = 3;
/// Only this many of a rung's best are varied.
const PARENTS: usize = 12;
/// One choice in this many goes by memory, and the others by time. Stack counts as memory.
const ONE_BY_MEMORY_IN: u8 = 5;
/// Below full size, a run is stopped when it has taken this many times as long as the slowest so
/// far, and at least this long. It has then shown enough.
const PATIENCE: u32 = 3;
const MIN_TIMEOUT: Duration = Duration::from_millis(50);
/// A run sets a record if it takes this many times as long as the slowest so far, and at least this
/// long. Otherwise slow runs at full size could use up the time, while a slower recipe waits below.
const RATIO_FOR_A_RECORD: f64 = 1.25;
const MIN_RECORD: Duration = Duration::from_millis(20);

pub struct Ladder {
    /// From the smallest size to the full one.
    rungs: Vec<Rung>,
    /// The recipes of the table, which are good ones to vary.
    usual: Vec<Recipe>,
    /// Recipes that were stopped for their slowness, or have set a record. They go straight to the top.
    urgent: Vec<Recipe>,
    /// Only for inventions, so that a seed gives the same ones in the same order on any machine.
    inventing: Rng,
    rng: Rng,
}

struct Rung {
    size: Size,
    entries: Vec<Entry>,
    spent: Duration,
}

struct Entry {
    recipe: Recipe,
    usage: Usage,
    has_moved_up: bool,
}

pub struct Task {
    pub recipe: Recipe,
    pub rung: usize,
    pub size: Size,
    pub timeout: Duration,
}

impl Ladder {
    /// The last of the `sizes` is the full one.
    pub fn new(sizes: &[Size], usual: Vec<Recipe>, seed: u64) -> Self {
        let rungs =
            sizes.iter().map(|&size| Rung { size, entries: Vec::new(), spent: Duration::ZERO });
        let mut inventing = Rng::with_seed(seed);
        Self { rungs: rungs.collect(), usual, urgent: Vec::new(), rng: inventing.fork(), inventing }
    }

    pub fn next_task(&mut self, cookbook: &Cookbook) -> Task {
        let (recipe, rung) = match self.urgent.pop() {
            Some(recipe) => (recipe, self.top()),
            None => self.promotion().unwrap_or_else(|| (self.new_recipe(cookbook), 0)),
        };
        let timeout = match self.rungs[rung].longest_time() {
            Some(slowest) if rung < self.top() => MIN_TIMEOUT.max(PATIENCE * slowest),
            _ => Duration::MAX,
        };
        Task { recipe, rung, size: self.rungs[rung].size, timeout }
    }

    /// Counts the time that a task has taken, whatever came of it.
    pub fn charge(&mut self, rung: usize, time: Duration) {
        self.rungs[rung].spent += time;
    }

    /// A recipe whose input `is_full_size` already has no further to go.
    pub fn record(&mut self, task: Task, usage: Usage, is_full_size: bool) {
        let Task { recipe, rung, timeout, .. } = task;
        let top = self.top();
        let is_record = self.rungs[rung].longest_time().is_some_and(|longest| {
            usage.cpu >= MIN_RECORD.max(longest.mul_f64(RATIO_FOR_A_RECORD))
        });
        let is_urgent = usage.cpu >= timeout || is_record && rung < top && !is_full_size;
        if is_urgent {
            self.urgent.push(recipe.clone());
        } else if is_full_size && rung < top {
            self.rungs[top].entries.push(Entry {
                recipe: recipe.clone(),
                usage,
                has_moved_up: true,
            });
        }
        self.rungs[rung].entries.push(Entry {
            recipe,
            usage,
            has_moved_up: is_urgent || is_full_size,
        });
    }

    /// The recipes that were slowest at full size, the slowest first, with their times.
    pub fn slowest(&self, count: usize) -> Vec<(Recipe, Duration)> {
        let ranked = self.rungs[self.top()].ranking(false).into_iter().take(count);
        let entries = ranked.map(|index| &self.rungs[self.top()].entries[index]);
        entries.map(|entry| (entry.recipe.clone(), entry.usage.cpu)).collect()
    }

    fn top(&self) -> usize {
        self.rungs.len() - 1
    }

    /// A recipe to move up, and the rung that it goes to, if a higher rung is owed time.
    fn promotion(&mut self) -> Option<(Recipe, usize)> {
        let owed = self.rungs[0].spent / SHARE_OF_LOWEST_RUNG;
        let higher = (1..self.rungs.len()).find(|&rung| self.rungs[rung].spent < owed)?;
        let is_by_memory = self.rng.u8(..ONE_BY_MEMORY_IN) == 0;
        let lower = &mut self.rungs[higher - 1];
        let best =
            lower.ranking(is_by_memory).into_iter().find(|&it| !lower.entries[it].has_moved_up)?;
        lower.entries[best].has_moved_up = true;
        Some((lower.entries[best].recipe.clone(), higher))
    }

    fn new_recipe(&mut self, cookbook: &Cookbook) -> Recipe {
        let bred = match self.rng.u8(..10) {
            0 => self
                .rng
                .choice(&self.usual)
                .cloned()
                .map(|usual| cookbook.vary(&usual, &mut self.rng)),
            1..=3 => self.parent().map(|parent| cookbook.vary(&parent, &mut self.rng)),
            4 => self
                .parent()
                .zip(self.parent())
                .map(|(a, b)| cookbook.combine(&a, &b, &mut self.rng)),
            _ => None,
        };
        bred.unwrap_or_else(|| cookbook.invent(&mut self.inventing))
    }

    /// One of the best recipes of any rung. The better it is, the likelier.
    fn parent(&mut self) -> Option<Recipe> {
        let rung = self.rng.choice(&self.rungs)?;
        let ranking = rung.ranking(self.rng.u8(..ONE_BY_MEMORY_IN) == 0);
        let worst_rank = self.rng.usize(..PARENTS);
        let index = *ranking.get(self.rng.usize(..=worst_rank))?;
        Some(rung.entries[index].recipe.clone())
    }
}

impl Rung {
    fn longest_time(&self) -> Option<Duration> {
        self.entries.iter().map(|entry| entry.usage.cpu).max()
    }

    /// The indices of the entries, with the one that has used the most first.
    fn ranking(&self, is_by_memory: bool) -> Vec<usize> {
        let mut indices: Vec<_> = (0..self.entries.len()).collect();
        indices.sort_by_cached_key(|&index| {
            let Usage { cpu, memory_kib } = self.entries[index].usage;
            Reverse(if is_by_memory { memory_kib.into() } else { cpu.as_nanos() })
        });
        indices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shape::{Generator, Shape};

    /// A model of a solution. Large primes cost it ten times as much as other values, but only a
    /// descending list makes it quadratic, and at the smallest size that is the lesser cost.
    fn model_time(words: &str, size: Size) -> Duration {
        let values = match size {
            Size::Values(values) => values as u64,
            Size::Full => 200_000,
        };
        let linear = if words.contains("prime") { 1000 * values } else { 100 * values };
        let quadratic = if words.contains("descending") { values * values / 40 } else { 0 };
        Duration::from_nanos(linear + quadratic)
    }

    #[test]
    fn a_quadratic_cost_is_found_behind_a_larger_linear_one() {
        let shape: Shape = "n in 1..=2e5\na[n] in 1..=1e9".parse().unwrap();
        let generator = Generator::new(&shape).unwrap();
        let cookbook = generator.cookbook();
        let mut ladder =
            Ladder::new(&[Size::Values(20_000), Size::Values(60_000), Size::Full], Vec::new(), 1);
        for _ in 0..1000 {
            let task = ladder.next_task(&cookbook);
            let cpu = model_time(&cookbook.describe(&task.recipe), task.size).min(task.timeout);
            ladder.charge(task.rung, cpu);
            let is_full_size = task.size == Size::Full;
            ladder.record(task, Usage { cpu, memory_kib: 0 }, is_full_size);
        }
        assert!(ladder.slowest(1)[0].1 >= Duration::from_secs(1));
    }

    #[test]
    fn only_a_clear_record_goes_straight_to_full_size() {
        let shape: Shape = "n in 1..=2e5\na[n] in 1..=1e9".parse().unwrap();
        let generator = Generator::new(&shape).unwrap();
        let cookbook = generator.cookbook();
        let mut ladder = Ladder::new(&[Size::Values(20_000), Size::Full], Vec::new(), 1);
        let mut task = ladder.next_task(&cookbook);
        for (milliseconds, is_record) in [(5, false), (19, false), (22, false), (30, true)] {
            let usage = Usage { cpu: Duration::from_millis(milliseconds), memory_kib: 0 };
            ladder.record(task, usage, false);
            task = ladder.next_task(&cookbook);
            assert_eq!(task.size == Size::Full, is_record, "{milliseconds} ms");
        }
    }
}
