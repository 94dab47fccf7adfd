//! Guesses what a field may hold from what it holds in the samples.

use std::collections::BTreeSet;

/// A field's word in one place, and the variables of the test that it is in.
pub type Cell<'a> = (&'a str, &'a [&'a str]);

/// A variable that counts something: its number and its name.
pub type Size<'a> = (usize, &'a str);

pub struct Column<'a>(pub Vec<Cell<'a>>);

impl Column<'_> {
    /// `None` unless all are plain integers. `0110` and `1010` are taken for words.
    pub fn integers(&self) -> Option<Vec<i128>> {
        let plain = |word: &str| {
            word.parse::<i128>().ok().filter(|it| it.to_string() == word && word.len() < 20)
        };
        let is_bits = |word: &str| word.chars().all(|c| "01".contains(c));
        let is_binary = self.words().all(is_bits)
            && self.words().any(|word| word.trim_end_matches('0').len() > 2);
        self.words().map(plain).collect::<Option<_>>().filter(|_| !is_binary)
    }

    /// The size within which all lie, and the number of its first place.
    pub fn places_in<'a>(&self, sizes: &[Size<'a>]) -> Option<(Size<'a>, i128)> {
        let numbers = self.integers().filter(|numbers| numbers.len() > 2)?;
        let first = i128::from(!numbers.contains(&0));
        let holds = |&&(variable, _): &&Size| {
            let is_within = |(number, cell): (&i128, &Cell)| {
                cell.1[variable]
                    .parse()
                    .is_ok_and(|size: i128| (first..size + first).contains(number))
            };
            numbers.iter().zip(&self.0).all(is_within)
        };
        sizes.iter().find(holds).map(|&size| (size, first))
    }

    /// `None` if they are words.
    pub fn range(&self, usual_limit: i128) -> Option<String> {
        let places = self.words().filter_map(|word| Some(word.split_once('.')?.1.len())).max();
        let numbers = match places {
            None => self.integers()?,
            Some(places) => {
                let is_plain = |word: &str| {
                    places <= 18
                        && word
                            .trim_start_matches('-')
                            .chars()
                            .all(|c| c.is_ascii_digit() || c == '.')
                };
                let number = |word: &str| {
                    word.parse::<f64>().ok().filter(|it| is_plain(word) && it.abs() < 1e17)
                };
                self.words()
                    .map(|word| number(word).map(|it| (it.abs().ceil() * it.signum()) as i128))
                    .collect::<Option<_>>()?
            }
        };
        let (least, largest) = (*numbers.iter().min()?, numbers.iter().map(|it| it.abs()).max()?);
        let high = [usual_limit, 10_i128.pow(9), 10_i128.pow(18), 10_i128.pow(19)]
            .into_iter()
            .find(|&it| it >= largest)?;
        let low = if least < 0 { -high } else { least.min(places.is_none().into()) };
        Some(match places {
            None => format!("{}..={}", short(low), short(high)),
            Some(places) => format!("{low}.{0}..={high}.{0}", "0".repeat(places)),
        })
    }

    /// The variable that each word's length is.
    pub fn length(&self, variables: usize) -> Option<usize> {
        let is_long = self.words().any(|word| word.chars().count() > 1);
        let is_length = |&at: &usize| {
            self.0.iter().all(|(word, own)| own[at].parse() == Ok(word.chars().count()))
        };
        // In a square grid, the later of two equal sizes is its width.
        (0..variables).rfind(is_length).filter(|_| is_long)
    }

    pub fn longest(&self) -> usize {
        self.words().map(|word| word.chars().count()).max().unwrap_or(0)
    }

    /// In quotes. A few letters are taken to be all there are; many stand for their alphabet.
    pub fn letters(&self) -> String {
        let mut seen: BTreeSet<char> = self.words().flat_map(str::chars).collect();
        let (mut text, is_many) = (String::new(), seen.len() > 5);
        for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
            let own = seen.range(first..=last).count();
            if own > if first == 'a' { 2 } else { 4 } || own > 0 && is_many {
                seen.retain(|letter| !(first..=last).contains(letter));
                text.extend([first, '-', last]);
            }
        }
        for letter in seen {
            text.extend("\"\\-".contains(letter).then_some('\\').into_iter().chain([letter]));
        }
        format!("\"{text}\"")
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|cell| cell.0)
    }
}

/// `2e5` for 200,000.
fn short(number: i128) -> String {
    let text = number.to_string();
    let digits = text.trim_end_matches('0');
    if text.len() - digits.len() > 3 {
        format!("{digits}e{}", text.len() - digits.len())
    } else {
        text
    }
}
