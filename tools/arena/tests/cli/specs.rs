//! `spec`, `stress` and `bench`.

use crate::scratch::{Ran, Scratch, run};
use std::fs;
use std::path::Path;
use std::process::Command;

/// The largest of some numbers, unless `mistake` gets in the way.
fn solution(mistake: &str) -> String {
    format!(
        "fn main() {{ fastio::run(solve) }}
        pub fn solve(io: &mut fastio::Io) {{
            let count = io.read();
            let mut best: i64 = *io.read_vec(count).iter().max().unwrap();
            {mistake};
            writeln!(io, \"{{best}}\");
        }}"
    )
}

/// A problem whose spec is the template, with `brute_force` in place of its `todo!()`.
struct SpecProblem {
    scratch: Scratch,
    name: &'static str,
    template: String,
}

const RIGHT: &str = r#"writeln!(io, "{}", _numbers.iter().max().unwrap())"#;

impl SpecProblem {
    fn start(name: &'static str, settings: &str) -> Self {
        let mut scratch = Scratch::new();
        // Shared and kept, so that proptest and criterion are compiled only once.
        scratch.target = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("specs"));
        scratch.problem(name, settings, &solution(""));
        scratch.arena(&["stress", name]).expect(2, &[&format!("just spec {name}")]);
        scratch.arena(&["spec", name]).expect(0, &[]);
        scratch.arena(&["spec", name]).expect(2, &["already"]);
        let template = scratch.read(&format!("crates/problems/{name}/tests/spec.rs"));
        Self { scratch, name, template }
    }

    fn set(&self, mistake: &str, brute_force: &str) -> &Scratch {
        let spec = self.template.replace(r#"todo!("write the brute force")"#, brute_force);
        self.scratch.write(&format!("crates/problems/{}/tests/spec.rs", self.name), spec);
        self.scratch
            .write(&format!("crates/problems/{}/src/main.rs", self.name), solution(mistake));
        &self.scratch
    }

    /// Writes a file beside the problem's manifest.
    fn write(&self, file: &str, content: &str) {
        self.scratch.write(&format!("crates/problems/{}/{file}", self.name), content);
    }

    fn change_setting(&self, key: &str, value: &str) {
        self.scratch.arena(&["set", self.name, key, value]).expect(0, &[]);
    }

    /// Runs Cargo itself, with no arena.
    fn cargo(&self, arguments: &[&str]) -> Ran {
        let mut cargo = Command::new("cargo");
        cargo.env("CARGO_TARGET_DIR", self.scratch.target.as_ref().unwrap());
        run(cargo.args(arguments).current_dir(self.scratch.path("")))
    }
}

#[test]
fn stress_finds_shrinks_and_saves_a_failure_once() {
    let problem = SpecProblem::start("found", "");
    let stress = ["stress", "found", "--seconds", "1", "--seed", "7"];
    problem.scratch.arena(&stress).expect(2, &["unfinished"]);
    problem.set("", RIGHT).arena(&stress).expect(0, &["random cases passed"]);

    let scratch = problem.set("best = best.max(0)", RIGHT);
    scratch.arena(&stress).expect(1, &["wrong answer", "Saved as", "--seed 7"]);
    scratch.arena(&stress).expect(1, &["Already saved"]);
    assert_eq!(scratch.list("testdata/found"), ["stress-1.in", "stress-1.out"]);
    assert_eq!(scratch.read("testdata/found/stress-1.in"), "1\n-1\n");
    assert_eq!(scratch.verdicts("found"), "stress-1 WA");

    problem
        .set("", RIGHT)
        .write("crates/problems/found/src/bin/other.rs", solution("best = best.min(4)"));
    scratch.arena(&[&stress[..], &["--bin", "other"]].concat()).expect(1, &["found --bin other"]);
    assert_eq!(scratch.read("testdata/found/stress-2.in"), "1\n5\n");
}

#[test]
fn stress_names_what_broke() {
    let problem = SpecProblem::start("broke", "");
    let stress = ["stress", "broke", "--seed", "1"];
    let recursion = "fn dive(n: i64) -> i64 { std::hint::black_box(dive(n)) + 1 }";
    for (mistake, phrase) in [
        ("assert!(best != 3)".to_owned(), "src/main.rs:5"),
        ("while best == 3 {}".into(), "The solution hangs"),
        (
            format!("{recursion} if best == 3 {{ best = dive(best) }}"),
            "The solution had a stack overflow",
        ),
    ] {
        let scratch = problem.set(&mistake, RIGHT);
        scratch.arena(&stress).expect(1, &[phrase, "Saved as"]);
        assert_eq!(scratch.read("testdata/broke/stress-1.in"), "1\n3\n");
        assert_eq!(scratch.read("testdata/broke/stress-1.out"), "3\n");
        fs::remove_dir_all(scratch.path("testdata")).unwrap();
    }
    let exits = problem.set("writeln!(io, \"{best}\"); io.flush(); std::process::exit(0)", RIGHT);
    exits.arena(&stress).expect(1, &["it passes this case, so nothing was saved"]);
    problem.set("", "panic!(\"oops\")").arena(&stress).expect(1, &["The reference failed", "oops"]);
    let spec = "crates/problems/broke/tests/spec.rs";
    let bad_generator =
        problem.set("", RIGHT).read(spec).replace("row(numbers)", "row(&numbers[3..])");
    problem.scratch.write(spec, bad_generator);
    problem.scratch.arena(&stress).expect(1, &["The generator failed"]);
    let no_cases = problem
        .set("", RIGHT)
        .read(spec)
        .replace(".prop_map(", ".prop_filter(\"\", |_| false).prop_map(");
    problem.scratch.write(spec, no_cases);
    problem
        .scratch
        .arena(&stress)
        .expect(1, &["The generator failed", "a filter lets almost no case"]);
    assert!(!problem.scratch.path("testdata").exists());
}

#[test]
fn stress_believes_only_what_it_has_compared() {
    let problem = SpecProblem::start("doubt", "");
    let stress = ["stress", "doubt", "--seconds", "1", "--seed", "1"];
    let printed = r#"println!("{}", _numbers.iter().max().unwrap())"#;
    problem.set("", printed).arena(&stress).expect(2, &["`println!`"]);
    problem.set(r#"print!("debug")"#, RIGHT).arena(&stress).expect(2, &["printed \"debug"]);
    problem.set("let _ = crate::solve", RIGHT).arena(&stress).expect(1, &["`super::`"]);

    problem.scratch.case("doubt/sample-1", "2\n1 5\n", "5\n");
    let wrong = problem.set("", &RIGHT.replace("max", "min"));
    wrong.arena(&stress).expect(
        1,
        &["The reference gave a wrong answer", "sample-1", "proves nothing", "--seed 1"],
    );
    assert_eq!(problem.scratch.list("testdata/doubt"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn a_failure_that_was_found_outlives_a_later_crash() {
    let problem = SpecProblem::start("kept", "");
    let aborts = format!("if _numbers == [0] {{ std::process::abort() }} {RIGHT}");
    let scratch = problem.set("best += 1", &aborts);
    scratch
        .arena(&["stress", "kept", "--seed", "1"])
        .expect(1, &["The solution gave a wrong", "Saved as"]);
}

#[test]
fn stress_compares_as_test_does() {
    // Its binary has the name of its test.
    let problem = SpecProblem::start("spec", "float-tolerance = 0.01");
    let stress = ["stress", "spec", "--seconds", "1"];
    let off_by = |error| {
        format!(r#"writeln!(io, "{{}}", *_numbers.iter().max().unwrap() as f64 + {error})"#)
    };
    problem.set("", &off_by("0.001")).arena(&stress).expect(0, &[]);
    problem.set("", &off_by("0.1")).arena(&stress).expect(1, &["wrong answer"]);

    let large_count = r#"writeln!(io, "{}", _numbers.iter().max().unwrap() + 1000)"#;
    let off_by_one = problem.set("best += 1001", large_count);
    off_by_one.arena(&stress).expect(0, &["passed only by float-tolerance"]);
}

#[test]
fn bench_answers_whether_it_will_pass() {
    let problem = SpecProblem::start("timed", "");
    problem.scratch.arena(&["bench"]).expect(2, &["unfinished"]);
    problem
        .set("", RIGHT)
        .arena(&["bench"])
        .expect(0, &["timed/largest/reference", "AC largest", "1.0 MB"]);
    problem.set("best += 1", RIGHT).arena(&["bench"]).expect(1, &["WA largest"]);
    let overflows = "if count > 100 { best = (best as i32 * count as i32).into() }";
    problem
        .set(overflows, "assert!(count < 100)")
        .arena(&["bench"])
        .expect(1, &["RE largest", "with overflow", "that the case is legal"]);
    let wraps = r#"writeln!(io, "{}", _numbers[0] as i32 * count as i32)"#;
    problem.set(overflows, wraps).arena(&["bench"]).expect(1, &["RE largest"]);
    problem
        .set("best *= count as i64", wraps)
        .arena(&["bench"])
        .expect(0, &["UNCHECKED largest", "the reference panicked", "with overflow"]);
    let hog = "std::hint::black_box(vec![1_u8; 100 << 20])";
    let ran = problem.set(hog, "loop {}").arena(&["bench"]);
    ran.expect(1, &["MLE largest", "the reference is too slow", "left out", "%, was"]);
}

#[test]
fn a_specs_own_tests_fail_without_saved_cases() {
    let problem = SpecProblem::start("bare", "");
    let scratch = problem.set("", RIGHT);
    problem.cargo(&["test"]).expect(101, &["has no case with an expected output"]);
    scratch.case("bare/1", "1 5", "5");
    problem.cargo(&["test"]).expect(0, &["saved_cases_pass ... ok"]);
    problem
        .cargo(&["bench", "--bench", "worst_cases", "--", "--test"])
        .expect(0, &["Testing bare/largest/solution"]);
}

/// Each of these checkers accepts the expected number with either sign.
const RUST_CHECKER: &str = r#"fn main() {
    let number = |argument| {
        let text = std::fs::read(std::env::args().nth(argument).unwrap()).unwrap();
        let mut number = 0_i64;
        fastio::run_in_memory(&text, |io| number = io.read()).unwrap();
        number.abs()
    };
    if number(2) != number(3) {
        eprintln!("not the same size");
        std::process::exit(1);
    }
}"#;
const CPP_CHECKER: &str = r#"#include <stdio.h>
int main(int, char** argv) {
    long output, answer;
    fscanf(fopen(argv[2], "r"), "%ld", &output);
    fscanf(fopen(argv[3], "r"), "%ld", &answer);
    if (output == answer || output == -answer) return 0;
    fputs("not the same size", stderr);
    return 1;
}"#;
const ICPC_CHECKER: &str = r#"import sys
if abs(int(input())) == abs(int(open(sys.argv[2]).read())):
    sys.exit(42)
open(sys.argv[3] + "judgemessage.txt", "w").write("not the same size")
sys.exit(43)
"#;

#[test]
fn plain_cargo_test_builds_and_asks_a_checker() {
    let problem = SpecProblem::start("checked", "");
    let scratch = problem.set("best = -best", RIGHT);
    let test = || problem.cargo(&["test", "--test", "spec", "saved_cases"]);
    for (file, source, protocol) in [
        ("checker.rs", RUST_CHECKER, "testlib"),
        ("checker.cpp", CPP_CHECKER, "testlib"),
        ("checker.py", ICPC_CHECKER, "icpc"),
    ] {
        problem.write(file, source);
        problem.change_setting("checker", file);
        problem.change_setting("protocol", protocol);
        scratch.case("checked/1", "1 5", "5");
        test().expect(0, &["saved_cases_pass ... ok"]);
        scratch.case("checked/1", "1 5", "6");
        test().expect(101, &["wrong answer not the same size"]);
    }
    problem.write("checker.rs", "not Rust");
    problem.change_setting("checker", "checker.rs");
    test().expect(101, &["the checker does not compile"]);
}

#[test]
fn stress_asks_the_checker() {
    let problem = SpecProblem::start("asked", "");
    problem.write("checker.rs", RUST_CHECKER);
    problem.change_setting("checker", "checker.rs");
    let stress = ["stress", "asked", "--seconds", "1", "--seed", "1"];
    problem.set("best = -best", RIGHT).arena(&stress).expect(0, &["passed"]);
    problem.set("best += 1", RIGHT).arena(&stress).expect(1, &["not the same size", "Saved as"]);
    problem.write("checker.rs", "fn main() { std::process::exit(9) }");
    problem.scratch.arena(&stress).expect(1, &["The checker failed", "status 9"]);
}

#[test]
fn stress_runs_another_binary_with_named_files_and_sees_it_hang() {
    let problem = SpecProblem::start("named", "input-file = 'in.txt'\noutput-file = 'out.txt'");
    let with_files = |mistake| {
        let main = r#"let input = std::fs::read("in.txt").unwrap();
            std::fs::write("out.txt", fastio::run_in_memory(&input, solve).unwrap()).unwrap()"#;
        solution(mistake).replace("fastio::run(solve)", main)
    };
    let stress = ["stress", "named", "--bin", "other", "--seconds", "1", "--seed", "1"];
    let scratch = problem.set("", RIGHT);
    problem.write("src/bin/other.rs", &with_files(""));
    scratch.arena(&stress).expect(0, &["passed"]);
    problem.write("src/bin/other.rs", &with_files("while best > 0 {}"));
    scratch.arena(&stress).expect(1, &["The solution hangs", "Saved as"]);
}

#[test]
fn plain_cargo_bench_stops_a_program_that_takes_too_much_memory() {
    let problem = SpecProblem::start("greedy", "");
    problem.set("let hog = vec![1_u8; 500 << 20]; loop { std::hint::black_box(&hog); }", RIGHT);
    problem
        .cargo(&["bench", "--bench", "worst_cases", "--", "--test"])
        .expect(101, &["the solution is left out: it went over its memory limit"]);
}

#[test]
fn a_failure_on_an_input_that_the_validator_rejects_is_not_saved() {
    let problem = SpecProblem::start("validated", "");
    let validator = "fn main() {
        assert!(!std::io::read_to_string(std::io::stdin()).unwrap().contains('-'), \"a negative\");
    }";
    problem.write("validator.rs", validator);
    problem.change_setting("validator", "validator.rs");
    // A spec needs no shape, so a broken one does not stop it.
    problem.write("input.shape", "n in");
    let scratch = problem.set("best = best.max(0)", RIGHT);
    let phrases = ["The spec made an input that the validator rejects", "a negative"];
    scratch.arena(&["stress", "validated", "--seed", "7"]).expect(1, &phrases);
    assert!(!scratch.path("testdata/validated/stress-1.in").exists());
}
