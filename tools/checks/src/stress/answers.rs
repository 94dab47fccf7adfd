//! Counts the answers that have been seen, and keeps the inputs that gave rare ones.
//!
//! If nearly every answer is "No", a solution that always says so passes. So the inputs with other
//! answers are kept, and new inputs are made from them.

use super::growth::Level;
use fastrand::Rng;
use shape::Recipe;
use std::cmp::{Reverse, min_by_key};
use std::collections::{BTreeMap, HashSet};

/// Answers are told apart by this many bytes, and by their length.
const BYTES_COMPARED: usize = 40;
/// An input is kept only if it is this short. An edit changes little in a longer one.
const MAX_KEPT_BYTES: usize = 1500;
const KEPT_FOR_AN_ANSWER: usize = 12;
/// Once this many different answers have been kept, further ones are only counted.
const MAX_KEPT_ANSWERS: usize = 200;

/// An input, with what is needed to make others like it.
#[derive(Clone, Default)]
pub struct KeptInput {
    pub text: Vec<u8>,
    pub level: Level,
    pub recipe: Option<Recipe>,
}

/// The answer that has come up most often.
#[derive(Clone)]
pub struct Commonest {
    /// Its beginning.
    pub text: Vec<u8>,
    pub count: u64,
    /// The number of all answers.
    pub total: u64,
}

#[derive(Default)]
pub struct Answers {
    counts: BTreeMap<Key, u64>,
    kept: BTreeMap<Key, Vec<KeptInput>>,
    commonest: Option<Key>,
    total: u64,
}

type Key = (Vec<u8>, usize);

impl Commonest {
    pub fn share(&self) -> f64 {
        self.count as f64 / self.total as f64
    }
}

impl Answers {
    /// If the input has several `tests` and the output as many lines, each line is an answer.
    pub fn add(&mut self, input: KeptInput, output: &[u8], tests: u64, rng: &mut Rng) {
        let output = output.trim_ascii();
        let lines: Vec<_> = output.split(|&byte| byte == b'\n').collect();
        let answers = if lines.len() as u64 == tests { lines } else { vec![output] };
        let keys: Vec<_> = answers.into_iter().map(key_of).collect();
        for key in &keys {
            *self.counts.entry(key.clone()).or_default() += 1;
            self.total += 1;
            if self
                .commonest
                .as_ref()
                .is_none_or(|commonest| self.counts[key] > self.counts[commonest])
            {
                self.commonest = Some(key.clone());
            }
        }

        let Some(rarest) = keys.into_iter().min_by_key(|key| self.counts[key]) else { return };
        if input.text.len() <= MAX_KEPT_BYTES
            && (self.kept.len() < MAX_KEPT_ANSWERS || self.kept.contains_key(&rarest))
        {
            let kept = self.kept.entry(rarest).or_default();
            if kept.len() == KEPT_FOR_AN_ANSWER {
                // New inputs push out old ones, so that edits can add up.
                let first = rng.usize(..kept.len());
                let second = rng.usize(..kept.len());
                kept.swap_remove(min_by_key(first, second, |&index| promise(&kept[index])));
            }
            kept.push(input);
        }
    }

    pub fn commonest(&self) -> Option<Commonest> {
        let key = self.commonest.as_ref()?;
        Some(Commonest { text: key.0.clone(), count: self.counts[key], total: self.total })
    }

    /// An input whose answer is not the commonest, if there is one. Promising ones are likelier.
    pub fn pick_rare(&self, rng: &mut Rng) -> Option<&KeptInput> {
        let is_rare = |key: &Key| self.kept.len() == 1 || Some(key) != self.commonest.as_ref();
        let rare: Vec<_> = self.kept.iter().filter(|(key, _)| is_rare(key)).collect();
        let (_, inputs) = rng.choice(rare)?;
        [rng.choice(inputs)?, rng.choice(inputs)?].into_iter().max_by_key(|input| promise(input))
    }
}

/// How much an input is worth varying. The easiest way to a rare answer is an input in which all is
/// the same, and that seldom shows a bug. Once there is some variety, shorter is better.
fn promise(input: &KeptInput) -> (usize, Reverse<usize>) {
    const ENOUGH_VARIETY: usize = 14;
    let different_pairs = input.text.windows(2).take(200).collect::<HashSet<_>>().len();
    (different_pairs.min(ENOUGH_VARIETY), Reverse(input.text.len()))
}

fn key_of(answer: &[u8]) -> Key {
    let answer = answer.trim_ascii();
    (answer[..answer.len().min(BYTES_COMPARED)].into(), answer.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_test_has_an_answer_and_only_the_rare_ones_are_varied() {
        let rng = &mut Rng::with_seed(1);
        let mut answers = Answers::default();
        for (input, output, tests) in
            [("a", "No\n", 1), ("b", "No\nNo\n", 2), ("c", "No\r\nYes\r\n", 2)]
        {
            let input = KeptInput { text: input.into(), level: Level::default(), recipe: None };
            answers.add(input, output.as_bytes(), tests, rng);
        }
        let Commonest { text, count, total } = answers.commonest().unwrap();
        assert_eq!((&text[..], count, total), (&b"No"[..], 4, 5));
        assert!((0..20).all(|_| answers.pick_rare(rng).unwrap().text == b"c"));
    }
}
