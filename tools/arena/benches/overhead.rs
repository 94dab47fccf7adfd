//! What judging costs beyond running the solution, as medians of rounds taken in turn.

#[allow(dead_code)]
#[path = "../tests/cli/scratch.rs"]
mod scratch;

use scratch::{SUM, Scratch, repository};
use std::env;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SHELL_LOOP: &str =
    r#"for case in testdata/p/*.in; do target/checked/p < "$case" | cmp - "${case%.in}.out"; done"#;

fn time(command: &mut Command) -> Duration {
    let started = Instant::now();
    let status = command.env_remove("CARGO_TARGET_DIR").stdout(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?}");
    started.elapsed()
}

fn medians<const N: usize>(mut round: impl FnMut() -> [Duration; N]) -> [Duration; N] {
    // `--test` asks only whether a benchmark runs.
    let rounds = if env::args().any(|argument| argument == "--test") { 1 } else { 11 };
    let times: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|index| {
        let mut column: Vec<_> = times.iter().map(|round| round[index]).collect();
        column.sort();
        column[rounds / 2]
    })
}

fn main() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    for number in 0..100 {
        scratch.case(&format!("p/{number}"), format!("{number} 1\n"), format!("{}\n", number + 1));
    }
    scratch.arena(&["test", "p"]).expect(0, &["100 of 100"]);

    // The unoptimised build that `cargo arena` runs, and the time that Cargo takes to start it.
    let mut start = Command::new("cargo");
    start.args(["arena", "--version"]).current_dir(repository());
    time(&mut start);
    let mut arena = Command::new(repository().join("target/debug/arena"));
    arena.args(["test", "p"]).current_dir(scratch.path(""));
    let mut test = || time(&mut start) + time(&mut arena);
    let shell =
        |script| time(Command::new("bash").args(["-c", script]).current_dir(scratch.path("")));

    let [ours, by_hand, build] =
        medians(|| [test(), shell(SHELL_LOOP), shell("cargo build -q --profile checked -p p")]);
    println!(
        "100 tiny cases: {ours:.0?}; a shell loop {by_hand:.0?}; Cargo's no-change build {build:.0?}"
    );
    println!(
        "(ours - Cargo's build) / the loop: {:.2}",
        ours.saturating_sub(build).div_duration_f64(by_hand)
    );

    let [after_save] = medians(|| {
        scratch.problem("p", "", SUM);
        [test()]
    });
    println!("the same after saving the solution: {after_save:.0?}");
}
