//! A solution is not blamed for an input that is outside its shape, and `gen` prints one inside it.

use crate::scratch::{Ran, SUM, Scratch, repository};
use serde_json::{Value, json};
use std::fs;

const SHAPE: &str = "crates/problems/p/input.shape";
const DIVIDE: &str = r#"fn main() { fastio::run(|io| {
    let (a, b): (i64, i64) = io.read();
    writeln!(io, "{}", a / b);
}) }"#;

fn stress(scratch: &Scratch, more: &[&str]) -> Ran {
    scratch.arena(&[&["stress", "p", "--seed", "1", "--seconds", "2"], more].concat())
}

/// A right solution, with a case that `stress` saved under a shape which allowed a zero.
fn with_illegal_case() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", DIVIDE);
    scratch.case("p/sample-1", "6 3\n", "2\n");
    scratch.write("testdata/p/stress-1.in", "0 0\n");
    scratch.write(SHAPE, "a in 0..=9, b in 0..=9");
    scratch
}

fn listed(scratch: &Scratch) -> Value {
    serde_json::from_str(&scratch.arena(&["list", "--json"]).stdout).unwrap()
}

#[test]
fn a_saved_case_that_the_mended_shape_rules_out_is_named_and_blocks_nothing() {
    let scratch = with_illegal_case();
    assert_eq!(scratch.verdicts("p"), "sample-1 AC, stress-1 RE");
    scratch.write(SHAPE, "a in 0..=9, b in 1..=9");
    assert_eq!(listed(&scratch)["edited"], true);

    let named = ["stress-1 is left unjudged", "does not fit"];
    scratch.arena(&["test"]).expect(0, &named).expect(0, &["1 of 1 case passed; 1 more ruled out"]);
    scratch.write("other.rs", DIVIDE);
    scratch
        .arena(&["test", "p", "--bin", "main", "--bin", "other.rs"])
        .expect(0, &["main: 1 of 1 case passed; 1 more ruled out"]);
    scratch.arena(&["bundle", "p"]).expect(0, &named);
    stress(&scratch, &[]).expect(0, &named);
    scratch.arena(&["list"]).expect(0, &["2 (stress-1 ruled out)  AC"]);
    assert_eq!(listed(&scratch)["ruled_out"], json!(["stress-1"]));
    let line = &scratch.judged("p")[0];
    assert_eq!(line["verdict"], "UNCHECKED");
    assert!(line["ruled_out"].as_str().unwrap().contains("does not fit"), "{line}");
    scratch.arena(&["test", "p", "--case", "stress-1"]).expect(1, &["RE", "does not fit"]);

    fs::remove_file(scratch.path(SHAPE)).unwrap();
    assert_eq!(listed(&scratch)["edited"], true);
}

#[test]
fn a_shape_that_is_at_fault_hides_no_failure() {
    let scratch = with_illegal_case();
    for shape in ["a in 0..=9, b 1..=9", "a in 0..=9, b in 5..=9"] {
        scratch.write(SHAPE, shape);
        assert_eq!(scratch.verdicts("p"), "sample-1 AC, stress-1 RE");
    }
    scratch.write(SHAPE, "a in 0..=9, b in 1..=9");
    fs::rename(scratch.path("testdata/p/stress-1.in"), scratch.path("testdata/p/stress-mine.in"))
        .unwrap();
    assert_eq!(scratch.verdicts("p"), "sample-1 AC, stress-mine RE");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn only_a_validator_that_works_rules_a_case_out() {
    let scratch = with_illegal_case();
    scratch.write_script("crates/problems/p/validator", "");
    scratch.arena(&["set", "p", "validator", "validator"]).expect(0, &[]);
    for (script, status, phrase) in [
        ("read a b; [ $b != 0 ]", 0, "stress-1 is left unjudged"),
        ("exit 1", 1, "rejects testdata/p/sample-1.in"),
        ("kill -SEGV $$", 1, "is broken"),
    ] {
        scratch.write("crates/problems/p/validator", format!("#!/bin/sh\n{script}"));
        scratch.arena(&["test"]).expect(status, &[phrase]);
    }
    // With no case from `stress`, the broken validator is not even run.
    fs::remove_file(scratch.path("testdata/p/stress-1.in")).unwrap();
    assert!(!scratch.arena(&["test"]).expect(0, &[]).stderr.contains("validator"));
}

#[test]
fn a_draft_is_called_a_guess_and_rules_nothing_out_until_it_is_edited() {
    let scratch = Scratch::new();
    scratch.problem("p", "", "fn main() { panic!() }");
    scratch.case("p/sample-1", "6 3\n", "2\n");
    scratch.arena(&["add", "p", "shape"]).expect(0, &["structure and its bounds are guesses"]);
    stress(&scratch, &[]).expect(1, &["a draft that was never edited"]);
    scratch.write("testdata/p/stress-2.in", "words\n");
    assert_eq!(scratch.verdicts("p"), "sample-1 RE, stress-1 RE, stress-2 RE");

    scratch.write(SHAPE, scratch.read(SHAPE) + "where 1 < 2\n");
    assert!(!stress(&scratch, &[]).expect(1, &["stress-2 is left"]).stderr.contains("draft"));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn every_conclusion_says_that_a_generators_input_does_not_fit() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.case("p/sample-1", "6 3\n", "9\n");
    scratch.write(SHAPE, "a in 0..=9, b in 0..=9");
    scratch.write_script("gen", "#!/bin/sh\necho 10 10");
    for (brute, status, phrase) in [
        ("echo 20", 0, "passed"),
        ("exit 1", 1, "The fault is in the brute force"),
        ("echo 0", 1, "The brute force gave a wrong answer"),
        ("echo 9", 1, "leaves it unjudged"),
    ] {
        scratch.write_script("brute", &format!("#!/bin/sh\n{brute}"));
        let ran = stress(&scratch, &["--gen", "gen", "--brute", "brute"]);
        ran.expect(status, &[phrase, "may be illegal", "input | 10 10"]);
    }
}

#[test]
fn a_test_is_not_run_alone_where_there_must_be_two() {
    let scratch = Scratch::new();
    // It leaves a file behind if it is ever given one test.
    let source = format!(
        "fn main() {{ fastio::run(|io| {{
            let tests: u8 = io.read();
            if tests < 2 {{ std::fs::write({:?}, \"\").unwrap() }}
            for _ in 0..tests {{ assert!(io.read::<u8>() != 7) }}
        }}) }}",
        scratch.path("ran-alone").to_str().unwrap()
    );
    scratch.problem("p", "", &source);
    scratch.write(SHAPE, "tests t in 2..=50\nx in 1..=9");
    scratch.case("p/late", "4\n1\n2\n7\n3\n", "");
    scratch.case("p/early", "4\n7\n2\n1\n3\n", "");
    let ran = scratch.arena(&["test"]).expect(1, &["in test 3 of 4; it was not run alone"]);
    assert_eq!(ran.stdout.matches("in test").count(), 1, "{}", ran.stdout);
    stress(&scratch, &[]).expect(1, &["panicked"]);
    assert!(scratch.arena(&["gen", "p"]).stdout.lines().count() >= 3);
    assert!(!scratch.path("ran-alone").exists());
}

#[test]
fn gen_prints_only_an_input_and_a_seed_repeats_it() {
    let scratch = Scratch::new();
    scratch.problem("p", "", "it need not compile");
    scratch.arena(&["gen", "p"]).expect(2, &["just add p shape"]);
    scratch.write(SHAPE, "n in 1..=2e5\na[n] in -1e9..=1e9");
    let input_for = |seed: &str| scratch.arena(&["gen", "p", "--seed", seed]).expect(0, &[]).stdout;

    let first = scratch.arena(&["gen", "p"]).expect(0, &[]);
    let seed = first.stderr.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert_eq!(input_for(seed), first.stdout);
    let (count, list) = first.stdout.split_once('\n').unwrap();
    assert_eq!(count.parse(), Ok(list.split(' ').count()));
    assert!(list.len() < 200, "{list}");
    assert_ne!(input_for("1"), input_for("2"));

    scratch.write("crates/problems/p/gen.rs", r#"fn main() { println!("1\n777") }"#);
    assert_eq!(input_for("1"), "1\n777\n");
    scratch.write("crates/problems/p/gen.rs", r#"fn main() { println!("2\n777") }"#);
    assert_eq!(scratch.arena(&["gen", "p"]).expect(2, &["does not fit"]).stdout, "");
}

#[test]
fn the_shapes_of_the_shipped_problems_accept_their_cases() {
    for problem in ["hide-and-seek", "robot-dock", "wall-breaking"] {
        let mut arena = Scratch::empty().command(&["gen", problem]);
        let ran = crate::scratch::run(arena.current_dir(repository()));
        assert!(!ran.expect(0, &["input.shape"]).stdout.is_empty());
    }
}
