//! Changes a word that a `distinct` has seen before, until it is a new one.
//!
//! The changes are random, so they work for every form of word. Even to use up all `n` possible
//! words takes only about `n log n` of them.

use super::FieldWriter;
use crate::ast::Word;
use crate::error::Place;
use crate::expression::hash;
use crate::generate::distinct::Group;
use crate::generate::failure::Failure;

const MIN_CHANGES: usize = 64;
/// If `n` words are taken and one is left, each change finds it with a chance of about `1 / n`.
const CHANGES_PER_TAKEN_WORD: usize = 12;

impl FieldWriter<'_> {
    /// Returns `letters` if no earlier row has that word, and otherwise a similar valid word.
    pub(super) fn unused_word(
        &mut self,
        place: Place,
        word: &Word,
        mut letters: Vec<i128>,
    ) -> Result<Vec<i128>, Failure> {
        let groups = self.taken.groups_for_whole(word.id, self.shape, &self.solver.variables);
        if groups.is_empty() {
            return Ok(letters);
        }
        let mut changes = 0;
        let mut max_changes = MIN_CHANGES;
        let mut changes_at_this_length = 0;
        while !self.is_unused(&groups, word, &letters) {
            changes += 1;
            if changes == MIN_CHANGES {
                // Counting takes long, so it is put off until the words seem to be running out.
                max_changes += CHANGES_PER_TAKEN_WORD * self.taken.count(&groups);
            }
            if changes > max_changes {
                self.taken.exhaust(&groups);
                return Err(Failure::Duplicate(place));
            }

            let mut variant = letters.clone();
            changes_at_this_length += 1;
            // By now most letters have been changed, so few words of this length can be left.
            if changes_at_this_length > 2 * letters.len() {
                changes_at_this_length = 0;
                variant.resize(self.next_length(place, word, letters.len() as i128)? as usize, 0);
            }
            if !variant.is_empty() {
                let position = self.proposer.rng.usize(..variant.len());
                variant[position] = self.proposer.rng.usize(..word.alphabet.len()) as i128;
            }
            // A word that is taken is valid, which saves the slow match of a regular expression.
            letters = if self.is_unused(&groups, word, &variant) {
                self.valid_word(place, word, variant).unwrap_or(letters)
            } else {
                variant
            };
        }
        Ok(letters)
    }

    fn is_unused(&self, groups: &[Group], word: &Word, letters: &[i128]) -> bool {
        self.taken.is_free(groups, hash(word.codes_of(letters)).into())
    }

    /// The next longer valid length. After the longest comes the shortest.
    fn next_length(&mut self, place: Place, word: &Word, length: i128) -> Result<i128, Failure> {
        // The length of a balanced word, for one, can grow only by two.
        for wanted in [length + 1, length + 2] {
            let longer = self.choose(place, &word.length, Some(wanted), &[])?;
            if longer > length {
                return Ok(longer);
            }
        }
        self.choose(place, &word.length, Some(0), &[])
    }
}
