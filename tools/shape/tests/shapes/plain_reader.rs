//! Reads an input line by line, for checks that must not rely on the crate under test.

use std::ops::RangeInclusive;
use std::str::Lines;

/// Each method returns `None` if the next lines are not what it asks for.
pub struct PlainReader<'a> {
    lines: Lines<'a>,
}

impl<'a> PlainReader<'a> {
    pub fn new(input: &'a str) -> Self {
        Self { lines: input.lines() }
    }

    /// The words of the next line that is not blank.
    pub fn line(&mut self) -> Option<Vec<&'a str>> {
        let line = self.lines.find(|line| !line.trim().is_empty())?;
        Some(line.split_whitespace().collect())
    }

    pub fn words<const COUNT: usize>(&mut self) -> Option<[&'a str; COUNT]> {
        self.line()?.try_into().ok()
    }

    pub fn numbers(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let number = |word: &str| word.parse().ok().filter(|number| range.contains(number));
        self.line()?.into_iter().map(number).collect()
    }

    pub fn list(&mut self, length: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.numbers(range).filter(|numbers| numbers.len() as i64 == length)
    }

    pub fn rows(
        &mut self,
        height: i64,
        width: i64,
        range: RangeInclusive<i64>,
    ) -> Option<Vec<Vec<i64>>> {
        (0..height).map(|_| self.list(width, range.clone())).collect()
    }

    pub fn word(&mut self, length: i64, alphabet: &str) -> Option<&'a str> {
        let [word] = self.words()?;
        let has_known_letters = word.chars().all(|letter| alphabet.contains(letter));
        (word.len() as i64 == length && has_known_letters).then_some(word)
    }

    pub fn grid(&mut self, height: i64, width: i64, alphabet: &str) -> Option<Vec<&'a str>> {
        (0..height).map(|_| self.word(width, alphabet)).collect()
    }
}

pub fn all_differ<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
}

pub fn letter_count(word: &str, letter: char) -> i64 {
    word.matches(letter).count() as i64
}

pub fn is_prime(number: i64) -> bool {
    number >= 2 && (2..number).all(|divisor| number % divisor != 0)
}

pub fn is_balanced(word: &str) -> bool {
    let shorter = word.replace("()", "").replace("[]", "");
    word.is_empty() || shorter.len() < word.len() && is_balanced(&shorter)
}
