//! Tests that a shape accepts every input that is generated or shrunk from it.

use crate::examples;
use crate::worst_cases::worst_cases;
use fastrand::Rng;
use shape::{Extent, Generator, Scale, Shape};
use std::collections::BTreeSet;

/// The lines of random shapes. Each `N` becomes `n` or `m`. Each `#` becomes a number that is
/// different on every line, so that names are unique.
const LINE_TEMPLATES: [&str; 14] = [
    "a#[N] in -3..=N",
    "p#[N] in 1..=N distinct",
    "q#[N - 1] in 0..index sorted",
    "s#[N] of \"ab\"",
    "s#[1..=N] of \"a\", x# in N..=2 * N",
    "tree N, w# in 0.0..=2.5",
    "graph N N simple",
    "graph N N connected",
    "graph N N directed acyclic from 0",
    "where N < N + N",
    "where N % 3 != 1",
    "sum N * N <= 200",
    "repeat N: l# in 1..=N, r# in l# + 1..=N",
    "repeat N:\n either: 1\n or: 2, b#[N] in 1..=index",
];

pub fn random_scale(rng: &mut Rng) -> Scale {
    let extent = [Extent::Batch, Extent::Single, Extent::Full][rng.usize(..3)];
    Scale { size: 1 << rng.u32(..6), reach: 1 << rng.u32(1..100), extent }
}

/// The shape always parses, but it may have no valid input.
fn random_shape(rng: &mut Rng) -> String {
    let mut text = String::new();
    if rng.bool() {
        text += "tests t in 1..=9\n";
    }
    text += "n in 0..=12, m in 1..=n + 4";
    for number in 0..rng.usize(1..5) {
        let template = LINE_TEMPLATES[rng.usize(..LINE_TEMPLATES.len())];
        text.push('\n');
        for c in template.replace('#', &number.to_string()).chars() {
            text.push(if c == 'N' { ['n', 'm'][rng.usize(..2)] } else { c });
        }
    }
    text
}

/// Checks the worst cases, up to `attempts` random inputs, and every input that is tried while some
/// of those are shrunk. Returns the number of random inputs that could be generated.
pub fn assert_inputs_are_accepted(text: &str, rng: &mut Rng, attempts: usize) -> usize {
    let shape: Shape = text.parse().unwrap();
    let Ok(generator) = Generator::new(&shape) else { return 0 };
    let assert_accepted = |input: &str| {
        if let Err(misfit) = shape.check(input.as_bytes()) {
            panic!("{text}\n{input}\n{misfit}");
        }
    };
    for input in worst_cases(&shape).unwrap_or_default().values() {
        assert_accepted(input);
    }

    let mut inputs = Vec::new();
    for _ in 0..attempts {
        if let Ok(made) = generator.random(rng.u64(..), random_scale(rng)) {
            assert_accepted(&made.text);
            inputs.push(made.text);
        }
    }

    for input in inputs.iter().filter(|input| input.len() < 400).take(attempts / 10) {
        let mut last_failing = input.clone();
        let shrunk = generator.shrink(input, |candidate| {
            assert_accepted(candidate);
            assert!(generator.is_smaller(candidate, &last_failing));
            let fails = rng.u8(..4) == 0;
            if fails {
                last_failing = candidate.into();
            }
            Some(fails)
        });
        assert_eq!(shrunk, last_failing);
    }
    inputs.len()
}

/// Generates many tiny inputs, and counts the different ones. The order of lines is ignored, and
/// lines are compared by `line_key`.
fn count_distinct_inputs(text: &str, line_key: fn(&str) -> String) -> usize {
    let shape: Shape = text.parse().unwrap();
    let generator = Generator::new(&shape).unwrap();
    let scale = Scale { size: 3, reach: 2, extent: Extent::Single };
    let mut inputs = BTreeSet::new();
    for seed in 0..5000 {
        let input = generator.random(seed, scale).unwrap().text;
        inputs.insert(input.lines().map(line_key).collect::<BTreeSet<_>>());
    }
    inputs.len()
}

#[test]
fn typical_shapes_accept_their_own_inputs() {
    for (text, seed) in examples::ALL.into_iter().zip(0..) {
        assert!(worst_cases(&text.parse().unwrap()).is_ok(), "{text}");
        assert_eq!(assert_inputs_are_accepted(text, &mut Rng::with_seed(seed), 100), 100, "{text}");
    }
}

#[test]
fn random_shapes_accept_their_own_inputs() {
    let mut rng = Rng::with_seed(1);
    let mut generated = 0;
    for _ in 0..150 {
        let text = random_shape(&mut rng);
        generated += assert_inputs_are_accepted(&text, &mut rng, 20);
    }
    assert!(generated > 2500, "only {generated} inputs");
}

#[test]
fn every_tiny_tree_is_generated() {
    let undirected_edge = |line: &str| {
        let endpoints: BTreeSet<_> = line.split(' ').collect();
        endpoints.into_iter().collect()
    };
    // By Cayley's formula, there are 4^2 labelled trees on 4 vertices.
    assert_eq!(count_distinct_inputs("tree 4", undirected_edge), 16);
}

#[test]
fn every_tiny_input_that_meets_a_guarantee_is_generated() {
    for (text, count) in [
        ("p[4] in 1..=4 distinct\nwhere all i in 1..=4: p[i] != i", 9),
        ("s[3] of \"abc\"\nwhere all i in 1..3: s[i] != s[i + 1]", 3 * 2 * 2),
        ("s[6] of \"()\" balanced", 5),
        ("s[4] of \"01\"\nwhere count(s, \"0\") == count(s, \"1\")", 6),
        ("a[3] in 0..=2\nwhere total(a) == 3", 7),
        ("s like \"[ab]{1,2}c?\"", (2 + 4) * 2),
        ("repeat 3: s[2] of \"ab\"\ndistinct s", 4),
        ("repeat 3: x in 1..=2, y in 1..=2\ndistinct (x, y)", 4),
    ] {
        assert_eq!(count_distinct_inputs(text, str::to_owned), count, "{text}");
    }
}

#[test]
fn every_tiny_list_is_generated() {
    assert_eq!(count_distinct_inputs("n in 1..=3\na[n] in -1..=1", str::to_owned), 3 + 9 + 27);
}
