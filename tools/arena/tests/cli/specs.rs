//! `spec`, `stress` and `bench`.

use crate::scratch::{Scratch, run};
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
struct Walk {
    scratch: Scratch,
    name: &'static str,
    template: String,
}

const RIGHT: &str = r#"writeln!(io, "{}", _numbers.iter().max().unwrap())"#;

impl Walk {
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
}

#[test]
fn stress_finds_shrinks_and_saves_a_failure_once() {
    let walk = Walk::start("found", "");
    let stress = ["stress", "found", "--seconds", "1", "--seed", "7"];
    walk.scratch.arena(&stress).expect(2, &["unfinished"]);
    walk.set("", RIGHT).arena(&stress).expect(0, &["random cases passed"]);

    let scratch = walk.set("best = best.max(0)", RIGHT);
    scratch.arena(&stress).expect(1, &["wrong answer", "Saved as", "--seed 7"]);
    scratch.arena(&stress).expect(1, &["Already saved"]);
    assert_eq!(scratch.list("testdata/found"), ["stress-1.in", "stress-1.out"]);
    assert_eq!(scratch.read("testdata/found/stress-1.in"), "1\n-1\n");
    assert_eq!(scratch.verdicts("found"), "stress-1 WA");

    walk.set("", RIGHT)
        .write("crates/problems/found/src/bin/other.rs", solution("best = best.min(4)"));
    scratch.arena(&[&stress[..], &["--bin", "other"]].concat()).expect(1, &["found --bin other"]);
    assert_eq!(scratch.read("testdata/found/stress-2.in"), "1\n5\n");
}

#[test]
fn stress_names_what_broke() {
    let walk = Walk::start("broke", "");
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
        let scratch = walk.set(&mistake, RIGHT);
        scratch.arena(&stress).expect(1, &[phrase, "Saved as"]);
        assert_eq!(scratch.read("testdata/broke/stress-1.in"), "1\n3\n");
        assert_eq!(scratch.read("testdata/broke/stress-1.out"), "3\n");
        fs::remove_dir_all(scratch.path("testdata")).unwrap();
    }
    let exits = walk.set("writeln!(io, \"{best}\"); io.flush(); std::process::exit(0)", RIGHT);
    exits.arena(&stress).expect(1, &["it passes this case, so nothing was saved"]);
    walk.set("", "panic!(\"oops\")").arena(&stress).expect(1, &["The reference failed", "oops"]);
    let spec = "crates/problems/broke/tests/spec.rs";
    let bad_generator =
        walk.set("", RIGHT).read(spec).replace("row(numbers)", "row(&numbers[3..])");
    walk.scratch.write(spec, bad_generator);
    walk.scratch.arena(&stress).expect(1, &["The generator failed"]);
    let no_cases = walk
        .set("", RIGHT)
        .read(spec)
        .replace(".prop_map(", ".prop_filter(\"\", |_| false).prop_map(");
    walk.scratch.write(spec, no_cases);
    walk.scratch
        .arena(&stress)
        .expect(1, &["The generator failed", "a filter lets almost no case"]);
    assert!(!walk.scratch.path("testdata").exists());
}

#[test]
fn stress_believes_only_what_it_has_compared() {
    let walk = Walk::start("doubt", "");
    let stress = ["stress", "doubt", "--seconds", "1", "--seed", "1"];
    let printed = r#"println!("{}", _numbers.iter().max().unwrap())"#;
    walk.set("", printed).arena(&stress).expect(2, &["`println!`"]);
    walk.set(r#"print!("debug")"#, RIGHT).arena(&stress).expect(2, &["printed \"debug"]);
    walk.set("const ONE: i64 = 1; best *= crate::ONE", RIGHT)
        .arena(&stress)
        .expect(1, &["`super::`"]);

    walk.scratch.case("doubt/sample-1", "2\n1 5\n", "5\n");
    let wrong = walk.set("", &RIGHT.replace("max", "min"));
    wrong.arena(&stress).expect(
        1,
        &["The reference gave a wrong answer", "sample-1", "proves nothing", "--seed 1"],
    );
    assert_eq!(walk.scratch.list("testdata/doubt"), ["sample-1.in", "sample-1.out"]);
}

#[test]
fn a_failure_that_was_found_outlives_a_later_crash() {
    let walk = Walk::start("kept", "");
    let aborts = format!("if _numbers == [0] {{ std::process::abort() }} {RIGHT}");
    let scratch = walk.set("best += 1", &aborts);
    scratch
        .arena(&["stress", "kept", "--seed", "1"])
        .expect(1, &["The solution gave a wrong", "Saved as"]);
}

#[test]
fn stress_compares_as_test_does() {
    // Its binary has the name of its test.
    let walk = Walk::start("spec", "float-tolerance = 0.01");
    let stress = ["stress", "spec", "--seconds", "1"];
    let off_by = |error| {
        format!(r#"writeln!(io, "{{}}", *_numbers.iter().max().unwrap() as f64 + {error})"#)
    };
    walk.set("", &off_by("0.001")).arena(&stress).expect(0, &[]);
    walk.set("", &off_by("0.1")).arena(&stress).expect(1, &["wrong answer"]);
}

#[test]
fn bench_answers_whether_it_will_pass() {
    let walk = Walk::start("timed", "");
    walk.scratch.arena(&["bench"]).expect(2, &["unfinished"]);
    walk.set("", RIGHT)
        .arena(&["bench"])
        .expect(0, &["timed/largest/reference", "AC largest", "1.0 MB"]);
    walk.set("best += 1", RIGHT).arena(&["bench"]).expect(1, &["WA largest"]);
    let overflows = "if count > 100 { best = (best as i32 * count as i32).into() }";
    walk.set(overflows, "assert!(count < 100)")
        .arena(&["bench"])
        .expect(1, &["RE largest", "with overflow", "that the case is legal"]);
    let wraps = r#"writeln!(io, "{}", _numbers[0] as i32 * count as i32)"#;
    walk.set(overflows, wraps).arena(&["bench"]).expect(1, &["RE largest"]);
    walk.set("best *= count as i64", wraps)
        .arena(&["bench"])
        .expect(0, &["UNCHECKED largest", "the reference panicked", "with overflow"]);
    let hog = "std::hint::black_box(vec![1_u8; 100 << 20])";
    let ran = walk.set(hog, "loop {}").arena(&["bench"]);
    ran.expect(1, &["MLE largest", "the reference is too slow", "left out", "%, was"]);
}

#[test]
fn a_specs_own_tests_fail_without_saved_cases() {
    let walk = Walk::start("bare", "");
    let scratch = walk.set("", RIGHT);
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.env("CARGO_TARGET_DIR", scratch.target.as_ref().unwrap());
        run(cargo.args(arguments).current_dir(scratch.path("")))
    };
    cargo(&["test"]).expect(101, &["has no case with an expected output"]);
    scratch.case("bare/1", "1 5", "5");
    cargo(&["test"]).expect(0, &["saved_cases_pass ... ok"]);
    cargo(&["bench", "--bench", "worst_cases", "--", "--test"])
        .expect(0, &["Testing bare/largest/solution"]);
}
