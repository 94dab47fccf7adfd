//! What counts as the same output.

use judge_compare::{Comparison, Difference, Layout, with_plain_line_ends};

fn same(layout: Layout, tolerance: Option<f64>, expected: &str, actual: &str) -> bool {
    let comparison = Comparison { layout, tolerance, ignore_case: false };
    comparison.difference(expected.as_bytes(), actual.as_bytes()).is_none()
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
        ("Nan", "Nan", true),
        ("Infinity", "Infinity", true),
        ("Infinity", "INF", false),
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
fn a_tolerance_goes_by_the_digits_that_are_written() {
    for (tolerance, expected, actual, passes) in [
        (0.0, "123456789012345678", "123456789012345679", false),
        (1e-18, "123456789012345678", "123456789012345679", false),
        (1e-17, "123456789012345678", "123456789012345679", true),
        (0.0, "0.5", "+05.00e-1", true),
        (0.0, "0", "-0.0", true),
        (0.0, "0", "1e-999999999", false),
        (0.0, "1", "1.00000000000000000000000000000000000000000001", false),
        (1e-9, "1e400", "1.000000001e400", true),
        (1e-9, "1e400", "1.000000002e400", false),
        (1e-9, "-1000", "-1000.000001", true),
        (1e-9, "-1000", "-1000.0000010000000000001", false),
    ] {
        let found = same(Layout::Tokens, Some(tolerance), expected, actual);
        assert_eq!(found, passes, "{expected} against {actual} at {tolerance}");
    }
    for thousandths in 1..1000_u64 {
        let decimal = |billionths: u64| format!("0.{billionths:09}");
        let middle = thousandths * 1_000_000;
        let passes = |actual: &str| same(Layout::Lines, Some(1e-9), &decimal(middle), actual);
        assert!(passes(&decimal(middle + 1)) && passes(&decimal(middle - 1)), "{middle}");
        assert!(!passes(&(decimal(middle + 1) + "0000000001")), "{middle}");
    }
}

#[test]
fn tokens_by_line_count_line_breaks_and_no_other_blanks() {
    for (actual, passes) in
        [("\n 1  2\r\n\n3", true), ("1 2 3", false), ("1\n2 3", false), ("1 2\n3 4", false)]
    {
        assert_eq!(same(Layout::TokensByLine, None, "1 2\n3\n", actual), passes, "{actual:?}");
    }
}

#[test]
fn letter_case_is_ignored_only_on_request() {
    for layout in [Layout::Lines, Layout::TokensByLine, Layout::Tokens] {
        for tolerance in [None, Some(1e-6)] {
            let passes = |ignore_case, actual: &str| {
                let comparison = Comparison { layout, tolerance, ignore_case };
                comparison.difference(b"YES 1\n", actual.as_bytes()).is_none()
            };
            assert!(passes(true, "yEs 1") && !passes(true, "yet 1") && !passes(false, "Yes 1"));
        }
    }
}

#[test]
fn only_a_carriage_return_that_ends_a_line_is_dropped() {
    assert_eq!(with_plain_line_ends(b"a\r\n\r\n\nb\rc\r\n".into()), b"a\n\n\nb\rc\n");
}
