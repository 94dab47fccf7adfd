//! Writes a word, in the form that the shape gives it.

use super::FieldWriter;
use crate::ast::{Word, WordForm};
use crate::brackets::balance;
use crate::error::Place;
use crate::generate::chooser::ValueKind;
use crate::generate::failure::Failure;
use crate::generate::list::arrange;
use crate::generate::solver::Demand;
use crate::position::Position;
use crate::range::{Interval, Range};
use crate::regex::Regex;
use crate::variables::INDEX;

impl FieldWriter<'_> {
    /// Returns the letters, as indices into the word's alphabet.
    pub fn word(
        &mut self,
        place: Place,
        word: &Word,
        template: Option<&[i128]>,
    ) -> Result<Vec<i128>, Failure> {
        let template_length = template.map(|letters| letters.len() as i128);
        let length = self.choose(place, &word.length, template_length, &[])?;
        self.output.reserve(place, length)?;
        self.solver.variables.begin_list(word.id);
        let letters = self.propose_letters(place, word, length, template.unwrap_or_default());
        let letters = self.valid_word(place, word, letters)?;
        let letters = self.unused_word(place, word, letters)?;

        let actual = letters.len() as i128;
        self.output.reserve(place, (actual - length).max(0))?;
        self.assign(place, &word.length, actual)?;
        let codes = word.codes_of(&letters);
        for &code in &codes {
            self.solver.variables.push(word.id, code);
        }
        self.take_whole(place, word.id, &codes)?;
        self.output.push_word(&letters, &word.alphabet);
        Ok(letters)
    }

    /// Gives the word its form. There must be a valid number of `letters`.
    pub(super) fn valid_word(
        &mut self,
        place: Place,
        word: &Word,
        mut letters: Vec<i128>,
    ) -> Result<Vec<i128>, Failure> {
        let length = letters.len() as i128;
        match &word.form {
            WordForm::Letters(arrangement)
                if arrangement.is_distinct || arrangement.order.is_some() =>
            {
                let indices = Range::integers(0, word.alphabet.len() as i128 - 1).into();
                let variables = &mut self.solver.variables;
                let outer_index = variables[INDEX];
                let arranged = arrange(
                    &mut letters,
                    *arrangement,
                    &indices,
                    variables,
                    &mut self.proposer.rng,
                );
                variables[INDEX] = outer_index;
                arranged.ok_or(Failure::Stuck(place))?;
            }
            WordForm::Letters(_) => {}
            WordForm::Balanced => balance(&mut letters),
            WordForm::Like(regex) => letters = self.matching_word(word, regex, letters),
        }

        // A regular expression may have no word of just the length that was chosen.
        let actual = letters.len() as i128;
        if actual != length
            && !(word.length.domain.contains(actual, &self.solver.variables)
                && self.solver.try_value(&word.length, actual, Demand::ValidAfterEdits))
        {
            return Err(Failure::Stuck(place));
        }
        Ok(letters)
    }

    fn propose_letters(
        &mut self,
        place: Place,
        word: &Word,
        length: i128,
        template: &[i128],
    ) -> Vec<i128> {
        let indices = Interval { low: 0, high: word.alphabet.len() as i128 - 1 };
        self.proposer.chooser.begin_sequence();
        let mut cursor = self.proposer.edit_for(word.id, &self.solver.variables);
        let mut letters = Vec::with_capacity(length as usize);
        for index in 0..length {
            let edited = self
                .proposer
                .edited(cursor)
                .and_then(|code| word.index_of(char::from_u32(code as u32)?));
            let given = edited.or(template.get(index as usize).copied());
            let position = Position { index, count: length };
            let request = self.request(place, ValueKind::Letter, indices, position);
            let letter = given.unwrap_or_else(|| self.proposer.value_in(request));
            self.proposer.advance(&mut cursor, 0);
            letters.push(indices.clamp(letter));
        }
        letters
    }

    /// The proposed letters if they match, or else a matching word that keeps as many as it can.
    fn matching_word(&mut self, word: &Word, regex: &Regex, proposed: Vec<i128>) -> Vec<i128> {
        let text: String = proposed.iter().map(|&letter| word.alphabet[letter as usize]).collect();
        if regex.matches(text.as_bytes()) {
            return proposed;
        }
        let made = regex.make(proposed.len(), &mut self.proposer.rng, &|position, allowed| {
            let index = proposed.get(position).map_or(0, |&letter| letter as usize);
            let letter = word.alphabet[index];
            if allowed.contains(&letter) {
                letter
            } else {
                allowed[index * allowed.len() / word.alphabet.len()]
            }
        });
        made.into_iter().filter_map(|letter| word.index_of(letter)).collect()
    }
}
