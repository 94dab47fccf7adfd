//! Generators and brute forces work as people usually write them.

use crate::scratch::{SUM, Scratch};

const STRESS: [&str; 6] = ["stress", "p", "--seconds", "2", "--seed", "1"];
const UNTIL_FOUND: [&str; 6] = ["stress", "p", "--seconds", "600", "--seed", "1"];

fn sum_problem(solution: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", solution);
    scratch.write("crates/problems/p/input.shape", "a in 1..=1e6, b in 1..=1e6");
    scratch
}

#[test]
#[ignore = "needs python3"]
fn a_recursion_error_is_the_brute_forces_fault_only_on_a_tiny_input() {
    let scratch = sum_problem(SUM);
    let recursive = "import threading\n\
                     def add(a, b): return b if a == 0 else add(a - 1, b) + 1\n\
                     def main(): print(add(*map(int, input().split())))\n";
    for start in ["main()", "threading.Thread(target=main).start()"] {
        scratch.write("crates/problems/p/brute.py", format!("{recursive}{start}"));
        scratch.arena(&STRESS).expect(0, &["passed"]);

        let endless = recursive.replace("a - 1", "a");
        scratch.write("crates/problems/p/brute.py", format!("{endless}{start}"));
        scratch.arena(&UNTIL_FOUND).expect(1, &["The brute force", "RecursionError"]);
    }
    assert!(!scratch.path("testdata/p/stress-1.in").exists());
}

#[test]
#[ignore = "needs c++"]
fn a_cpp_template_takes_itself_to_be_on_a_judge() {
    let scratch = sum_problem(&SUM.replace("a + b", "a + b + 40"));
    let brute = r#"#include <cstdio>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("input.txt", "r", stdin);
            freopen("output.txt", "w", stdout);
        #endif
            int a = 0, b = 0;
            scanf("%d %d", &a, &b);
            printf("%d\n", a + b);
        }"#;
    scratch.write("crates/problems/p/brute.cpp", brute);
    scratch.arena(&UNTIL_FOUND).expect(1, &["The solution gave a wrong answer"]);
    assert_eq!(scratch.read("testdata/p/stress-1.out"), "2\n");
}

#[test]
fn a_generator_gets_the_arguments_that_are_set() {
    let scratch = Scratch::new();
    scratch.problem("p", "", &SUM.replace("a + b", "a / (b + 5)"));
    let echo = r#"fn main() {
        println!("{}", std::env::args().skip(1).collect::<Vec<_>>().join(" "));
    }"#;
    scratch.write("crates/problems/p/gen.rs", echo);
    let generated = || scratch.arena(&["gen", "p", "--seed", "7"]).expect(0, &[]).stdout;
    assert_eq!(generated(), "7\n");

    scratch.arena(&["set", "p", "gen-args", "--", "-n", "--seed={seed}"]).expect(0, &[]);
    assert_eq!(generated(), "-n --seed=7\n");

    scratch.arena(&["set", "p", "gen-args", "3", "-5"]).expect(0, &["without {seed}"]);
    scratch.arena(&UNTIL_FOUND).expect(1, &["divide by zero"]);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "3 -5\n");
}
