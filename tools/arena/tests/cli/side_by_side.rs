//! Two solutions on the same inputs, and solutions that are files from elsewhere.

use crate::scratch::{SUM, Scratch};
use serde_json::Value;

fn sum_problem() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.write("crates/problems/p/input.shape", "a in 1..=100, b in 1..=100");
    scratch.case("p/1", "2 2", "4");
    scratch.case("p/2", "2 3", "5");
    scratch
}

#[test]
fn test_and_bench_show_two_solutions_side_by_side() {
    let scratch = sum_problem();
    scratch.write("crates/problems/p/src/bin/product.rs", SUM.replace("a + b", "a * b"));
    let pair = ["p", "--bin", "main", "--bin", "product"];
    let run = |command, more: &[&str]| scratch.arena(&[&[command], &pair[..], more].concat());
    let phrases = [
        "main: 2 of 2 cases passed",
        "product: 1 of 2 cases passed: 1 WA",
        "just test p --bin product --case testdata/p/2.in",
        "times as long as main",
    ];
    run("test", &[]).expect(1, &phrases);
    run("bench", &[]).expect(0, &["all highest", "ratio", "times as long as main"]);

    let lines = run("test", &["--json"]).stdout;
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let lines: Vec<_> =
        lines.map(|it| format!("{}{}{}", it["case"], it["bin"], it["verdict"])).collect();
    assert_eq!(lines[2..], [r#""2""main""AC""#, r#""2""product""WA""#]);
    run("test", &["--bin", "main"]).expect(2, &["twice at most"]);
}

#[test]
fn a_file_from_elsewhere_is_never_taken_for_the_problems_own() {
    let scratch = sum_problem();
    scratch.write("theirs/main.rs", SUM.replace("a + b", "a * b"));
    scratch.arena(&["test", "p"]).expect(0, &[]);
    scratch.arena(&["test", "p", "--bin", "theirs/main.rs"]).expect(1, &["1 WA"]);
    for name in ["main.rs", "p.rs"] {
        scratch.write(name, scratch.read("theirs/main.rs"));
        scratch.arena(&["test", "p", "--bin", name]).expect(1, &["1 WA"]);
    }
    scratch.arena(&["list"]).expect(0, &["AC"]);
    scratch.arena(&["test", "p", "--bin", "crates/problems/p/src/main.rs"]).expect(0, &[]);
    scratch
        .arena(&["bundle", "p", "--bin", "theirs/main.rs"])
        .expect(2, &["only `test`, `stress`"]);
    scratch
        .arena(&["test", "p", "--bin", "gone/src/main.rs"])
        .expect(2, &["no file gone/src/main.rs"]);
}

#[test]
#[ignore = "needs c++ and python3"]
fn a_hack_is_found_for_a_solution_in_another_language() {
    let scratch = sum_problem();
    scratch.write("their one.py", "a, b = map(int, input().split())\nprint(a + b + 0 // (a - 1))");
    let phrases =
        ["the truth from main.rs", "The solution exited", "ZeroDivisionError", "stress-1.in"];
    scratch.arena(&["stress", "p", "--bin", "their one.py"]).expect(1, &phrases);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "1 1\n");
    assert_eq!(scratch.read("testdata/p/stress-1.out"), "2\n");

    let editorial =
        "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }";
    scratch.write("editorial.cpp", editorial);
    scratch.arena(&["test", "p", "--bin", "editorial.cpp"]).expect(0, &["3 of 3 cases passed"]);
    scratch
        .arena(&["bench", "p", "--bin", "editorial.cpp", "--seconds", "0"])
        .expect(0, &["The slowest of"]);
    scratch
        .arena(&["bench", "p", "--bin", "editorial.cpp", "--bin", "their one.py"])
        .expect(1, &["1 RE"]);
}
