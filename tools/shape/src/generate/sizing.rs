//! Makes the input of a recipe at a given size.
//!
//! An input is made smaller by one cap on all its counts. How its size grows with that cap depends
//! on the shape and on the recipe: a list grows with it, and a grid with its square. So a few tiny
//! inputs are made first, and the cap is estimated from those.

use super::failure::Failure;
use super::generator::{Generator, Made};
use super::random::Scale;
use super::recipe_chooser::RecipeChooser;
use crate::error::Error;
use crate::recipe::Recipe;

/// The inputs that the estimate is based on have up to this share of the wanted size.
const SHARE_FOR_ESTIMATE: usize = 12;
/// Inputs with fewer values cost next to nothing, and say little about the growth.
const FEW_VALUES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// As large as the shape and the recipe allow.
    Full,
    /// About this many numbers, letters and rows, or the full size if that is less.
    Values(usize),
}

impl Generator<'_> {
    /// The same recipe and size always give the same input. `None` if the shape's conditions rule
    /// the recipe out. It is an error if the input would have too many values.
    pub fn make(&self, recipe: &Recipe, size: Size) -> Result<Option<Made>, Error> {
        let made = match size {
            Size::Full => self.make_capped(recipe, i128::MAX),
            Size::Values(wanted) => self.make_about(recipe, wanted),
        };
        match made {
            Ok(made) => Ok(Some(made)),
            Err(failure @ Failure::TooLarge(_)) => Err(failure.into()),
            Err(_) => Ok(None),
        }
    }

    /// The input of a recipe whose counts and numbers stay within the scale, as a random one's do.
    pub fn make_within(&self, recipe: &Recipe, Scale { size, reach, .. }: Scale) -> Option<Made> {
        let cap = i128::from(size) + 1;
        let mut chooser = RecipeChooser::new(&self.parts, recipe, cap).with_reach(reach.max(cap));
        self.generate(&mut chooser, !recipe.seed).ok()
    }

    pub(super) fn make_capped(&self, recipe: &Recipe, cap: i128) -> Result<Made, Failure> {
        let mut chooser = RecipeChooser::new(&self.parts, recipe, cap);
        // The builder has its own random numbers. Its seed differs so that they are independent.
        let made = self.generate(&mut chooser, !recipe.seed)?;
        Ok(Made { is_scaled_down: chooser.has_met_cap, ..made })
    }

    fn make_about(&self, recipe: &Recipe, wanted: usize) -> Result<Made, Failure> {
        let enough = (wanted / SHARE_FOR_ESTIMATE).max(FEW_VALUES.min(wanted / 2));
        let mut previous = 1;
        let mut cap = 2;
        loop {
            let made = self.make_capped(recipe, cap)?;
            let values = made.value_count().max(1);
            if !made.is_scaled_down || values >= wanted || cap > wanted as i128 {
                return Ok(made);
            }
            if values >= enough {
                let degree = (values as f64 / previous as f64).log2().max(1.0);
                let factor = (wanted as f64 / values as f64).powf(1.0 / degree);
                return self.make_capped(recipe, (cap as f64 * factor) as i128);
            }
            previous = values;
            cap *= 2;
        }
    }
}
