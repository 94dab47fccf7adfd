//! How many cases `stress` tries in a second, against a shell loop over the same programs.
//! With a Python brute force, also against a fresh interpreter for each case.

#[allow(dead_code)]
#[path = "../tests/cli/scratch.rs"]
mod scratch;

use scratch::{Scratch, repository, run};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;

const LARGEST: &str = include_str!("../../workspace/src/helpers/starters/brute.rs");
const PYTHON_LARGEST: &str = include_str!("../../workspace/src/helpers/starters/brute.py");
const USUAL_IMPORTS: &str = "import bisect, collections, functools, heapq, itertools, math, sys";
const LIST: &str = "n in 1..=8\na[n] in -10..=10";
const LOOP: &str = r"for ((seed = 0; seed < COUNT; seed++)); do
    ./gen $seed >in; target/checked/p <in >out; BRUTE <in >answer; cmp out answer || exit
done";

/// `PATH`, with the folder of the real `python3` first. A version manager's wrapper can take ten
/// times as long to start as Python does, which would flatter the forks.
static PATH: LazyLock<String> = LazyLock::new(|| {
    let python = run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let folder = Path::new(python.stdout.trim()).parent().unwrap();
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
});

/// `--test` asks only whether a benchmark runs.
fn rounds() -> usize {
    if std::env::args().any(|argument| argument == "--test") { 1 } else { 5 }
}

/// The unoptimised build that `cargo arena` runs.
fn arena(scratch: &Scratch, arguments: &[&str]) -> String {
    let mut arena = Command::new(repository().join("target/debug/arena"));
    arena.env("PATH", &*PATH);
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
    let mut bash = Command::new("bash");
    run(bash.args(["-c", &script]).env("PATH", &*PATH).current_dir(scratch.path("")))
        .expect(0, &[]);
    f64::from(count) / started.elapsed().as_secs_f64()
}

/// The median of rounds in which the two are taken in turn.
fn compare(what: &str, ours: impl Fn() -> f64, rival: &str, theirs: impl Fn() -> f64) {
    let mut pairs: Vec<_> = (0..rounds()).map(|_| (ours(), theirs())).collect();
    pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (ours, theirs) = pairs[pairs.len() / 2];
    println!("{what}: {ours:.0} a second; {rival} {theirs:.0}: {:.1} times", ours / theirs);
}

/// Only a `.py` file is forked, so the same text as an executable gets a fresh interpreter.
fn compare_forked_with_fresh(scratch: &Scratch, what: &str, brute: &str) {
    scratch.write("forked.py", brute);
    scratch.write_script("fresh", &format!("#!/usr/bin/env python3\n{brute}"));
    let rate = |file| rate_of_stress(scratch, &["--brute", file]);
    compare(what, || rate("forked.py"), "a fresh interpreter", || rate("fresh"));
}

fn compile(scratch: &Scratch, source: &str) {
    let mut rustc = Command::new("rustc");
    run(rustc.args(["-O", "--edition=2021", source]).current_dir(scratch.path(""))).expect(0, &[]);
}

fn main() {
    run(Command::new("cargo").args(["arena", "--version"]).current_dir(repository()))
        .expect(0, &[]);
    let scratch = Scratch::new();
    let generator = include_str!("../../workspace/src/helpers/starters/gen.rs");
    scratch.problem("p", "", LARGEST);
    scratch.write("crates/problems/p/input.shape", LIST);
    scratch.write("gen.rs", generator);
    compile(&scratch, "gen.rs");
    arena(&scratch, &["run", "p"]);
    let brute = "target/checked/p";
    let by_hand = || rate_of_loop(&scratch, brute, 300);
    compare(
        "from a shape",
        || rate_of_stress(&scratch, &["--brute", brute]),
        "a shell loop",
        by_hand,
    );
    compare(
        "from a generator",
        || rate_of_stress(&scratch, &["--brute", brute, "--gen", "gen"]),
        "a shell loop",
        by_hand,
    );
    compare_forked_with_fresh(&scratch, "a forked Python brute force", PYTHON_LARGEST);
    let with_imports = format!("{USUAL_IMPORTS}\n{PYTHON_LARGEST}");
    compare_forked_with_fresh(&scratch, "the same, with a template's imports", &with_imports);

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
    compare("tests, with a Python brute force", ours, "a shell loop", || {
        rate_of_loop(&scratch, "python3 brute.py", 30)
    });
}
