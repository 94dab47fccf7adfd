//! Why an input that a stress test reports may not be legal.

use super::blame::Suspect;
use super::conclude::Found;
use super::setup::Inputs;
use crate::input_rules::{Illegal, InputRules};
use crate::shape_file::ShapeFile;

pub enum InputDoubt {
    /// A generator or a spec made it, and it does not fit the shape. One of the two is wrong.
    DoesNotFit(Illegal),
    /// It is a generator's, shrunk within the shape. The generator may keep rules that the shape lacks.
    ShrunkWithinShape,
    /// It was made or shrunk by a shape that is only a guess.
    UneditedDraft,
}

impl InputDoubt {
    pub(super) fn about(found: &Found, inputs: &Inputs, rules: &InputRules) -> Vec<Self> {
        // A generator that broke has left no input.
        if found.failure.suspect == Suspect::Generator {
            return Vec::new();
        }
        let mut doubts = Vec::new();
        let is_from_shape = *inputs == Inputs::Shape;
        doubts.extend(rules.check_shape(&found.failure.input, "the input").map(Self::DoesNotFit));
        if found.was_shrunk_by_shape && !is_from_shape {
            doubts.push(Self::ShrunkWithinShape);
        }
        let is_draft = || rules.shape.as_ref().is_some_and(ShapeFile::is_unedited_draft);
        if (is_from_shape || found.was_shrunk_by_shape) && is_draft() {
            doubts.push(Self::UneditedDraft);
        }
        doubts
    }
}
