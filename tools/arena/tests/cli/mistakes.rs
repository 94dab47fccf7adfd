//! Twenty classic mistakes, each caught from its shape alone and shown as small as it can be.

use crate::scratch::{Scratch, run};
use std::fs;

const LIST: &str = "n in 1..=2e5\na[n] in -1e9..=1e9";
const GRID: &str = "n in 1..=1000, m in 1..=1000\nrepeat n: row[m] of \".#\"";

/// Its name in `programs/mistakes.rs`, its shape, and a failing input that none is shorter than.
const MISTAKES: [(&str, &str, &str); 19] = [
    ("skips-the-last", LIST, "2\n0 1"),
    ("overflow", "n in 1..=2e5\na[n] in 1..=1e9", "3\n147483650 999999999 999999999"),
    (
        "uncleared-set",
        "tests t in 1..=1e4\nn in 1..=2e5\na[n] in 1..=1e9\nsum n <= 2e5",
        "2\n1\n1\n1\n2",
    ),
    ("greedy-coins", "n in 1..=50\nc[n] in 2..=1e6 distinct sorted\nx in 1..=1e6", "2\n3 4\n6"),
    ("wrong-root", "n in 1..=2e5, root in 1..=n\ntree n", "3 2\n1 2\n1 3"),
    ("one-element", LIST, "1\n0"),
    ("empty-run", LIST, "1\n-1"),
    ("endless-search", "n in 1..=2e5\na[n] in 1..=1e9 sorted\nx in 1..=1e9", "2\n1 1\n1"),
    ("even-palindromes", "s[1..=2e5] of \"a-z\"", "aa"),
    ("overlaps", "s[1..=2e5] of \"a-z\"\nt[1..=2e5] of \"a-z\"", "aaa\naa"),
    ("diagonals", GRID, "2 2\n.#\n#."),
    ("rows-for-columns", GRID, "1 2\n.#"),
    ("diameter-from-one", "n in 1..=2e5\ntree n", "3\n1 2\n1 3"),
    (
        "settled-early",
        "n in 2..=2e5, m in 1..=2e5\ngraph n m simple connected, w in 1..=1e9",
        "3 3\n1 2 1\n2 3 1\n1 3 3",
    ),
    ("one-component", "n in 1..=2e5, m in 0..=2e5\ngraph n m simple", "4 3\n2 3\n3 4\n2 4"),
    (
        "prefix-off-by-one",
        "n in 1..=2e5\na[n] in 1..=1e9\nq in 1..=2e5\nrepeat q: l in 1..=n, r in l..=n",
        "2\n1 1\n1\n2 2",
    ),
    (
        "adds-for-sets",
        "n in 1..=2e5\na[n] in 1..=1e9\nq in 1..=2e5\nrepeat q:\n either: 1, i in 1..=n, x in 1..=1e9\n or: 2, l in 1..=n, r in l..=n",
        "1\n1\n2\n1 1 1\n2 1 1",
    ),
    ("reversed-derangement", "n in 2..=2e5", "3"),
    ("misses-the-limit", "limit in 1..=1e9, secret in 1..=limit", "2 2"),
];

const NO_FIXED_POINT: &str =
    "#!/bin/sh\nat=1\nfor x in $(cat \"$2\"); do [ $x = $at ] && exit 1; at=$((at + 1)); done\n";

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn each_is_caught_and_shrunk() {
    let scratch = Scratch::new();
    let source = |is_wrong| {
        format!("{}const WRONG: bool = {is_wrong};", include_str!("programs/mistakes.rs"))
    };
    scratch.problem("p", "", &source(true));
    scratch.write("crates/problems/p/right.rs", source(false));
    scratch.write_script("crates/problems/p/check", NO_FIXED_POINT);
    let arena =
        |mistake, arguments: &[&str]| run(scratch.command(arguments).env("MISTAKE", mistake));

    // Only a large input shows this one, so it is for `bench`.
    scratch.write("crates/problems/p/input.shape", LIST);
    scratch.arena(&["set", "p", "time-limit-ms", "500"]).expect(0, &[]);
    arena("quadratic-sort", &["bench", "p"]).expect(1, &["UNCHECKED random", "TLE ascending"]);

    let mut larger = Vec::new();
    for (mistake, shape, smallest) in MISTAKES {
        scratch.write("crates/problems/p/input.shape", shape);
        let mut stress = vec!["stress", "p", "--seed", "1", "--seconds", "600"];
        match mistake {
            "reversed-derangement" => _ = scratch.arena(&["set", "p", "checker", "check"]),
            "misses-the-limit" => {
                scratch.arena(&["set", "--unset", "p", "checker"]);
                scratch.arena(&["add", "p", "interactor"]);
            }
            _ => stress.extend(["--brute", "right.rs"]),
        }
        arena(mistake, &stress).expect(1, &["The solution", "Saved as"]);
        arena(mistake, &["test", "p"]).expect(1, &["0 of 1 case passed"]);
        let found = scratch.read("testdata/p/stress-1.in");
        larger.extend((found.trim().len() > smallest.len()).then_some((mistake, found)));
        fs::remove_dir_all(scratch.path("testdata/p")).unwrap();
    }
    assert_eq!(larger, []);
}
