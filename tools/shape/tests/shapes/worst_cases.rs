//! Tests that the worst cases are as large as a shape allows, and follow their patterns.

use crate::examples;
use shape::{Error, Generator, Shape, Size};
use std::collections::BTreeMap;

/// The text of each worst case, by name.
pub type Cases = BTreeMap<String, String>;

pub fn worst_cases(shape: &Shape) -> Result<Cases, Error> {
    let mut cases = Cases::new();
    let generator = Generator::new(shape)?;
    for (name, recipe) in generator.usual_recipes(&generator.cookbook_for_worst_cases()?)? {
        cases.extend(generator.make(&recipe, Size::Full)?.map(|made| (name, made.text)));
    }
    Ok(cases)
}

fn cases_of(text: &str) -> Cases {
    worst_cases(&text.parse().unwrap()).unwrap()
}

#[track_caller]
fn assert_starts_with(cases: &Cases, name: &str, start: &str) {
    let Some(input) = cases.get(name) else { panic!("no `{name}` in {:?}", cases.keys()) };
    assert!(input.starts_with(start), "`{name}` does not start with {start:?}:\n{input}");
}

#[test]
fn lists_follow_each_pattern() {
    let cases = cases_of("n in 1..=4\na[n] in -3..=6");
    assert_starts_with(&cases, "all lowest", "4\n-3 -3 -3 -3\n");
    assert_starts_with(&cases, "all highest", "4\n6 6 6 6\n");
    assert_starts_with(&cases, "ascending", "4\n-3 0 3 6\n");
    assert_starts_with(&cases, "descending", "4\n6 3 0 -3\n");
    assert_starts_with(&cases, "all equal", "4\n3 3 3 3\n");
}

#[test]
fn words_follow_each_pattern() {
    let cases = cases_of("s[1..=5] of \"a-z\"");
    assert_starts_with(&cases, "one letter", "aaaaa\n");
    assert_starts_with(&cases, "short period", "ababa\n");
}

#[test]
fn a_single_number_is_tried_at_half_its_range() {
    let cases = cases_of("n in 1..=9, k in 1..=n\na[n] in 1..=9");
    assert_starts_with(&cases, "halfway", "9 5\n");
}

#[test]
fn a_grid_is_tall_square_and_wide() {
    let cases = cases_of(examples::GRID_WITH_AREA_LIMIT);
    assert_starts_with(&cases, "random", "900 2\n");
    assert_starts_with(&cases, "n = 42", "42 47\n");
    assert_starts_with(&cases, "n = 2", "2 900\n");
}

#[test]
fn a_graph_is_dense_and_sparse() {
    let cases = cases_of(examples::CONNECTED_GRAPH);
    assert_starts_with(&cases, "random", "300 900\n");
    assert_starts_with(&cases, "dense", "44 900\n");
    assert_starts_with(&cases, "sparse", "300 299\n");
}

#[test]
fn a_tree_is_a_path_and_a_star() {
    let cases = cases_of(examples::TREE_WITH_QUERIES);
    let max_degree = |name: &str| {
        let edges = cases[name].lines().skip(3).take(499);
        let mut degrees = BTreeMap::new();
        for vertex in edges.flat_map(|edge| edge.split(' ')) {
            *degrees.entry(vertex).or_insert(0) += 1;
        }
        degrees.into_values().max()
    };
    assert_eq!(max_degree("path"), Some(2));
    assert_eq!(max_degree("star"), Some(499));
}

#[test]
fn queries_use_one_branch_and_the_widest_ranges() {
    let cases = cases_of(examples::TREE_WITH_QUERIES);
    let mut queries = cases["only line 7"].lines().skip(502);
    assert!(queries.all(|query| query.starts_with("2 ")));
    assert!(cases["widest ranges"].contains("\n2 1 500\n"));
}

#[test]
fn a_sum_goes_to_one_huge_test_or_to_many_small_ones() {
    let cases = cases_of(examples::TREE_WITH_QUERIES);
    assert_starts_with(&cases, "random", "1\n500 500\n");
    let two_fit = cases_of("tests t in 1..=9\nn in 1..=5\na[n] in 1..=9\nsum n <= 10");
    assert_starts_with(&two_fit, "random", "2\n5\n");
    assert_starts_with(&two_fit, "one huge test", "1\n5\n");
    assert_starts_with(&cases, "many small tests", "100\n5 5\n");
    assert_starts_with(&cases_of(examples::GRIDS_WITH_SUM), "many small tests", "50\n2 3\n");
}

#[test]
fn without_a_sum_there_are_as_many_tests_as_possible() {
    let cases = cases_of("tests t in 1..=7\nn in 1..=9");
    assert_starts_with(&cases, "all highest", "7\n9\n9\n");
}

#[test]
fn a_repeat_with_a_sum_is_treated_like_tests() {
    let lists = cases_of("t in 1..=9\nrepeat t:\n  n in 1..=20\n  a[n] in 1..=20\nsum of n <= 20");
    assert_starts_with(&lists, "ascending", "1\n20\n1 2 3 ");
    assert_starts_with(&lists, "many small parts", "9\n");

    let trees = cases_of("t in 1..=9\nrepeat t:\n  n in 2..=20\n  tree n\nsum n <= 20");
    assert_starts_with(&trees, "path", "1\n20\n");
    assert_starts_with(&trees, "star", "1\n20\n");
}

#[test]
fn a_name_can_be_a_size_in_one_branch_and_a_value_in_another() {
    let cases =
        cases_of("repeat 30:\n  either: 1, k in 1..=3, a[k] in 1..=9\n  or: 2, k in -9..=9");
    assert!(cases["all lowest"].contains("1 3 1 1 1\n"));
    assert!(cases["all lowest"].contains("2 -9\n"));
}

#[test]
fn an_impossible_or_oversized_shape_is_refused_at_the_right_place() {
    for (text, expected_start) in [
        ("n in 1..=1e9\nwhere n < 0", "2:1: found no input"),
        ("n in 5..=9\na[n] in 1..=3 distinct", "2:1: found no input"),
        (
            "n in 1..=2e5\nrepeat n: repeat n: repeat n:\n  x in 1..=9\n  where x > 9",
            "4:3: found no input",
        ),
        ("n in 1..=1e18\na[n] in 1..=9", "2:1: a case may have at most 20 million values"),
        ("tests t in 1..=1e4\nn in 1..=2e5\na[n] in 1..=9", "1:7: a case may have at most"),
        ("repeat 1e6: repeat 1e6: a[0] in 1..=1", "1:1: a case may have at most"),
    ] {
        let error = worst_cases(&text.parse().unwrap()).map(drop).unwrap_err().to_string();
        assert!(error.starts_with(expected_start), "{text}: {error}");
    }
}
