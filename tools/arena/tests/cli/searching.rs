//! `bench` searches for a slow input, keeps it, and claims no more than it has tried.

use crate::scratch::Scratch;

const SEARCH: [&str; 6] = ["bench", "p", "--seconds", "600", "--seed", "1"];
const TABLE: [&str; 4] = ["bench", "p", "--seconds", "0"];
const KEPT: &str = "target/arena/p/slowest.in";

/// A solution that reads all the numbers into `a`, and never ends if `is_stuck` holds. So no test
/// depends on the speed of the machine.
fn stuck_when(is_stuck: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            while std::hint::black_box({is_stuck}) {{}}
            println!(\"{{}}\", a.len());
        }}"
    )
}

fn with_shape(shape: &str, is_stuck: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", &stuck_when(is_stuck));
    scratch.write("crates/problems/p/input.shape", shape);
    scratch
}

#[test]
fn a_slow_input_is_found_named_kept_and_run_first_the_next_time() {
    let is_all_one_prime = "a[0] > 20 && a[1..].iter().all(|&x| x == 999_999_900 + 37)";
    let scratch = with_shape("n in 1..=300\na[n] in 1..=1e9", is_all_one_prime);
    scratch.arena(&["gen", "p", "--worst"]).expect(2, &["just bench p"]);
    let passed = scratch.arena(&TABLE).expect(0, &["The slowest of 6 inputs took", KEPT]);
    assert!(!passed.stdout.contains("Every"), "{}", passed.stdout);

    scratch.arena(&SEARCH).expect(1, &["TLE ", "the largest prime", "seed 1", KEPT]);
    let worst = scratch.arena(&["gen", "p", "--worst"]).stdout;
    assert!(worst.contains("\n999999937 999999937 "), "{worst}");

    let again = scratch.arena(&SEARCH).expect(1, &["the largest prime", "no change"]);
    let first_row = again.stdout.lines().skip_while(|line| !line.contains("since last run")).nth(1);
    assert!(first_row.unwrap().contains("last slowest"), "{}", again.stdout);

    // Once the shape rules that input out, it is not held against the solution.
    scratch.write("crates/problems/p/input.shape", "n in 1..=300\na[n] in 1..=1e8");
    scratch.arena(&TABLE).expect(0, &["The slowest of 6 inputs took"]);
}

#[test]
fn a_run_that_was_stopped_is_not_shown_as_a_measured_time() {
    let scratch = with_shape("x in 7..=7", "a[0] == 7");
    scratch.arena(&TABLE).expect(1, &[">100%"]);
    scratch.write("crates/problems/p/src/main.rs", stuck_when("false"));
    scratch.arena(&TABLE).expect(0, &["faster, was over the limit"]);
}

#[test]
fn the_search_ends_when_no_new_input_turns_up() {
    let scratch = with_shape("x in 1..=7", "false");
    scratch.arena(&SEARCH).expect(0, &["Searched 7 inputs", "The answers were not checked"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn no_input_that_the_validator_rejects_is_run() {
    let scratch = with_shape("x in 1..=7", "a[0] == 7 || a[0] == 2");
    scratch
        .write_script("crates/problems/p/legal", "#!/bin/sh\nread x; [ $x != 7 ] && [ $x != 2 ]\n");
    scratch.arena(&["set", "p", "validator", "legal"]).expect(0, &[]);
    scratch
        .arena(&SEARCH)
        .expect(0, &["Not legal, so not run:", "Searched 5 inputs", "2 more were not legal"]);
}

#[test]
fn a_generator_and_the_largest_saved_cases_are_timed_without_a_shape() {
    let scratch = Scratch::new();
    scratch.problem("p", "", &stuck_when("a[0] == 20 || a.len() == 700"));
    scratch.arena(&TABLE).expect(2, &["has no shape"]);
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()) }";
    scratch.write("crates/problems/p/gen.rs", generator);
    scratch.arena(&SEARCH).expect(1, &["UNCHECKED gen.rs 1", "TLE gen.rs 20"]);

    scratch.case("p/large", "1 ".repeat(700), "700");
    let with_criterion_flag = [&TABLE[..], &["--", "--quick"]].concat();
    scratch.arena(&with_criterion_flag).expect(1, &["TLE large", "is for criterion"]);
}
