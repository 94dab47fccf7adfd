//! Parsing a shape, and holding an input to it.

use shape::Shape;

fn check(shape: &str, input: &str) -> Result<(), String> {
    let shape: Shape = shape.parse().unwrap_or_else(|error| panic!("{shape}: {error}"));
    shape
        .check(input.as_bytes())
        .map_err(|it| format!("{}/{}: {}", it.line, it.place.line, it.message))
}

#[test]
fn each_form_accepts_what_it_says_and_no_more() {
    for (shape, legal, illegal) in [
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
        let untidy = format!("\n {} \t\r\n\n", legal.replace('\n', " \r\n\r\n").replace(' ', "  "));
        assert_eq!((check(shape, legal), check(shape, &untidy)), (Ok(()), Ok(())), "{shape}");
        for input in illegal {
            assert!(check(shape, input).is_err(), "{shape} accepts {input:?}");
        }
    }
}

#[test]
fn a_misfit_names_both_lines() {
    let shape = "n in 1..=9\nrepeat n:\n  either: 1, x in 1..=n\n  or: 2, s[2] of \"ab\"";
    for (input, said) in [
        ("2\n1 2\n\n1 3", "4/3: expected x in 1..=2, found `3`"),
        ("2\n1 2\n2 abb", "3/4: expected s to have a length in 2..=2, found `abb`"),
        ("2\n1\n1 1", "2/3: expected x in 1..=2, found the end of the line"),
        ("1\n1 1\n1 1", "3/4: expected the end of the input, found `1`"),
    ] {
        assert_eq!(check(shape, input), Err(said.into()));
    }
}

#[test]
fn a_mistake_is_placed_and_says_what_was_expected() {
    let deep = format!("{}x in 1..=2", "repeat 1: ".repeat(9));
    let brackets = format!("x in 0..={}", "(".repeat(50_000));
    for (shape, said) in [
        ("n 1..=5", "1:3: expected `in` and a range, or `of` and letters, found `1`"),
        (
            "n in 1..=5\n\na[m] in 1..=n",
            "3:3: expected an earlier name, but nothing is called `m` so far",
        ),
        ("n in 5..=1", "1:7: expected a range that holds a number"),
        ("n in 1..=2e5 m in 1..=2", "1:14: expected `,` or the end of the line, found `m`"),
        ("n in 1..=200,000", "1:13: expected `_` inside a number"),
        ("1 <= n <= 2e5", "1:3: expected a range, written as in"),
        ("c of 'ab'", "1:6: expected a plain `\"`, found `'`"),
        ("n in 1..=2×10^5", "1:11: expected `*`"),
        ("n in 1..=5\na[2n] in 1..=5", "2:3: expected a number up to 1e36"),
        ("n in 1..=5, n in 1..=5", "1:13: expected a new name"),
        ("x in 1..=index", "1:10: expected a name; `index` is known only in"),
        (
            "repeat 2: x in 1..=2\nwhere x > 1",
            "2:7: expected an earlier name, but `x` is known only",
        ),
        ("s[2] of \"ab\"\nk in 1..=s", "2:10: expected an integer, but `s` is a word"),
        ("s[2] of \"z-a\"", "1:9: expected letters in order"),
        ("s[2] of \"ab", "1:9: expected a closing"),
        ("n in 1..=5\nwhere n", "2:8: expected a comparison"),
        ("n in 1..=5\nwhere n = 2", "2:9: expected `==`"),
        ("repeat 2:", "1:10: expected fields here"),
        ("n in 1..=5\n  m in 1..=5", "2:3: expected a line that is indented like"),
        ("either: 1", "1:1: expected an `or:`"),
        ("1\ntests t in 1..=5", "2:1: expected `tests` on the first line"),
        ("graph 3 2 simpel", "1:11: expected `simple`"),
        ("n in 1..=5\nsum n <= n", "2:1: expected names to add up and a fixed limit"),
        (&deep, "1:91: blocks may be at most 8 deep"),
        (&brackets, "1:207: a line may have at most 200"),
    ] {
        let error = shape.parse::<Shape>().unwrap_err().to_string();
        assert!(error.starts_with(said), "{error}");
    }
}

#[test]
fn an_input_is_cut_into_its_tests() {
    let shape: Shape = "tests t in 1..=9\nn in 0..=9\nrepeat n: x in 1..=9".parse().unwrap();
    let tests = shape.tests(b"3\n1\n7\n\n0\n2\n8\n9").unwrap();
    assert_eq!((tests.count(), tests.text(1..2)), (3, &b"0"[..]));
    assert_eq!(tests.input(1..3), b"2\n0\n2\n8\n9\n");
}
