//! `stress` finds the bugs that plain random inputs miss, and says how hard it has looked.

use crate::scratch::{Scratch, run};
use std::fs;

const LIST: &str = "n in 1..=2e5\na[n] in -1e9..=1e9";

/// Its name in `programs/hidden_bugs.rs`, and its shape.
const BUGS: [(&str, &str); 11] = [
    ("constant-in-the-source", "x in -1e18..=1e18"),
    ("power-of-ten", "x in 1..=1e18"),
    ("mask-of-64-bits", LIST),
    ("infinity-too-small", "n in 1..=2000, m in 1..=n\na[n] in -2e5..=2e5"),
    ("overflow-beyond-the-brute", "n in 1..=2e5\na[n] in 1..=1e7"),
    ("rotation", "s[8..=2e5] of \"a-z\"\nt[len(s)] of \"a-z\""),
    ("exact-total", "n in 3..=2e5\na[n] in 1e8..=1e9\nx in 1..=1e18"),
    ("shift-past-the-end", "s[8..=2e5] of \"a-z\"\nt[len(s)] of \"a-z\""),
    ("long-run-of-values", "n in 1..=2e5\na[n] in 0..=1e9"),
    ("square-of-a-prime", "x in 2..=1e12"),
    ("one-large-number", "count in 1..=1e9, price in 1..=1e9"),
];

fn with_bugs() -> Scratch {
    let scratch = Scratch::new();
    let source = |is_wrong| {
        format!("{}const WRONG: bool = {is_wrong};", include_str!("programs/hidden_bugs.rs"))
    };
    scratch.problem("p", "", &source(true));
    scratch.write("crates/problems/p/brute.rs", source(false));
    scratch
}

#[test]
fn each_kind_of_hidden_bug_is_found() {
    let scratch = with_bugs();
    for (bug, shape) in BUGS {
        scratch.write("crates/problems/p/input.shape", shape);
        let mut stress = scratch.command(&["stress", "p", "--seed", "1", "--seconds", "120"]);
        let what = if bug.starts_with("overflow") { "panicked" } else { "gave a wrong answer" };
        run(stress.env("BUG", bug)).expect(1, &[&format!("The solution {what}"), "Saved as"]);
        fs::remove_dir_all(scratch.path("testdata/p")).unwrap();
    }
}

#[test]
fn a_pass_says_how_hard_it_has_looked() {
    let scratch = with_bugs();
    let stress = |shape: &str, seconds: &str| {
        scratch.write("crates/problems/p/input.shape", shape);
        run(scratch
            .command(&["stress", "p", "--seed", "1", "--seconds", seconds])
            .env("BUG", "none"))
    };
    let phrases = [
        "30 random cases passed",
        "Every input that input.shape allows was tried.",
        "Checked with n, a out to their bounds.",
        "In 30 different inputs, the commonest answer was `no` (100%).",
    ];
    let all = stress("n in 1..=2\na[n] in 1..=5", "600").expect(0, &phrases);
    assert!(!all.stderr.contains("warning"), "{}", all.stderr);
    stress("tree 4", "600")
        .expect(0, &["No further input turned up", "nearly every answer was the same"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_thin_search_is_warned_of() {
    let scratch = with_bugs();
    let stress = |generator: &str| {
        scratch.write_script("crates/problems/p/make", generator);
        run(scratch.command(&["stress", "p", "--gen", "make", "--seconds", "2"]).env("BUG", "none"))
    };
    stress("#!/bin/sh\necho 5\n")
        .expect(0, &["1 random case passed", "gave only 1 different input"]);
    stress("#!/bin/sh\nsleep 0.5; echo $1\n").expect(0, &["so few cases prove little"]);
}
