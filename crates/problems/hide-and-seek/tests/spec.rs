#[allow(dead_code)] // Its `main`.
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/bin/textbook.rs"]
mod textbook;

use testkit::prelude::*;
use textbook::seconds_from;

const MAX: usize = 100_000;

#[derive(Debug)]
struct Case {
    start: usize,
    goal: usize,
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.start, self.goal)
    }
}

fn spec() -> Spec<Case> {
    let position = || prop_oneof![0..=20_usize, 0..=300_usize];
    let cases = (position(), position()).prop_map(|(start, goal)| Case { start, goal });
    Spec::new(solution::solve, textbook::solve, cases)
        .worst_case("whole-line", || Case { start: 0, goal: MAX })
        .worst_case("all-the-way-back", || Case { start: MAX, goal: 0 })
        .worst_case("alternating-bits", || Case { start: 0, goal: 0b1_0101_0101_0101_0101 })
}

testkit::tests!(spec, "../../../testdata");

fn solve(input: &str) -> Result<String, String> {
    let output = fastio::run_in_memory(input.as_bytes(), solution::solve);
    Ok(String::from_utf8(output.map_err(|error| error.to_string())?).unwrap())
}

#[test]
fn the_reference_passes_the_saved_cases() {
    spec().with_solution(textbook::solve).check_saved_cases("../../../testdata/hide-and-seek");
}

#[test]
fn worst_cases_agree_with_the_reference() {
    spec().check_worst_cases();
}

#[test]
fn every_goal_from_several_starts() {
    for start in [0, 1, 5, 777, 33_333, 50_001, MAX] {
        for (goal, seconds) in seconds_from(start, 2 * MAX).into_iter().enumerate().take(MAX + 1) {
            let input = format!("{start} {goal}");
            assert_eq!(solve(&input), Ok(format!("{seconds}\n")), "{input}");
        }
    }
}

#[test]
fn positions_far_past_the_statement() {
    assert_eq!(solve("1000000000000000000 0").unwrap(), "1000000000000000000\n");
    assert_eq!(solve(&format!("0 {}", 1_u64 << 59)).unwrap(), "60\n");
    assert_eq!(solve(&format!("1 {}", (1_u64 << 59) - 1)).unwrap(), "60\n");
}

#[test]
fn bad_input_is_refused() {
    let expected = "line 1: expected a position in 0..=1000000000000000000, found";
    for (input, found) in [
        ("", "the end of the input"),
        ("5", "the end of the input"),
        ("-1 5", "\"-1\""),
        ("5 1000000000000000001", "\"1000000000000000001\""),
    ] {
        assert_eq!(solve(input), Err(format!("{expected} {found}")));
    }
}

#[test]
fn never_stepping_back_past_the_goal_is_caught() {
    let found = spec().with_solution(|io| {
        let (start, goal): (usize, usize) = io.read();
        writeln!(io, "{}", seconds_from(start, start.max(goal))[goal]);
    });
    let input = found.counterexample().expect("the mistake is caught");
    assert!(input.split_whitespace().all(|number| number.parse::<u32>().unwrap() < 16), "{input}");
}
