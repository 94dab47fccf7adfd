//! A problem's validator: no input that it rejects reaches a solution.

use crate::scratch::{Ran, Scratch};

const STACK_SHAPE: &str = "q in 1..=2e5\nrepeat q:\n  either: 1, x in 1..=1e9\n  or: 2\n";
const NO_EMPTY_POP: &str = r#"fn main() { fastio::run(|io| {
    let mut height = 0;
    for _ in 0..io.read::<u32>() {
        if io.read::<u8>() == 1 { io.token(); height += 1 } else { height -= 1 }
        assert!(height >= 0, "a pop from an empty stack");
    }
}) }"#;

/// Pushes and pops, and panics at a pop from an empty stack or when `is_fine` does not hold.
fn stack_solution(is_fine: &str) -> String {
    format!(
        "fn main() {{ fastio::run(|io| {{
            let mut stack: Vec<u32> = Vec::new();
            for _ in 0..io.read::<u32>() {{
                if io.read::<u8>() == 1 {{ stack.push(io.read()); continue }}
                writeln!(io, \"{{}}\", stack.pop().unwrap());
                assert!({is_fine});
            }}
        }}) }}"
    )
}

fn stack_problem(validator: &str, source: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", &format!("validator = '{validator}'"), &stack_solution("true"));
    scratch.write("crates/problems/p/input.shape", STACK_SHAPE);
    let file = format!("crates/problems/p/{validator}");
    if source.starts_with("#!") {
        scratch.write_script(&file, source);
    } else {
        scratch.write(&file, source);
    }
    scratch
}

fn stress(scratch: &Scratch, seconds: &str) -> Ran {
    scratch.arena(&["stress", "p", "--seed", "1", "--seconds", seconds])
}

#[test]
fn rejected_inputs_are_counted_and_are_neither_run_nor_shrunk_to() {
    let scratch = stack_problem("validator.rs", NO_EMPTY_POP);
    stress(&scratch, "2").expect(0, &["that validator.rs accepts", "The validator rejected"]);
    // An illegal input makes the solution panic too, and a lone pop is the smallest of all.
    scratch.write("crates/problems/p/src/main.rs", stack_solution("stack.len() < 2"));
    stress(&scratch, "600").expect(1, &["The solution panicked"]);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "4\n1 1\n1 1\n1 1\n2\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn inputs_grow_past_the_sizes_that_are_all_rejected() {
    let scratch = stack_problem("validator", "#!/bin/sh\nread q; [ $q -ge 20 ]");
    scratch.write("crates/problems/p/src/main.rs", "fn main() { panic!() }");
    stress(&scratch, "600").expect(1, &["The solution panicked"]);
    assert!(scratch.read("testdata/p/stress-1.in").starts_with("20\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_generators_inputs_are_validated_with_the_statuses_of_icpc() {
    let scratch = stack_problem("validator", "#!/bin/sh\nread q; [ $q = 2 ] && exit 42; exit 43");
    let generator = "fn main() {
        let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
        if seed % 50 == 1 { println!(\"2\\n1 5\\n2\") } else { println!(\"1\\n1 {seed}\") }
    }";
    scratch.write("crates/problems/p/gen.rs", generator);
    stress(&scratch, "2").expect(0, &["nearly all of them", "exited with status 43"]);
    assert_eq!(scratch.arena(&["gen", "p", "--seed", "2"]).expect(0, &[]).stdout, "2\n1 5\n2\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_validator_that_rejects_everything_or_a_sample_is_quoted() {
    let scratch = stack_problem("validator", "#!/bin/sh\necho FAIL never >&2; exit 3");
    stress(&scratch, "1").expect(2, &["rejected all of", "FAIL never"]);
    scratch.arena(&["gen", "p"]).expect(2, &["no legal input", "FAIL never"]);
    scratch.case("p/sample-1", "2\n1 5\n2\n", "5\n");
    stress(&scratch, "1").expect(2, &["rejects testdata/p/sample-1.in", "FAIL never"]);
    assert_eq!(scratch.verdicts("p"), "sample-1 AC");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_broken_validator_is_not_taken_for_a_rejection() {
    for (file, source, phrase) in [
        ("validator", "#!/bin/sh\nkill -SEGV $$", "The validator was killed by SIGSEGV"),
        ("validator", "#!/bin/sh\nwhile :; do :; done", "The validator hangs"),
        ("validator.rs", "fn main() { Vec::<u8>::new()[0]; }", "The fault is in the validator"),
        ("validator.rs", "fn main() { oops }", "validator.rs does not compile"),
    ] {
        let scratch = stack_problem(file, source);
        stress(&scratch, "1").expect(1, &[phrase]);
        assert!(!scratch.path("testdata/p").exists());
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn blanks_that_cannot_be_seen_do_not_make_a_case_illegal() {
    let strict = "#!/bin/sh\n[ \"$(cat; echo .)\" = \"$(printf '2\\n1 5\\n2\\n.')\" ]";
    let scratch = stack_problem("validator", strict);
    scratch.case("p/stress-1", "\u{feff}2\r\n1 5 \r\n2", "5\n");
    scratch.case("p/stress-2", "2 \n1 5\n2\n\n\n", "5\n");
    scratch.case("p/stress-3", "2\n1 6\n2\n", "6\n");
    assert_eq!(scratch.verdicts("p"), "stress-3 UNCHECKED, stress-1 AC, stress-2 AC");
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_validator_that_add_writes_works_in_each_language() {
    for language in ["rs", "cpp", "py"] {
        let scratch = Scratch::new();
        scratch.problem("p", "protocol = 'icpc'", "fn main() {}");
        scratch.write("crates/problems/p/input.shape", "n in 1..=9\na[1..=9] in 1..=9");
        scratch.arena(&["add", "p", "validator", "--lang", language]).expect(0, &["just stress"]);
        scratch.case("p/sample-1", "2\n5 7\n", "");
        stress(&scratch, "2").expect(0, &["The validator rejected"]);
        scratch.case("p/sample-2", "1\n5 7\n", "");
        stress(&scratch, "1").expect(2, &["rejects testdata/p/sample-2.in"]);
        scratch.arena(&["set", "--unset", "p", "validator"]).expect(0, &[]);
        stress(&scratch, "1").expect(0, &[]);
    }
}

#[test]
#[ignore = "needs python3"]
fn in_python_only_an_assertion_is_a_rejection() {
    for (source, status, phrase) in [
        ("assert False, 'no good'", 2, "the validator says:\n    no good"),
        ("print(undefined)", 1, "The fault is in the validator"),
        ("if", 1, "The fault is in the validator"),
    ] {
        stress(&stack_problem("validator.py", source), "1").expect(status, &[phrase]);
    }
}
