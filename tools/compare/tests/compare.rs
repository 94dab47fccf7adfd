//! What counts as the same output.

use judge_compare::{Comparison, Difference, Hint, Layout};

fn same(layout: Layout, tolerance: Option<f64>, expected: &str, actual: &str) -> bool {
    Comparison { layout, tolerance }.difference(expected.as_bytes(), actual.as_bytes()).is_none()
}

#[test]
fn each_layout_forgives_only_its_own() {
    for (expected, actual, by_lines, by_tokens) in [
        ("4 5\n6\n", "4 5\r\n6\r\n", true, true),
        ("4 5\n", "\u{feff}4 5", true, true),
        ("4\n5\n", "4 \t\n5\n \n\n", true, true),
        ("", "\n\n", true, true),
        ("4 5\n", "4\n5\n", false, true),
        ("4 5\n", "4  5\n", false, true),
        ("4\n", "\n4\n", false, true),
        ("4\n", " 4\n", false, true),
        ("4\n5\n", "4\n\n5\n", false, true),
        ("4\n", "4\n5\n", false, false),
        ("4\n", "", false, false),
        ("4\n", "4\0\n", false, false),
        ("4 5\n", "45\n", false, false),
        ("1\n", "1.0\n", false, false),
    ] {
        for (a, b) in [(expected, actual), (actual, expected)] {
            let found = [Layout::Lines, Layout::Tokens, Layout::Exact]
                .map(|layout| same(layout, None, a, b));
            assert_eq!(found, [by_lines, by_tokens, false], "{a:?} against {b:?}");
        }
    }
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    for (expected, actual, passes) in [
        ("0.3", "0.300001", true),
        ("0.3", "0.3000011", false),
        ("1000000", "1000000.9", true),
        ("1000000", "1000001.1", false),
        ("x 0", "x -1e-7", true),
        ("x 0", "y 0", false),
        ("1", "NaN", false),
        ("nan", "nan", false),
        ("1e308", "inf", false),
        ("inf", "inf", false),
        ("INF", "INF", true),
        ("1 2", "1", false),
    ] {
        for layout in [Layout::Lines, Layout::Tokens] {
            assert_eq!(
                same(layout, Some(1e-6), expected, actual),
                passes,
                "{expected} against {actual}"
            );
        }
    }
    assert!(!same(Layout::Lines, Some(1e-6), "1 2", "1\n2"));
}

#[test]
fn the_difference_is_located_in_both_texts() {
    let found = Comparison::default().difference(b"1 \r\n23\r\n", b"1\n24\n");
    assert_eq!(found, Some(Difference { expected: 5, actual: 3 }));
}

#[test]
fn a_hint_fits_the_difference() {
    let comparison = Comparison { layout: Layout::Lines, tolerance: Some(1e-6) };
    for (expected, actual, hint) in [
        ("10000", "10001", None),
        ("0.5", "0.6", None),
        ("a b", "a", None),
        ("0.5", "0.50001", Some(Hint::FloatError)),
        ("INF 1", "INF\n1", Some(Hint::WhiteSpace)),
        ("nan", "nan", Some(Hint::NotFinite)),
        ("inf", "inf", Some(Hint::NotFinite)),
    ] {
        assert_eq!(
            Hint::between(expected.as_bytes(), actual.as_bytes(), comparison),
            hint,
            "{actual}"
        );
    }
}
