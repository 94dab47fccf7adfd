//! Cargo builds every program that is written in Rust, helpers too, with the user's settings.

use crate::scratch::{SUM, Scratch, run};
use std::fs;
use std::path::Path;

const STRESS: [&str; 6] = ["stress", "p", "--seconds", "600", "--seed", "1"];

/// A problem whose `brute.rs` shows that the solution is wrong.
fn with_brute() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", &SUM.replace("a + b", "a - b"));
    scratch.write("crates/problems/p/input.shape", "a in 1..=9, b in 1..=9");
    scratch.write("crates/problems/p/brute.rs", SUM);
    scratch
}

fn bytes_in(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata().unwrap() {
        metadata if metadata.is_dir() => bytes_in(&entry.path()),
        metadata => metadata.len(),
    };
    fs::read_dir(folder).unwrap().map(|entry| size(entry.unwrap())).sum()
}

#[test]
fn a_brute_force_builds_when_panics_abort_and_its_edits_leave_nothing_behind() {
    let scratch = with_brute();
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + "panic = 'abort'");
    scratch.arena(&STRESS).expect(1, &["The solution gave a wrong answer"]);
    let before = bytes_in(&scratch.path("target"));
    scratch.write("crates/problems/p/brute.rs", SUM.replace("a + b", "i64::MAX - 1 + a + b"));
    scratch.arena(&STRESS).expect(1, &["The brute force", "with overflow"]);
    assert!(bytes_in(&scratch.path("target")) < before + 100_000);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_brute_force_is_built_by_the_compiler_that_the_user_has_chosen() {
    let scratch = with_brute();
    scratch.write_script("my-rustc", "#!/bin/sh\nexec rustc \"$@\" --cfg mine\n");
    scratch.write("crates/problems/p/brute.rs", format!("#[cfg(mine)]{SUM}"));
    let ran = run(scratch.command(&STRESS).env("RUSTC", scratch.path("my-rustc")));
    ran.expect(1, &["The solution gave a wrong answer"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_cargo_that_is_too_old_is_told_so() {
    let scratch = with_brute();
    let old_cargo = "#!/bin/sh\n[ $1 = --version ] && echo cargo 1.73.0 && exit\n\
                     echo 'failed to parse manifest at `crates/problems/p/Cargo.toml`' >&2; exit 101";
    scratch.write_script("old-cargo", old_cargo);
    for command in ["test", "bundle"] {
        let ran = run(scratch.command(&[command]).env("CARGO", scratch.path("old-cargo")));
        assert!(!ran.expect(2, &["Cargo 1.73.0 is too old"]).stderr.contains("broken"));
    }
}

#[test]
fn a_checker_is_stopped_by_no_lint_and_its_errors_are_plain_text() {
    let scratch = Scratch::new();
    scratch.problem("p", "checker = 'checker.rs'", SUM);
    scratch.case("p/1", "1 2", "3");
    scratch.write("crates/problems/p/checker.rs", "fn main() { let _: u8 = 256; }");
    scratch.arena(&["test", "p"]).expect(0, &["AC"]);

    scratch.write("crates/problems/p/checker.rs", "fn main() { typo }");
    let ran = scratch.arena(&["test", "p"]);
    ran.expect(1, &["error[E0425]: cannot find value `typo`"]);
}
