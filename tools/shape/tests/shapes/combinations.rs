//! Compares the crate with checks in plain Rust, on random combinations of the language's constructs.

use crate::fragments::FRAGMENTS;
use crate::generating::random_scale;
use crate::plain_reader::PlainReader;
use crate::worst_cases::worst_cases;
use fastrand::Rng;
use shape::{Generator, Shape};

const MAX_TESTS: i64 = 4;
const MAX_N: i64 = 8;
const MAX_SUM_OF_N: i64 = 12;

/// Some lines of a shape.
enum Part {
    Fragment(usize),
    Twice(Vec<Part>),
    /// Each branch starts with a line of its own, `left` or `right`.
    Either([Vec<Part>; 2]),
}

impl Part {
    fn random_block(rng: &mut Rng, depth: u32) -> Vec<Self> {
        let random_part = |rng: &mut Rng| match rng.u8(..5) {
            0 if depth > 0 => Self::Twice(Self::random_block(rng, depth - 1)),
            1 if depth > 0 => Self::Either([(); 2].map(|()| Self::random_block(rng, depth - 1))),
            _ => Self::Fragment(rng.usize(..FRAGMENTS.len())),
        };
        (0..rng.u8(1..=3)).map(|_| random_part(rng)).collect()
    }

    fn write(&self, indent: &str, lines: &mut Vec<String>) {
        let mut write_block = |heading: &str, parts: &[Self]| {
            lines.push(format!("{indent}{heading}"));
            for part in parts {
                part.write(&format!("{indent} "), lines);
            }
        };
        match self {
            Self::Fragment(index) => {
                let text = FRAGMENTS[*index].0.replace('#', &lines.len().to_string());
                lines.extend(text.lines().map(|line| format!("{indent}{line}")));
            }
            Self::Twice(parts) => write_block("repeat 2:", parts),
            Self::Either([left, right]) => {
                write_block("either: \"left\"", left);
                write_block("or: \"right\"", right);
            }
        }
    }

    fn read_block(parts: &[Self], input: &mut PlainReader, n: i64) -> Option<()> {
        parts.iter().try_for_each(|part| match part {
            Self::Fragment(index) => FRAGMENTS[*index].1(input, n)?.then_some(()),
            Self::Twice(parts) => (0..2).try_for_each(|_| Self::read_block(parts, input, n)),
            Self::Either([left, right]) => match input.words()? {
                ["left"] => Self::read_block(left, input, n),
                ["right"] => Self::read_block(right, input, n),
                _ => None,
            },
        })
    }
}

struct Combination {
    has_tests: bool,
    parts: Vec<Part>,
}

impl Combination {
    fn text(&self) -> String {
        let mut lines = Vec::new();
        if self.has_tests {
            lines.push(format!("tests t in 1..={MAX_TESTS}"));
        }
        lines.push(format!("n in 2..={MAX_N}"));
        // This line makes `n` a size, whether or not the parts use it as one.
        lines.push("bar[n] of \"=\"".into());
        for part in &self.parts {
            part.write("", &mut lines);
        }
        lines.push(format!("sum n <= {MAX_SUM_OF_N}"));
        lines.join("\n")
    }

    fn read(&self, input: &str) -> Option<()> {
        let mut input = PlainReader::new(input);
        let test_count = if self.has_tests { input.list(1, 1..=MAX_TESTS)?[0] } else { 1 };
        let mut sum = 0;
        for _ in 0..test_count {
            let n = input.list(1, 2..=MAX_N)?[0];
            input.word(n, "=")?;
            sum += n;
            Part::read_block(&self.parts, &mut input, n)?;
        }
        (sum <= MAX_SUM_OF_N && input.line().is_none()).then_some(())
    }

    /// Returns how many of the mutated inputs were legal, and how many were not.
    fn compare_with_crate(&self, rng: &mut Rng, input_count: usize) -> [usize; 2] {
        let text = self.text();
        let shape: Shape = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
        let is_legal = |input: &str| {
            let verdict = shape.check(input.as_bytes());
            assert_eq!(verdict.is_ok(), self.read(input).is_some(), "{text}\n{input}\n{verdict:?}");
            verdict.is_ok()
        };
        let assert_legal = |input: &str| assert!(is_legal(input), "{text}\n{input}");

        let worst = worst_cases(&shape).unwrap_or_else(|error| panic!("{text}\n{error}"));
        for input in worst.values() {
            assert_legal(input);
        }
        let largest = if self.has_tests { format!("1\n{MAX_N}\n") } else { format!("{MAX_N}\n") };
        assert!(worst.values().any(|input| input.starts_with(&largest)), "{text}\nis never large");

        let generator = Generator::new(&shape).unwrap();
        let mut verdicts = [0; 2];
        for index in 0..input_count {
            let made = generator.random(rng.u64(..), random_scale(rng));
            let input = made.unwrap_or_else(|error| panic!("{text}\n{error}")).text;
            assert_legal(&input);
            for _ in 0..10 {
                verdicts[usize::from(!is_legal(&mutate(&input, rng)))] += 1;
            }
            if index % 10 == 0 {
                let mut tries = 0..60;
                assert_legal(&generator.shrink(&input, |candidate| {
                    assert_legal(candidate);
                    tries.next().map(|_| rng.u8(..4) == 0)
                }));
            }
        }
        verdicts
    }
}

/// Makes one small change, which may or may not leave the input legal.
fn mutate(input: &str, rng: &mut Rng) -> String {
    let words_of = |line: &str| line.split_whitespace().map(String::from).collect::<Vec<_>>();
    let mut lines: Vec<_> = input.lines().map(words_of).filter(|line| !line.is_empty()).collect();
    let line = rng.usize(..lines.len());
    let position = rng.usize(..lines[line].len());
    let word = lines[line][position].clone();
    let other_line = rng.choice(&lines).unwrap().clone();
    let other_word = rng.choice(&other_line).unwrap().clone();
    match (rng.u8(..10), word.parse::<i64>()) {
        (0, _) => lines[line].clear(),
        (1, _) => lines.insert(line, other_line),
        (2, _) => lines[line] = other_line,
        (3, _) => lines[line][position].clear(),
        (4, _) => lines[line].push(other_word),
        (5, _) => lines[line][position] = other_word,
        (6, _) => rng.shuffle(&mut lines[line]),
        (_, Ok(number)) => lines[line][position] = (number + rng.i64(-2..=2)).to_string(),
        (_, Err(_)) => {
            let letter = rng.choice(other_word.chars().chain(word.chars()).collect::<Vec<_>>());
            let at = rng.usize(..word.len());
            lines[line][position].replace_range(at..=at, &letter.unwrap().to_string());
        }
    }
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

#[test]
fn each_construct_agrees_with_a_plain_check() {
    for (index, (text, _)) in FRAGMENTS.iter().enumerate() {
        let alone = Combination { has_tests: false, parts: vec![Part::Fragment(index)] };
        let verdicts = alone.compare_with_crate(&mut Rng::with_seed(index as u64), 60);
        assert!(verdicts.iter().all(|&count| count >= 10), "{text}\n{verdicts:?}");
    }
}

#[test]
fn combinations_of_constructs_agree_with_a_plain_check() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let combination =
            Combination { has_tests: rng.bool(), parts: Part::random_block(&mut rng, 2) };
        combination.compare_with_crate(&mut rng, 10);
    }
}
