//! Guesses the range or the alphabet of a field from the tokens that it has in the samples.

use super::count::{Context, Count, Variable};
use super::reading::SampleLine;
use crate::number::MAX_DECIMALS;
use std::collections::BTreeSet;

/// Every token that one field or one list has in the samples.
pub struct Column<'a> {
    cells: Vec<Cell<'a>>,
}

struct Cell<'a> {
    token: &'a str,
    context: &'a Context<'a>,
}

impl<'a> Column<'a> {
    /// Takes the token at `index` from each line that has one.
    pub fn field(lines: impl IntoIterator<Item = &'a SampleLine<'a>>, index: usize) -> Self {
        Self::from_tokens(lines, |tokens| tokens.get(index..=index).unwrap_or_default())
    }

    /// Takes the tokens that `select` returns for each line.
    pub fn from_tokens(
        lines: impl IntoIterator<Item = &'a SampleLine<'a>>,
        select: impl Fn(&'a [&'a str]) -> &'a [&'a str],
    ) -> Self {
        let mut cells = Vec::new();
        for line in lines {
            for token in select(line.tokens) {
                cells.push(Cell { token, context: &line.context });
            }
        }
        Self { cells }
    }

    pub fn token_count(&self) -> usize {
        self.cells.len()
    }

    /// The number of characters in the longest token.
    pub fn max_length(&self) -> usize {
        self.tokens().map(|token| token.chars().count()).max().unwrap_or(0)
    }

    /// Checks whether the tokens look like indices into something of size `n`, where `n` is the
    /// given variable. Returns 0 if they are all in `0..n`, and 1 if they are all in `1..=n`.
    pub fn index_base(&self, size_variable: Variable) -> Option<i128> {
        let numbers = self.integers()?;
        // One or two numbers could be in range by chance.
        if numbers.len() <= 2 {
            return None;
        }
        let base = i128::from(!numbers.contains(&0));
        for (number, cell) in numbers.iter().zip(&self.cells) {
            let size = i128::from(cell.context.number(size_variable)?);
            if !(base..size + base).contains(number) {
                return None;
            }
        }
        Some(base)
    }

    /// Returns a range such as `1..=2e5`, or `None` if the tokens are not numbers. The upper bound
    /// is `usual_limit`, or a larger common limit if the samples need that.
    pub fn guess_range(&self, usual_limit: i128) -> Option<String> {
        let decimals = self.tokens().filter_map(decimals_of).max();
        let numbers = match decimals {
            None => self.integers()?,
            Some(decimals) if decimals > MAX_DECIMALS as usize => return None,
            Some(_) => self.tokens().map(round_away_from_zero).collect::<Option<_>>()?,
        };
        let min = *numbers.iter().min()?;
        let max_magnitude = numbers.iter().map(|number| number.abs()).max()?;
        let limits = [usual_limit, 10_i128.pow(9), 10_i128.pow(18), 10_i128.pow(19)];
        let high = limits.into_iter().find(|&limit| limit >= max_magnitude)?;
        let usual_low = i128::from(decimals.is_none());
        let low = if min < 0 { -high } else { min.min(usual_low) };
        Some(match decimals {
            None => format!("{}..={}", abbreviate(low), abbreviate(high)),
            Some(decimals) => {
                let zeros = "0".repeat(decimals);
                format!("{low}.{zeros}..={high}.{zeros}")
            }
        })
    }

    /// Returns a range from 0 or 1, or `None` if the tokens are not natural numbers. The upper bound
    /// is `usual_limit`, or the next power of ten if the samples need more.
    pub fn size_range(&self, usual_limit: i128) -> Option<String> {
        let sizes: Vec<u32> =
            self.tokens().map(|token| token.parse().ok()).collect::<Option<_>>()?;
        let low = *sizes.iter().min()?.min(&1);
        let largest = *sizes.iter().max()?;
        let high = if i128::from(largest) <= usual_limit {
            usual_limit
        } else {
            10_i128.pow((largest - 1).ilog10() + 1)
        };
        Some(format!("{low}..={}", abbreviate(high)))
    }

    /// Finds the variable, or the side of a triangle, that equals the length of every token.
    pub fn length_formula(&self, is_usable: impl Fn(Count) -> bool) -> Option<Count> {
        if self.max_length() <= 1 {
            return None;
        }
        let is_length = |count: &Count| {
            let matches =
                |cell: &Cell| count.evaluate(cell.context) == Some(cell.token.chars().count());
            self.cells.iter().all(matches)
        };
        let mut candidates = Count::candidates(self.cells[0].context);
        candidates.retain(|count| is_usable(*count) && is_length(count));
        // The search goes backwards. In a square grid both sizes match, and the width comes last.
        let variable = candidates.iter().rfind(|count| count.plain_variable().is_some());
        // Any other formula must hold for several lengths, or it may hold by chance.
        let lengths: BTreeSet<_> = self.tokens().map(str::len).collect();
        let has_words = self.integers().is_none();
        variable.or(candidates.first().filter(|_| has_words && lengths.len() > 2)).copied()
    }

    /// Whether there are so many words of one length that no other length is likely.
    pub fn has_fixed_length(&self) -> bool {
        let length = self.max_length();
        self.token_count() > 3 && self.tokens().all(|token| token.chars().count() == length)
    }

    pub fn has_mixed_kinds(&self) -> bool {
        self.tokens().any(is_number) && !self.tokens().all(is_number)
    }

    /// Whether there are so many zeros and ones that no other value is likely.
    pub fn looks_like_flags(&self) -> bool {
        self.token_count() > 7 && self.tokens().all(|token| token == "0" || token == "1")
    }

    pub fn distinct_tokens(&self) -> BTreeSet<&str> {
        self.tokens().collect()
    }

    /// Returns an alphabet in quotes, such as `"a-z"`. If the samples use only a few characters,
    /// those are the alphabet. If they use many, the whole range of letters or digits is assumed.
    pub fn guess_alphabet(&self) -> String {
        let mut unlisted: BTreeSet<char> = self.tokens().flat_map(str::chars).collect();
        let is_varied = unlisted.len() > 5;
        let mut alphabet = String::new();
        // Small sets of capitals or digits, such as "LRUD" or "01", are common, so these two
        // classes need more evidence than lowercase letters do.
        for (class, enough_seen) in [('a'..='z', 3), ('A'..='Z', 5), ('0'..='9', 5)] {
            let seen = unlisted.range(class.clone()).count();
            if seen >= enough_seen || (seen > 0 && is_varied) {
                unlisted.retain(|letter| !class.contains(letter));
                alphabet.extend([*class.start(), '-', *class.end()]);
            }
        }
        for letter in unlisted {
            if matches!(letter, '"' | '\\' | '-') {
                alphabet.push('\\');
            }
            alphabet.push(letter);
        }
        format!("\"{alphabet}\"")
    }

    /// Returns `None` unless all tokens are plain integers.
    fn integers(&self) -> Option<Vec<i128>> {
        if self.looks_like_binary_strings() {
            return None;
        }
        self.tokens().map(parse_plain_integer).collect()
    }

    /// `1010` is taken to be a binary string, but a round number such as `1000` is not.
    fn looks_like_binary_strings(&self) -> bool {
        self.tokens().all(|token| token.chars().all(|c| c == '0' || c == '1'))
            && self.tokens().any(|token| token.trim_end_matches('0').len() > 2)
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.token)
    }
}

/// Whether the token consists of digits, with perhaps a sign and a point.
pub fn is_number(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Rejects `007`, `+7` and very long numbers, because those are more likely to be words.
fn parse_plain_integer(token: &str) -> Option<i128> {
    let number: i128 = token.parse().ok()?;
    (token.len() < 20 && number.to_string() == token).then_some(number)
}

/// The number of characters after the point, if the token has a point.
fn decimals_of(token: &str) -> Option<usize> {
    let (_, fraction) = token.split_once('.')?;
    Some(fraction.len())
}

/// Returns `None` unless the token is a plain decimal number. `1e5` and `inf` are not.
fn round_away_from_zero(token: &str) -> Option<i128> {
    let is_plain = token.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == '.');
    let number: f64 = token.parse().ok()?;
    if !is_plain || number.abs() >= 1e17 {
        return None;
    }
    Some((number.abs().ceil() * number.signum()) as i128)
}

/// Writes a number with more than three trailing zeros in the short form: 200000 becomes `2e5`.
fn abbreviate(number: i128) -> String {
    let text = number.to_string();
    let digits = text.trim_end_matches('0');
    let zeros = text.len() - digits.len();
    if zeros > 3 { format!("{digits}e{zeros}") } else { text }
}
