//! Invents, varies and combines the recipes of one shape.

use super::describe::describe;
use super::graph_trap::set_trap;
use super::invent::{Inventor, is_like};
use super::palette::Palette;
use super::parts::{PartId, Parts, Role};
use super::pattern::{Course, Pattern, Recipe, Values};
use super::progression::Progression;
use crate::graph::GraphStyle;
use crate::pick::pick;
use fastrand::Rng;

/// Everything that a search needs to do with recipes.
pub struct Cookbook<'a> {
    pub(crate) parts: &'a Parts,
    /// The recipe with nothing special about it: the largest counts, and random values.
    pub(crate) plain: Recipe,
    /// Whether it makes a difference if a recipe is greedy.
    pub(crate) has_shared_sum: bool,
    pub(crate) constants: Vec<i128>,
}

impl Cookbook<'_> {
    /// Lets recipes use these numbers, which should come from the programs under test.
    #[must_use]
    pub fn with_constants(self, constants: Vec<i128>) -> Self {
        Self { constants, ..self }
    }

    /// The largest counts, and random values.
    pub fn plain(&self) -> &Recipe {
        &self.plain
    }

    /// A new recipe, in which most parts have a pattern.
    pub fn invent(&self, rng: &mut Rng) -> Recipe {
        let mut recipe = Recipe { seed: rng.u64(..), ..self.plain.clone() };
        recipe.is_greedy = self.has_shared_sum && rng.u8(..4) == 0;
        for (id, part) in self.parts.all.iter().enumerate() {
            let stays_plain =
                if part.role() == Role::Count { rng.u8(..3) > 0 } else { rng.u8(..5) == 0 };
            if stays_plain {
                continue;
            }
            // Two parts often have to agree, as a text and its pattern do. Chance alone is too slow.
            let twin = (0..id).rev().find(|&other| is_like(part, &self.parts.all[other]));
            recipe.patterns[id] = match twin {
                Some(twin) if self.can_share(twin, id) && rng.u8(..4) == 0 => recipe.patterns[twin],
                _ => self.inventor(id, rng).pattern(),
            };
        }
        if !self.parts.graphs.is_empty() && rng.u8(..3) == 0 {
            set_trap(self.parts, pick(&self.parts.graphs, rng), &mut recipe, rng);
        }
        recipe
    }

    /// The recipe with one change, or sometimes a few.
    pub fn vary(&self, recipe: &Recipe, rng: &mut Rng) -> Recipe {
        let mut varied = Recipe { seed: rng.u64(..), ..recipe.clone() };
        if self.has_shared_sum && rng.u8(..10) == 0 {
            varied.is_greedy = !varied.is_greedy;
        }
        while let Some(id) = rng.choice(0..self.parts.all.len()) {
            varied.patterns[id] = self.inventor(id, rng).variation(varied.patterns[id]);
            if rng.u8(..3) > 0 {
                break;
            }
        }
        varied
    }

    /// A recipe that has each part's pattern from one of the two.
    pub fn combine(&self, first: &Recipe, second: &Recipe, rng: &mut Rng) -> Recipe {
        let mut combined = Recipe { seed: rng.u64(..), ..first.clone() };
        for (id, pattern) in combined.patterns.iter_mut().enumerate() {
            let plain = self.plain.patterns[id];
            if *pattern == plain || second.patterns[id] != plain && rng.bool() {
                *pattern = second.patterns[id];
            }
        }
        combined
    }

    /// For each count that the recipe changes, the same recipe without that change.
    pub fn with_each_count_restored(&self, recipe: &Recipe) -> Vec<Recipe> {
        let is_changed_count = |&id: &PartId| {
            self.parts.all[id].role() == Role::Count
                && recipe.patterns[id] != self.plain.patterns[id]
        };
        let restore = |id: PartId| {
            let mut restored = recipe.clone();
            restored.patterns[id] = self.plain.patterns[id];
            restored
        };
        (0..self.parts.all.len()).filter(is_changed_count).map(restore).collect()
    }

    /// Removes from the recipe all that it can, while `is_as_good` holds for the result.
    pub fn simplify<E>(
        &self,
        recipe: &Recipe,
        mut is_as_good: impl FnMut(&Recipe) -> Result<bool, E>,
    ) -> Result<Recipe, E> {
        let mut best = recipe.clone();
        let mut try_change = |best: &mut Recipe, change: &dyn Fn(&mut Recipe)| {
            let mut simpler = best.clone();
            change(&mut simpler);
            if simpler != *best && is_as_good(&simpler)? {
                *best = simpler;
            }
            Ok(())
        };
        try_change(&mut best, &|recipe| recipe.is_greedy = false)?;
        for (id, &plain) in self.plain.patterns.iter().enumerate() {
            try_change(&mut best, &|recipe| recipe.patterns[id] = plain)?;
            if best.patterns[id] == plain {
                continue;
            }
            for aspect in 0..ASPECTS {
                try_change(&mut best, &|recipe| remove_aspect(&mut recipe.patterns[id], aspect))?;
            }
        }
        Ok(best)
    }

    /// What is special about the recipe, as in "star; every v is its centre".
    pub fn describe(&self, recipe: &Recipe) -> String {
        describe(self.parts, recipe, &self.plain)
    }

    /// A lone number has no use for the pattern of a list, nor a list for that of a grid.
    fn can_share(&self, earlier: PartId, later: PartId) -> bool {
        self.parts.all[earlier].depth <= self.parts.all[later].depth
    }

    fn inventor<'a>(&'a self, id: PartId, rng: &'a mut Rng) -> Inventor<'a> {
        Inventor { parts: self.parts, id, constants: &self.constants, rng }
    }
}

/// The most independent choices that a pattern consists of.
const ASPECTS: usize = GraphStyle::ASPECTS;

fn remove_aspect(pattern: &mut Pattern, aspect: usize) {
    match pattern {
        Pattern::Count(_) => {}
        Pattern::Graph(style) => style.copy_aspect(GraphStyle::RANDOM, aspect),
        Pattern::Values(Values { palette, progression, course, exception }) => match aspect {
            0 => *exception = None,
            1 => *course = Course::EachRow,
            2 => *progression = Progression::Random,
            3 => *palette = Palette::Any,
            _ => {}
        },
    }
}
