//! How many cases `stress` tries in a second, against a shell loop over the same programs.

#[allow(dead_code)]
#[path = "../tests/cli/scratch.rs"]
mod scratch;

use scratch::{Scratch, repository, run};
use std::process::Command;
use std::time::Instant;

const LARGEST: &str = include_str!("../../project/src/parts/starters/brute.rs");
const LIST: &str = "n in 1..=8\na[n] in -10..=10";
const LOOP: &str = r"for ((seed = 0; seed < COUNT; seed++)); do
    ./gen $seed >in; target/checked/p <in >out; BRUTE <in >answer; cmp out answer || exit
done";

/// `--test` asks only whether a benchmark runs.
fn rounds() -> usize {
    if std::env::args().any(|argument| argument == "--test") { 1 } else { 5 }
}

/// The unoptimised build that `cargo arena` runs.
fn arena(scratch: &Scratch, arguments: &[&str]) -> String {
    let mut arena = Command::new(repository().join("target/debug/arena"));
    run(arena.args(arguments).current_dir(scratch.path("")).env_remove("CARGO_TARGET_DIR")).stdout
}

fn rate_of_stress(scratch: &Scratch, flags: &[&str]) -> f64 {
    let said = arena(scratch, &[&["stress", "p", "--seconds", "2"], flags].concat());
    let (_, rate) = said.split_once(" a second").expect(&said).0.rsplit_once('(').unwrap();
    rate.replace(',', "").parse().unwrap()
}

fn rate_of_loop(scratch: &Scratch, brute: &str, count: u32) -> f64 {
    let (script, started) =
        (LOOP.replace("COUNT", &count.to_string()).replace("BRUTE", brute), Instant::now());
    run(Command::new("bash").args(["-c", &script]).current_dir(scratch.path(""))).expect(0, &[]);
    f64::from(count) / started.elapsed().as_secs_f64()
}

/// The median of rounds in which the two are taken in turn.
fn compare(what: &str, ours: impl Fn() -> f64, by_hand: impl Fn() -> f64) {
    let mut pairs: Vec<_> = (0..rounds()).map(|_| (ours(), by_hand())).collect();
    pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, by_hand) = pairs[pairs.len() / 2];
    println!("{what}: {ours:.0} a second; a shell loop {by_hand:.0}: {:.1} times", ours / by_hand);
}

fn compile(scratch: &Scratch, source: &str) {
    let mut rustc = Command::new("rustc");
    run(rustc.args(["-O", "--edition=2021", source]).current_dir(scratch.path(""))).expect(0, &[]);
}

fn main() {
    run(Command::new("cargo").args(["arena", "--version"]).current_dir(repository()))
        .expect(0, &[]);
    let scratch = Scratch::new();
    let generator = include_str!("../../project/src/parts/starters/gen.rs");
    scratch.problem("p", "", LARGEST);
    scratch.write("crates/problems/p/input.shape", LIST);
    scratch.write("gen.rs", generator);
    compile(&scratch, "gen.rs");
    arena(&scratch, &["run", "p"]);
    let brute = "target/checked/p";
    let by_hand = || rate_of_loop(&scratch, brute, 300);
    compare("from a shape", || rate_of_stress(&scratch, &["--brute", brute]), by_hand);
    compare(
        "from a generator",
        || rate_of_stress(&scratch, &["--brute", brute, "--gen", "gen"]),
        by_hand,
    );

    scratch.problem(
        "p",
        "",
        &LARGEST.replace(".max().unwrap()", ".fold(0, |best, &x| x.max(best))"),
    );
    arena(&scratch, &["run", "p"]);
    scratch.write("crates/problems/p/input.shape", "n in 1..=2e5\na[n] in -1e9..=1e9");
    scratch.write("crates/problems/p/brute.rs", LARGEST);
    arena(&scratch, &["stress", "p"]);
    let started = Instant::now();
    assert!(arena(&scratch, &["stress", "p"]).contains("    1\n    -1\n"));
    println!("finding and shrinking a mistake like the tutorial's: {:.2?}", started.elapsed());

    std::fs::remove_dir_all(scratch.path("testdata")).unwrap();
    scratch.problem("p", "", &LARGEST.replace("|io| {", "|io| for _ in 0..io.read() {"));
    scratch.write("crates/problems/p/input.shape", format!("tests t in 1..=1e4\n{LIST}"));
    scratch.write("gen.rs", generator.replace("\"{count}", "\"1\\n{count}"));
    compile(&scratch, "gen.rs");
    scratch.write(
        "brute.py",
        "for _ in range(int(input())):\n    input()\n    print(max(map(int, input().split())))\n",
    );
    let ours = || rate_of_stress(&scratch, &["--brute", "brute.py"]);
    compare("tests, with a Python brute force", ours, || {
        rate_of_loop(&scratch, "python3 brute.py", 30)
    });
}
