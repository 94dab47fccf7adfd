//! Tests of the conditions that statements guarantee: each is checked, made and shrunk.

use crate::generating::assert_inputs_are_accepted;
use crate::worst_cases::worst_cases;
use fastrand::Rng;
use shape::{Extent, Generator, Scale, Shape};

/// A shape, an input that fits it, and inputs that do not.
pub const EXAMPLES: &[(&str, &str, &[&str])] = &[
    ("n in 1..=50\na[n] in -1 | 1..=n", "2\n-1 2", &["2\n0 2", "2\n-2 1", "2\n3 1"]),
    (
        "repeat 2: op in \"add\" | \"del\", x in 1..=9",
        "add 1\ndel 2",
        &["add 1\nadel 2", "1 1\n1 1"],
    ),
    ("m in 1..=50\nc[m] in \"C\" | \"M\"", "3\nC M C", &["3\nCMC", "3\nC M X"]),
    ("n in 1..=50\na[n] in 1..=99\nb[n] in 1..=a[index]", "2\n5 1\n5 1", &["2\n5 1\n1 5"]),
    (
        "n in 1..=50\nrepeat n: w in 1..=99\ni in 1..=n, x in 1..=w[i]",
        "2\n3\n9\n2 9",
        &["2\n3\n9\n1 9"],
    ),
    ("n in 1..=50\na[n] in 1..=1e9\nrepeat 3: x in a", "2\n5 70\n70\n5\n5", &["2\n5 70\n70\n6\n5"]),
    (
        "n in 1..=300\nrepeat n: x in 1..=20, y in 1..=20\ndistinct (x, y)",
        "3\n1 1\n1 2\n2 1",
        &["3\n1 2\n2 1\n1 2"],
    ),
    (
        "n in 1..=100\nrepeat n: a in 1..=2 * n, b in 1..=2 * n\ndistinct a, b",
        "2\n1 3\n4 2",
        &["2\n1 3\n3 2", "2\n1 1\n3 2"],
    ),
    (
        "n in 2..=30, m in 1..=n * (n - 1) / 2\nrepeat m:\n u in 1..=n, v in 1..=n\n where u < v\ndistinct (u, v)",
        "3 2\n1 2\n1 3",
        &["3 2\n1 2\n1 2", "3 2\n1 2\n2 1"],
    ),
    ("n in 1..=50\nrepeat n: s[1..=3] of \"a-e\"\ndistinct s", "2\nab\nba", &["2\nab\nab"]),
    ("n in 1..=50\nrepeat n: t in 1..=99, x in 0..=5\nsorted t", "2\n4 5\n4 0", &["2\n4 0\n3 5"]),
    (
        "n in 1..=50\nrepeat n: t in 1..=60\nsorted t\ndistinct t",
        "2\n4\n5",
        &["2\n4\n4", "2\n5\n4"],
    ),
    ("n in 1..=50\nrepeat n: t in 1..=99\ndescending t", "3\n5\n5\n1", &["2\n1\n2"]),
    ("n in 1..=50\na[n] in 1..=60 descending distinct", "2\n5 1", &["2\n5 5", "2\n1 5"]),
    (
        "h in 1..=30, w in 1..=30\nrepeat h: row[w] of \".#SG\"\nwhere count(row, \"S\") == 1\nwhere count(row, \"G\") == 1",
        "2 2\n.S\nG#",
        &["2 2\n.S\nGS", "2 2\n.S\n.#"],
    ),
    (
        "n in 1..=50, k in 0..=n\ns[n] of \"01\"\nwhere count(s, \"1\") == k",
        "3 2\n101",
        &["3 2\n100"],
    ),
    ("n in 2..=50\na[n] in 0..=1e9\nwhere count(a, 0) >= 2", "3\n0 7 0", &["3\n0 7 7"]),
    (
        "h in 1..=30, w in 1..=30\nrepeat h: row[w] of \".#\"\nwhere row[1][1] == \".\" && row[h][w] == \".\"",
        "2 2\n.#\n#.",
        &["2 2\n##\n#.", "2 2\n..\n.#"],
    ),
    (
        "h in 1..=30, w in 1..=30\nrepeat h: row[w] of \".#\"\ni in 1..=h, j in 1..=w\nwhere row[i][j] == \".\"",
        "1 2\n#.\n1 2",
        &["1 2\n#.\n1 1"],
    ),
    (
        "n in 1..=50, k in 1..=n\na[n] in 1..=n distinct\nwhere a[k] == n",
        "3 2\n1 3 2",
        &["3 2\n3 1 2"],
    ),
    (
        "n in 1..=99, k in 1..=n\na[k] in 1..=n sorted distinct\nwhere a[k] == n",
        "5 2\n1 5",
        &["5 2\n1 4"],
    ),
    ("n in 1..=50\na[n] in 1..=1e9\nwhere total(a) <= 1e9", "2\n1 999999999", &["2\n2 999999999"]),
    ("n in 1..=50\na[n] in -99..=99\nwhere total(a) == 0", "2\n-7 7", &["2\n7 7"]),
    ("n in 1..=50\na[n] in 1..=99\nwhere total(a) % 2 == 0", "2\n1 3", &["2\n1 2"]),
    (
        "n in 1..=50\na[n] in -9..=9\nwhere max(a) > 0 && min(a) > -5",
        "2\n-4 1",
        &["2\n0 0", "2\n-5 1"],
    ),
    ("n in 1..=50\na[n] in 0..=9\nk in 0..=total(a)", "2\n3 4\n7", &["2\n3 4\n8"]),
    ("s like \"ABC[0-9]{3}\"", "ABC042", &["ABC42", "ABC0420", "xABC042", "ARC042"]),
    ("n like \"[1-9][0-9]{0,99}\"", "90", &["09", "0"]),
    ("s[1..=50] like \"(ab|c)+\"", "abcab", &["acb"]),
    ("n in 1..=50\ns[n] of \"()\" balanced", "4\n(())", &["4\n())(", "3\n(()"]),
    ("s[2..=50] of \"()[]\" balanced", "([])[]", &["([)]"]),
    ("p in 2..=1e9 prime", "999999937", &["1", "999999939"]),
    ("n in 1..=25\np[n] in 2..=100 prime distinct", "2\n97 2", &["2\n2 2", "2\n2 91"]),
    ("repeat 1..=100: a in 1..=9, b in 1..=9", "1 2\n3 4", &["", "1 2\n3"]),
    (
        "repeat 1..=3: a in 0..=9, b in 0..=9\n0, 0",
        "1 0\n0 0",
        &["0 0", "1 0", "1 1\n1 1\n1 1\n1 1\n0 0"],
    ),
    ("repeat 1..=9:\n n in 1..=9\n a[n] in 0..=9\n0", "1\n0\n0", &["1\n0"]),
    ("a in 1..=99, b in 1..=99\nwhere gcd(a, b) == 1 && abs(a - b) > 1", "4 9", &["4 6", "4 5"]),
    ("s[1..=9] of \"ab\", t[1..=9] of \"ab\"\nwhere s != t", "ab ba", &["ab ab"]),
    ("a[1..=9] in 1..=5", "1 2 3", &["1 6"]),
    ("s[0..=0] like \"a*\", n in 0..=1, t[n] like \"a+\"", "1 a", &["0"]),
    ("all in 1..=3\nwhere all > 1\nwhere all i in 1..all: i < 2", "2", &["1", "3"]),
    // These names had no special meaning in earlier releases.
    (
        "count in 1..=3, prime in 1..=count, like in 1..=2\ntotal[count] in 1..=prime",
        "2 2 1\n1 2",
        &["2 1 1\n1 2"],
    ),
    (
        "distinct in 1..=3\nsorted[distinct] in 1..=3\ndescending of \"ab\"",
        "2\n3 1\na",
        &["2\n3\na"],
    ),
];

fn parse(text: &str) -> Shape {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

#[test]
fn each_guarantee_is_checked() {
    for &(text, legal, illegal) in EXAMPLES {
        let shape = parse(text);
        if let Err(misfit) = shape.check(legal.as_bytes()) {
            panic!("{text}\n{misfit}");
        }
        for input in illegal {
            assert!(shape.check(input.as_bytes()).is_err(), "{text}\naccepts {input:?}");
        }
    }
}

#[test]
fn each_guarantee_is_built_into_every_input() {
    for (&(text, ..), seed) in EXAMPLES.iter().zip(0..) {
        let worst = worst_cases(&parse(text)).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert!(worst.contains_key("random"), "{text}");
        assert_eq!(assert_inputs_are_accepted(text, &mut Rng::with_seed(seed), 60), 60, "{text}");
    }
}

#[test]
fn shrinking_ends_at_the_least_that_the_guarantees_allow() {
    let maze = "h in 1..=30, w in 1..=30\nrepeat h: row[w] of \".#SG\"\n\
                where count(row, \"S\") == 1 && count(row, \"G\") == 1";
    for (text, values) in [
        (maze, 3..=4),
        ("n in 3..=99\nrepeat n: x in 1..=9, y in 1..=99\ndistinct (x, y)", 7..=7),
        ("n in 1..=99\na[n] in 1..=9\nwhere total(a) >= 20", 4..=4),
        ("n in 1..=99\ns[n] of \"()\" balanced", 2..=2),
        ("repeat 1..=99: a in 0..=9, b in 0..=9\n0, 0", 4..=4),
    ] {
        let shape = parse(text);
        let generator = Generator::new(&shape).unwrap();
        let scale = Scale { size: 20, reach: 100, extent: Extent::Full };
        let shrunk = generator.shrink(&generator.random(1, scale).unwrap().text, |_| Some(true));
        assert!(values.contains(&shrunk.split_whitespace().count()), "{text}\n{shrunk}");
    }
}

/// The numbers on each line of each worst case.
fn worst_numbers(text: &str) -> Vec<Vec<Vec<i64>>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let cases = worst_cases(&parse(text)).unwrap_or_else(|error| panic!("{text}\n{error}"));
    cases.values().map(|input| input.lines().map(numbers).collect()).collect()
}

#[test]
fn a_condition_does_not_starve_the_sizes() {
    let lists = "\na[n] in 1..=9\nb[m] in 1..=9";
    for (first_line, least) in [
        ("n in 1..=2e4, m in 1..=2e4\nwhere n % 10 == 1 && m % 1000 == 7", 19_000),
        ("n in 1..=2e4, m in 1..=2e4 - n", 9_000),
        ("n in 1..=1e4, m in 1..=1e4 / n", 90),
    ] {
        let cases = worst_numbers(&format!("{first_line}{lists}"));
        let is_large = |lines: &Vec<Vec<i64>>| lines[0].iter().all(|&count| count >= least);
        assert!(cases.iter().any(is_large), "{first_line}");
    }
}

#[test]
fn a_condition_in_a_long_repeat_is_always_met() {
    let cases = worst_numbers("n in 2..=2e4\nrepeat n:\n l in 1..=n, r in 1..=n\n where l < r");
    assert!(cases.len() >= 5);
    for lines in cases {
        assert_eq!(lines.len(), 20_001);
        assert!(lines[1..].iter().all(|row| row[0] < row[1]));
    }
}

#[test]
fn every_worst_case_of_a_tight_guarantee_is_as_large_as_can_be() {
    for (largest, rest) in [
        (1024, "repeat n: s[10] of \"01\"\ndistinct s"),
        (26 + 26 * 26, "repeat n: s[1..=2] of \"a-z\"\ndistinct s"),
        (2000, "repeat n: l in 1..=2 * n, r in l + 1..=2 * n\ndistinct l, r"),
        (2000, "repeat n: l in 1..=1e9, r in l..=1e9\nsorted r\ndistinct r"),
        (2000, "a[n] in 1..=2 * n sorted\nb[n] in 1..=2 * n sorted\ndistinct a, b"),
        (2000, "s[2 * n] of \"01\"\nwhere count(s, \"0\") == count(s, \"1\")"),
        (2000, "s[3 * n] of \"RGB\"\nwhere count(s, \"R\") == n && count(s, \"G\") == n"),
        (2000, "repeat n:\n either: t in 1..=1, x in 1..=9\n or: t in 2..=2\nwhere t[n] == 2"),
        (2000, "a[n] in 1..=9\nb[n] in 1..=9\nwhere all i in 1..=n: a[i] < b[i]"),
        (1413, "a[n] in 1..=1e6 distinct\nwhere total(a) <= 1e6"),
    ] {
        let cases = worst_cases(&parse(&format!("n in 1..=2000\n{rest}")));
        let cases = cases.unwrap_or_else(|error| panic!("{rest}\n{error}"));
        assert!(cases.len() >= 3, "{rest}\n{:?}", cases.keys());
        for (name, input) in cases {
            assert!(input.starts_with(&format!("{largest}\n")), "{rest}\n{name}\n{input:.20}");
        }
    }
}

#[test]
fn the_first_rows_of_a_long_repeat_are_retried_too() {
    let text = "n in 1..=3e4\nrepeat n: l in 1..=1e9, r in l..=1e9\ndistinct r";
    assert!(worst_cases(&parse(text)).unwrap()["all highest"].starts_with("30000\n"));
}

#[test]
fn a_condition_on_all_elements_names_the_first_exception() {
    let shape =
        parse("repeat 2: a[2] in 0..=9\nwhere all i in 1..=2, j in 1..i: a[i][j] == a[j][i]");
    let misfit = shape.check(b"0 1\n2 0").unwrap_err();
    assert_eq!(misfit.message, "the condition does not hold for `i` = 2, `j` = 1");
}

#[test]
fn one_row_can_take_a_whole_sum() {
    let cases = worst_numbers("n in 1..=1e4\nrepeat n: k in 0..=n, a[k] in 1..=n\nsum k <= 1e4");
    let has_long_row = |lines: &Vec<Vec<i64>>| lines[0][0] == 10_000 && lines[1][0] > 9_000;
    assert!(cases.iter().any(has_long_row));
}

#[test]
fn shrinking_does_not_take_the_rows_of_another_branch_for_edges() {
    let shape = parse("either:\n tree 3\nor:\n repeat 2: x in 5..=9");
    let generator = Generator::new(&shape).unwrap();
    assert_eq!(generator.shrink("7\n8\n", |_| Some(true)), "5\n5\n");
}

#[test]
fn what_cannot_be_met_is_refused_at_its_place() {
    for (text, place) in [
        ("n in 5..=9\nrepeat n: x in 1..=2, y in 1..=2\ndistinct (x, y)", "3:1"),
        ("s[3] of \"ab\"\nwhere count(s, \"a\") == 4", "2:1"),
        ("n in 1..=2e5\na[n] in 1..=9\nwhere total(a) == 0", "3:1"),
        ("p in 24..=28 prime", "1:1"),
        ("p in 2..=1e30 prime", "1:15"),
        ("a[2] in 1..=9\nwhere all i in 1..=1e18: a[1] > 0", "2:1"),
        ("a[2] in 1..=9\nb[2] in 1..=9\nsorted a, b", "3:8"),
        ("s[3] of \"()\" balanced", "1:1"),
    ] {
        let error = text.parse().and_then(|shape| worst_cases(&shape)).unwrap_err().to_string();
        assert!(error.starts_with(place), "{text}\n{error}");
    }
}
