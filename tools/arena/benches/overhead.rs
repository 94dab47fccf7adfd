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
    tiny_cases();
    scored_cases();
    after_a_save();
    long_dialogue();
}

/// The unoptimised build that `cargo arena` runs. Cargo's time to start it is not counted.
fn arena(scratch: &Scratch, arguments: &[&str]) -> Command {
    let mut build = Command::new("cargo");
    time(build.args(["arena", "--version"]).current_dir(repository()));
    let mut arena = Command::new(repository().join("target/debug/arena"));
    arena.args(arguments).current_dir(scratch.path(""));
    arena
}

fn shell(scratch: &Scratch, script: &str) -> Duration {
    time(Command::new("bash").args(["-c", script]).current_dir(scratch.path("")))
}

fn after_a_save() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.case("p/1", "1 2", "3");
    scratch.arena(&["bundle"]).expect(0, &[]);
    let mut test = arena(&scratch, &["test", "p"]);
    time(&mut test);
    let [ours, by_hand] = medians(|| {
        scratch.problem("p", "", SUM);
        [time(&mut test), shell(&scratch, "rustc -O --edition 2021 target/submit/p.rs")]
    });
    let ratio = ours.div_duration_f64(by_hand);
    println!(
        "from a save to its verdict: {ours:.0?}; `rustc -O` of the bundle {by_hand:.0?}: {ratio:.2}"
    );
}

fn long_dialogue() {
    let scratch = Scratch::new();
    scratch.problem("p", "interactor = 'ping.rs'", include_str!("../tests/cli/programs/pong.rs"));
    scratch.write("crates/problems/p/ping.rs", include_str!("../tests/cli/programs/ping.rs"));
    scratch.write("testdata/p/1.in", "100000");
    scratch.arena(&["set", "p", "time-limit-ms", "20000"]).expect(0, &[]);
    let mut test = arena(&scratch, &["test", "p"]);
    time(&mut test);
    shell(&scratch, "rustc -O --edition 2021 crates/problems/p/ping.rs && mkfifo back");
    let direct = "./ping testdata/p/1.in <back | target/checked/p >back";
    let [ours, by_hand] = medians(|| [time(&mut test), shell(&scratch, direct)]);
    let ratio = ours.div_duration_f64(by_hand);
    println!("100,000 exchanges: {ours:.0?}; over direct pipes {by_hand:.0?}: {ratio:.2}");
}

fn tiny_cases() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    for number in 0..100 {
        scratch.case(&format!("p/{number}"), format!("{number} 1\n"), format!("{}\n", number + 1));
    }
    scratch.arena(&["test", "p"]).expect(0, &["100 of 100"]);

    let mut test = arena(&scratch, &["test", "p"]);
    let mut start = Command::new("cargo");
    start.args(["arena", "--version"]).current_dir(repository());
    let build = "cargo build -q --profile checked -p p";
    let [ours, start, by_hand, build] = medians(|| {
        [time(&mut test), time(&mut start), shell(&scratch, SHELL_LOOP), shell(&scratch, build)]
    });
    let ratio = |ours: Duration| ours.saturating_sub(build).div_duration_f64(by_hand);
    println!(
        "100 tiny cases: {ours:.0?}, of which Cargo's no-change build {build:.0?}; a shell loop {by_hand:.0?}"
    );
    println!(
        "  less that build: {:.2}; through `cargo arena`: {:.2}",
        ratio(ours),
        ratio(ours + start)
    );
}

/// Both ways run the solution and then the scorer on each input, two at a time, and keep the outputs.
fn scored_cases() {
    let scratch = Scratch::new();
    scratch.problem("p", "checker = 'vis.rs'\nprotocol = 'ahc'", SUM);
    let scorer = r#"fn main() {
        print!("Score = {}", std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap());
    }"#;
    scratch.write("crates/problems/p/vis.rs", scorer);
    for number in 0..1000 {
        scratch.write(&format!("testdata/p/in/{number:04}.txt"), format!("{number} 1\n"));
    }
    scratch.arena(&["test", "p"]).expect(0, &["1,000 of 1,000"]);
    shell(&scratch, "rustc -O crates/problems/p/vis.rs && mkdir out");

    let mut test = arena(&scratch, &["test", "p", "--jobs", "2"]);
    let xargs = "ls testdata/p/in | xargs -P 2 -I {} \
                 sh -c 'target/checked/p < testdata/p/in/{} > out/{} && ./vis testdata/p/in/{} out/{}'";
    let [ours, by_hand] = medians(|| [time(&mut test), shell(&scratch, xargs)]);
    let ratio = ours.div_duration_f64(by_hand);
    println!("1,000 scored cases: {ours:.0?}; `xargs -P` {by_hand:.0?}: {ratio:.2}");
}
