//! The recipes that are worth trying once on every solution, since chance is slow to meet them.

use super::amount::Amount;
use super::cookbook::Cookbook;
use super::invent::LIMITS_OF_TYPES;
use super::palette::Palette;
use super::parts::{Part, PartKind};
use super::pattern::{Pattern, Recipe, Values};
use super::point::Base;
use super::progression::Progression;

impl Cookbook<'_> {
    /// Every list has only its lowest value, only its highest, or a run of neighbouring values from
    /// the lowest. Every lone number is at a bound, or is hard for number theory.
    pub fn corners(&self) -> Vec<Recipe> {
        let [highest, lowest] = [Base::Highest, Base::Lowest].map(Values::all);
        let neighbours = Values::new(Palette::Lowest(Amount::All), Progression::Shuffled);
        let mut recipes = Vec::new();
        for lone in [highest, lowest] {
            for in_lists in [highest, lowest, neighbours] {
                recipes.push(self.with_values(lone, in_lists));
            }
        }
        let has_lists = self.parts.all.iter().any(|part| part.depth > 0);
        if !has_lists {
            for base in [Base::LargestPrime, Base::SquareOfPrime, Base::ManyDivisors] {
                recipes.push(self.with_values(Values::all(base), Values::RANDOM));
            }
        }
        recipes
    }

    fn with_values(&self, lone: Values, in_lists: Values) -> Recipe {
        let mut recipe = self.plain.clone();
        for (part, pattern) in self.parts.all.iter().zip(&mut recipe.patterns) {
            if matches!(part.kind, PartKind::Numbers { .. } | PartKind::Letters(_)) {
                *pattern = Pattern::Values(if part.depth == 0 { lone } else { in_lists });
            }
        }
        recipe
    }

    /// In each of these, one part is at or next to a constant of the programs or the limit of a type.
    /// Each comes with that value. The likeliest to show a bug come first.
    pub fn boundaries(&self) -> Vec<(Recipe, i128)> {
        let limits = LIMITS_OF_TYPES.iter().rev().map(|bits| 1 << bits);
        let magnitudes = self.constants.iter().rev().copied().chain(limits);
        let signed = magnitudes.flat_map(|magnitude| [magnitude, -magnitude]);
        let mut recipes = Vec::new();
        for value in signed.flat_map(|value| [value, value - 1, value + 1]) {
            for (id, _) in
                self.parts.all.iter().enumerate().filter(|(_, part)| may_have(part, value))
            {
                let mut recipe = Recipe { seed: recipes.len() as u64, ..self.plain.clone() };
                recipe.patterns[id] = Pattern::Values(Values::all(Base::Constant(value)));
                recipes.push((recipe, value));
            }
        }
        recipes
    }
}

fn may_have(part: &Part, value: i128) -> bool {
    matches!(part.kind, PartKind::Numbers { bounds: Some(bounds), .. } if bounds.contains(value))
}
