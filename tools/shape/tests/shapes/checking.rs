//! Tests of checking an input against a shape.

use shape::Shape;

/// The error has the form "input line/shape line: message".
fn check(shape: &str, input: &str) -> Result<(), String> {
    let shape: Shape = shape.parse().unwrap_or_else(|error| panic!("{shape}: {error}"));
    shape
        .check(input.as_bytes())
        .map_err(|misfit| format!("{}/{}: {}", misfit.line, misfit.place.line, misfit.message))
}

#[test]
fn each_construct_accepts_valid_inputs_and_rejects_invalid_ones() {
    for (shape, valid_input, invalid_inputs) in [
        (
            "n in 1..=2e5, k in 0..n",
            "200000 199999",
            &["200001 0", "5 5", "5", "5\n1", "5 1 1", "5 1\n1", "5 x"][..],
        ),
        ("x in -(2^3 + 1)..=min(200_000, 2.5e3) % 7 * max(1, 9 / 2)", "-9", &["-10", "5"]),
        ("x in 0..2^64", "18446744073709551615", &["18446744073709551616"]),
        (
            "x in -0.50..=1.00, y in 0..1.0",
            "-0.5 0.9",
            &["1.01 0", "0.001 0", "0 1", "- 0", "0 1e-1"],
        ),
        (
            "n in 0..=9\na[n] in 1..=n distinct\nb[n] in 1..=5 sorted",
            "2\n2 1\n3 3",
            &["2\n1 1\n3 3", "2\n2 1\n4 3"],
        ),
        ("n in 0..=9\na[n] in 1..=9\nx in 1..=1", "0\n1", &["1\n1"]),
        ("n in 1..=9\np[n - 1] in 1..=index", "4\n1 2 3", &["4\n1 3 3"]),
        ("repeat 2: x in index..=index", "1\n2", &["1\n1"]),
        (
            r#"s[2] of "a-c\-", t[1..=3] of "01", c of "가#""#,
            "b- 010 가",
            &["d- 0 #", "a 0 #", "aa 0000 #", "aa 0 ##"],
        ),
        ("s[1..=5] of \"a\"\nk in 1..=len(s)", "aa\n2", &["aa\n3"]),
        ("1, -2, \"add it\" # why", "1 -2 add it", &["1 -2 add", "2 -2 add it"]),
        ("n in 1..=3, m in 1..=3\nrepeat n: row[m] of \".#\"", "2 1\n.\n#", &["2 1\n.", "1 2\n."]),
        ("repeat 2:\n\teither: 1\n\tor:\n\t\t2\n\t\tx in 5..=6", "2\n6\n1", &["2\n7\n1", "3\n1"]),
        ("n in 1..=9\ntree n", "3\n1 2\n3 2", &["3\n1 2\n2 1", "3\n1 2\n3 3", "3\n0 1\n1 2"]),
        ("tree 2 from 0, w in 1..=5", "1 0 5", &["1 2 5", "1 0 6"]),
        ("graph 3 2", "1 1\n1 1", &["1 4\n1 1"]),
        ("graph 3 2 simple", "1 2\n3 2", &["1 2\n2 1", "1 1\n2 3"]),
        ("graph 3 2 directed simple", "1 2\n2 1", &["1 2\n1 2"]),
        ("graph 3 2 connected", "1 2\n3 2", &["1 2\n1 2"]),
        ("graph 3 3 acyclic directed", "1 2\n2 3\n1 3", &["1 2\n2 3\n3 1", "1 1\n1 2\n1 2"]),
        ("graph 1e18 2 acyclic", "1 7\n7 9", &["1 7\n7 1"]),
        (
            "n in 0..=9, k in 0..=9\nwhere n % 2 == 0 && (k != n || !(1 <= k < 5))",
            "6 6",
            &["3 1", "4 4"],
        ),
        (
            "tests t in 1..=3\nn in 1..=5\nsum n <= 6",
            "2\n5\n1",
            &["2\n5\n2", "2\n5", "4\n1\n1\n1\n1"],
        ),
        ("repeat 2: sum in 1..=5\nsum sum * 2 < 12", "4\n1", &["4\n2"]),
    ] {
        let with_extra_whitespace =
            format!("\n {} \t\r\n\n", valid_input.replace('\n', " \r\n\r\n").replace(' ', "  "));
        assert_eq!(check(shape, valid_input), Ok(()), "{shape}");
        assert_eq!(check(shape, &with_extra_whitespace), Ok(()), "{shape}");
        for input in invalid_inputs {
            assert!(check(shape, input).is_err(), "{shape} accepts {input:?}");
        }
    }
}

#[test]
fn a_misfit_gives_the_line_of_the_input_and_of_the_shape() {
    let shape = "n in 1..=9\nrepeat n:\n  either: 1, x in 1..=n\n  or: 2, s[2] of \"ab\"";
    for (input, expected) in [
        ("2\n1 2\n\n1 3", "4/3: expected x in 1..=2, found `3`"),
        ("2\n1 2\n2 abb", "3/4: expected s to have a length of 2, found `abb`"),
        ("2\n1\n1 1", "2/3: expected x in 1..=2, found the end of the line"),
        ("1\n1 1\n1 1", "3/4: expected the end of the input, found `1`"),
    ] {
        assert_eq!(check(shape, input), Err(expected.into()));
    }
}

#[test]
fn an_input_is_split_into_its_tests() {
    let shape: Shape = "tests t in 1..=9\nn in 0..=9\nrepeat n: x in 1..=9".parse().unwrap();
    let tests = shape.tests(b"3\n1\n7\n\n0\n2\n8\n9").unwrap();
    assert_eq!(tests.count(), 3);
    assert_eq!(tests.text(1..2), b"0");
    assert_eq!(tests.input(1..3), b"2\n0\n2\n8\n9\n");
}
