//! Tests of the errors in the text of a shape.

use shape::Shape;

#[test]
fn an_error_gives_its_place_and_what_was_expected() {
    let too_deep = format!("{}x in 1..=2", "repeat 1: ".repeat(9));
    let too_long = format!("x in 0..={}", "(".repeat(50_000));
    for (shape, expected_start) in [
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
        ("repeat 2: x in 1..=2\nwhere x > 1", "2:7: expected an integer, but `x` is a list here"),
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
        (&too_deep, "1:91: blocks may be at most 8 deep"),
        (&too_long, "1:207: a line may have at most 200"),
    ] {
        let error = shape.parse::<Shape>().unwrap_err().to_string();
        assert!(error.starts_with(expected_start), "{error}");
    }
}
