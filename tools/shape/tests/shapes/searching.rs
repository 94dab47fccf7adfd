//! Tests of what a stress test asks of a shape: edge cases, neighbours, all inputs, and their reach.

use crate::{examples, guarantees};
use fastrand::Rng;
use shape::{Extent, Extremes, Generator, Reach, Recipe, Scale, Shape};
use std::collections::BTreeSet;

const SMALL: Scale = Scale { size: 2, reach: i128::MAX, extent: Extent::Single };

fn all_inputs(text: &str) -> Option<Vec<String>> {
    let shape: Shape = text.parse().unwrap();
    Generator::new(&shape).unwrap().all_inputs()
}

#[test]
fn a_shape_with_few_inputs_lists_them_all() {
    let inputs = all_inputs("a in 1..=3, b in a..=3\nwhere a + b != 4").unwrap();
    assert_eq!(inputs, ["1 1\n", "1 2\n", "2 3\n", "3 3\n"]);

    for (text, count) in [
        ("n in 1..=4\np[n] in 1..=n distinct", 1 + 2 + 6 + 24),
        ("s[1..=3] of \"ab\"", 2 + 4 + 8),
        ("s[6] of \"()\" balanced", 5),
        ("repeat 2:\n either: 1, x in 1..=2\n or: 2", 3 * 3),
        ("p in 2..=100 prime", 25),
        ("s like \"A[0-9]{2}\"", 100),
    ] {
        assert_eq!(all_inputs(text).map(|inputs| inputs.len()), Some(count), "{text}");
    }
}

#[test]
fn a_shape_whose_inputs_cannot_all_be_listed_lists_none() {
    for text in ["n in 1..=1e9", "a[20] in 0..=1", "tree 3", "tests t in 1..=2\nx in 0..=1"] {
        assert_eq!(all_inputs(text), None, "{text}");
    }
}

#[test]
fn neighbours_are_legal_and_differ() {
    let guarantees = guarantees::EXAMPLES.iter().map(|example| example.0);
    for (text, seed) in examples::ALL.into_iter().chain(guarantees).zip(0..) {
        let shape: Shape = text.parse().unwrap();
        let generator = Generator::new(&shape).unwrap();
        let rng = &mut Rng::with_seed(seed);
        let mut input = generator.random(seed, Scale { size: 6, ..SMALL }).unwrap().text;
        let mut seen = BTreeSet::new();
        for _ in 0..200 {
            input = generator.mutate(input.as_bytes(), rng).unwrap_or(input);
            assert!(shape.check(input.as_bytes()).is_ok(), "{text}\n{input}");
            seen.insert(input.clone());
        }
        let has_one_input = generator.all_inputs().is_some_and(|inputs| inputs.len() == 1);
        assert!(seen.len() > 1 || has_one_input, "{text}\n{input}");
    }
}

#[test]
fn edge_cases_have_the_bounds_the_limits_of_types_and_the_constants() {
    let shape: Shape = "x in -3e9..=3e9\na[2] in 5..=900".parse().unwrap();
    let generator = Generator::new(&shape).unwrap();
    let cookbook = generator.cookbook().with_constants(vec![777]);
    let make = |recipe: &Recipe| generator.make_within(recipe, SMALL).unwrap().text;

    let corners: Vec<_> = cookbook.corners().iter().map(make).collect();
    for x in ["3000000000", "-3000000000"] {
        let has = |list: &str| corners.contains(&format!("{x}\n{list}\n"));
        assert!(has("900 900") && has("5 5") && (has("5 6") || has("6 5")), "{corners:?}");
    }
    let boundaries: Vec<_> = cookbook.boundaries().iter().map(|(recipe, _)| make(recipe)).collect();
    for line in ["2147483647", "2147483648", "-2147483649", "-777", "776 776", "778 778"] {
        assert!(boundaries.iter().any(|input| input.lines().any(|it| it == line)), "{line}");
    }
}

#[test]
fn each_field_says_how_far_it_has_got() {
    let text = "n in 1..=9, k in -5..=5\na[n] in 0..=3\neither: s[1..=4] of \"a\"\nor: y in 1..=2";
    let shape: Shape = text.parse().unwrap();
    let mut extremes = Extremes::default();
    for input in ["1 5\n0\naaaa", "2 -1\n3 1\na"] {
        extremes.merge(&shape.extremes_of(input.as_bytes()).unwrap());
    }
    let expected = [
        ("n", Reach::UpTo { value: "2".into(), bound: Some("9".into()) }),
        ("k", Reach::DownTo { value: "-1".into(), bound: "-5".into() }),
        ("a", Reach::Bounds),
        ("len(s)", Reach::Bounds),
        ("y", Reach::Never),
    ];
    assert_eq!(shape.reaches(&extremes), expected.map(|(name, reach)| (name.to_owned(), reach)));
}

#[test]
fn shrinking_ends_when_the_input_gets_no_shorter() {
    let shape: Shape = "a[3] in 1e8..=1e9\nx in 1..=1e18".parse().unwrap();
    let is_exact_total = |input: &str| {
        let numbers: Vec<i64> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
        numbers[..3].iter().sum::<i64>() == numbers[3]
    };
    let mut runs = 0;
    let start = "900000007 800000001 700000003\n2400000011\n";
    let shrunk = Generator::new(&shape).unwrap().shrink(start, |input| {
        runs += 1;
        assert!(runs < 3000);
        Some(is_exact_total(input))
    });
    assert!(is_exact_total(&shrunk) && shrunk.len() < start.len(), "{shrunk}");
}
