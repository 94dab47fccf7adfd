//! Reads the printed pictures back, and compares them with the solution.

#[allow(dead_code)] // Its `main` is not called.
#[path = "../../src/main.rs"]
mod solution;

use crate::Drawing;
use sketch::Format;
use sketch::inspect::{drawable_cases, labels, numbers, render};
use std::collections::BTreeMap;
use testkit::prelude::*;

fn check(input: &str) {
    let answer = fastio::run_in_memory(input.as_bytes(), solution::solve).unwrap();
    let answer = String::from_utf8(answer).unwrap();
    let expected: Vec<_> = answer.lines().collect();
    let text = render::<Drawing>(input, Format::Plain).unwrap();
    let parts: Vec<_> = text.split("\n\n").collect();

    let (mut drawn, mut cells_named) = (Vec::new(), BTreeMap::new());
    for (line, given) in parts[1].lines().skip(2).zip(input.split_whitespace().skip(2)) {
        let line: Vec<_> = line.chars().skip(3).collect();
        let (regions, digits) = line.split_at(3 * given.len());
        drawn.push(digits.iter().filter(|c| c.is_ascii_digit()).collect::<String>());
        for (cell, digit) in regions.chunks(3).zip(given.chars()) {
            let name: String = cell.iter().filter(|c| c.is_ascii_uppercase()).collect();
            assert_eq!(name.is_empty(), digit == '1');
            *cells_named.entry(name).or_insert(0) += 1;
        }
    }
    assert_eq!(drawn, expected);

    let walls = cells_named.remove("");
    let key: Vec<_> = parts[2].split_whitespace().skip(1).collect();
    let sizes =
        key.chunks_exact(2).filter_map(|pair| Some((pair[0].into(), pair[1].parse().ok()?)));
    assert_eq!(sizes.collect::<BTreeMap<String, usize>>(), cells_named);

    match numbers(parts[3])[..] {
        [row, column, ref terms @ .., sum, sum_again, 10, digit] => {
            assert_eq!([terms.iter().sum(), sum_again], [sum; 2]);
            assert_eq!(digit, sum % 10);
            assert_eq!(digit.to_string(), expected[row - 1][column - 1..column]);
        }
        _ => assert_eq!(walls, None),
    }

    let labels = labels(&render::<Drawing>(input, Format::Svg).unwrap());
    let large = labels.into_iter().filter(|label| label.size > 17.0);
    let digits: String =
        large.map(|label| label.text).filter(|text| text.parse::<u8>().is_ok()).collect();
    assert_eq!(digits, expected.concat());
}

fn inputs() -> impl Strategy<Value = String> {
    (1..=20_usize, 1..=20_usize, 0.0..1.0).prop_flat_map(|(rows, columns, walls)| {
        let cell =
            testkit::proptest::bool::weighted(walls).prop_map(|wall| if wall { '1' } else { '0' });
        vec(vec(cell, columns).prop_map(String::from_iter), rows)
            .prop_map(move |grid| format!("{rows} {columns}\n{}\n", grid.join("\n")))
    })
}

#[test]
fn stored_and_random_cases_are_drawn_truly() {
    let stored = drawable_cases::<Drawing>("../../../testdata");
    stored.into_iter().chain(testkit::examples(inputs(), 128)).for_each(|case| check(&case));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (input, reason) in [
        ("21 1", "at most 20 rows"),
        ("1 21", "at most 20 columns"),
        ("1 2 02", "found '2'"),
        ("1 2 0", "found a row of 1"),
        ("2 1 0", "found the end of the input"),
    ] {
        assert!(render::<Drawing>(input, Format::Plain).unwrap_err().contains(reason), "{input}");
    }
}
