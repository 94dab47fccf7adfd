//! Checkers.

use crate::scratch::{SUM, Scratch, run};
use std::process::Command;

/// A solution that prints 3, an answer of 5 and one of 4: for checkers that compare parity.
fn with_checker(file: &str, protocol: &str, source: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", &format!("checker = '{file}'\nprotocol = '{protocol}'"), SUM);
    scratch.write(&format!("crates/problems/p/{file}"), source);
    scratch.case("p/odd", "1 2", "5");
    scratch.case("p/even", "1 2", "4");
    scratch
}

#[test]
fn a_rust_checker_by_testlib_is_rebuilt_when_it_changes() {
    let source = r#"fn main() {
        let number = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().parse::<i32>();
        if number(2).unwrap() % 2 != number(3).unwrap() % 2 { eprintln!("other parity"); std::process::exit(1) }
    }"#;
    let scratch = with_checker("check.rs", "testlib", source);
    assert_eq!(scratch.verdicts("p"), "even WA, odd AC");
    scratch.arena(&["test"]).expect(1, &["other parity"]);
    scratch.write("crates/problems/p/check.rs", source.replace("!=", "=="));
    assert_eq!(scratch.verdicts("p"), "even AC, odd WA");
    scratch.write("crates/problems/p/check.rs", r#"include!("../../../shared.rs");"#);
    for (status, verdicts) in [(0, "even AC, odd AC"), (1, "even WA, odd WA")] {
        scratch.write("shared.rs", format!("fn main() {{ std::process::exit({status}) }}"));
        assert_eq!(scratch.verdicts("p"), verdicts);
    }
    scratch.write("crates/problems/p/check.rs", "fn main() { oops }");
    for test in [&["test"][..], &["test", "--json"]] {
        scratch.arena(test).expect(1, &["2 FAIL", "the checker does not compile", "`oops`"]);
    }
}

#[test]
#[ignore = "needs c++"]
fn a_cpp_checker_by_icpc_is_rebuilt_when_its_header_changes() {
    let source = r#"#include <fstream>
        #include <iostream>
        #include "my lib/modulus.h"
        int main(int, char** argv) {
            int answer, output;
            std::ifstream(argv[2]) >> answer;
            std::cin >> output;
            if (answer % MODULUS == output % MODULUS) return 42;
            std::ofstream(std::string(argv[3]) + "judgemessage.txt") << "other parity";
            return 43;
        }"#;
    let scratch = with_checker("check.cpp", "icpc", source);
    scratch.write("crates/problems/p/my lib/modulus.h", "#define MODULUS 2");
    scratch.arena(&["test"]).expect(1, &["WA   even", "AC   odd", "other parity"]);
    scratch.write("crates/problems/p/my lib/modulus.h", "#define MODULUS 1");
    assert_eq!(scratch.verdicts("p"), "even AC, odd AC");

    let copy = Scratch::new();
    run(Command::new("cp").arg("-a").args([scratch.path("."), copy.path("")])).expect(0, &[]);
    copy.write("crates/problems/p/my lib/modulus.h", "#define MODULUS 2");
    assert_eq!(copy.verdicts("p"), "even WA, odd AC");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_that_breaks_is_not_a_wrong_answer() {
    for (protocol, source, why) in [
        ("testlib", "1 / 0", "ZeroDivisionError"),
        ("testlib", "def (", "SyntaxError"),
        ("testlib", "raise SystemExit(3)", "exited with status 3"),
        ("icpc", "pass", "exited with status 0"),
        ("testlib", "while True: pass", "the checker went over its"),
    ] {
        with_checker("check.py", protocol, source)
            .arena(&["test", "--case", "odd"])
            .expect(1, &["1 FAIL", why]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_checker_may_be_any_executable() {
    let scratch = with_checker("check", "testlib", "#!/bin/sh\necho not five; grep -q 5 \"$3\"\n");
    scratch.arena(&["test"]).expect(2, &["cannot run", "check", "chmod +x"]);
    scratch.write_script("crates/problems/p/check", &scratch.read("crates/problems/p/check"));
    scratch.arena(&["test"]).expect(1, &["WA   even", "not five", "AC   odd"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_script_saved_on_windows_runs_and_a_missing_interpreter_is_named() {
    let scratch = with_script("testlib", "if grep -q 5 \"$3\"\r\nthen exit 0\r\nfi\r\nexit 1\r\n");
    assert_eq!(scratch.verdicts("p"), "even WA, odd AC");
    scratch.write("crates/problems/p/check", "#!/no/such/shell\n");
    scratch.arena(&["test"]).expect(2, &["its first line names /no/such/shell"]);
}

fn with_script(protocol: &str, script: &str) -> Scratch {
    let line_end = if script.contains('\r') { "\r\n" } else { "\n" };
    let scratch = with_checker("check", protocol, "");
    scratch.write_script("crates/problems/p/check", &format!("#!/bin/sh{line_end}{script}"));
    scratch
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_score_is_shown_as_a_score() {
    for (words, exit, status, shown) in [
        ("partially correct (0) none", 0, 1, "0 points, partially correct"),
        ("partially correct (50) half", 50, 1, "50 points, partially correct"),
        ("points 0", 7, 1, "0 points"),
        ("points 12.5 good", 7, 0, "12.5 points"),
        ("points_info=3 good", 7, 0, "3 points"),
    ] {
        let scratch = with_script("testlib", &format!("echo '{words}' >&2; exit {exit}"));
        let summary =
            if status == 0 { "2 of 2 cases scored" } else { "0 of 2 cases passed: 2 SCORE" };
        scratch.arena(&["test"]).expect(status, &[summary, shown]);
        assert!(
            shown.starts_with(&format!("{} ", scratch.judged("p")[0]["score"].as_f64().unwrap()))
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn an_icpc_validator_gets_the_ans_and_its_flags_and_is_heard() {
    let script = r#"echo "answer $(cat "$2"), flags $4 $5" > "$3/teammessage.txt"; exit 43"#;
    let scratch = with_script("icpc", script);
    scratch.write("testdata/p/odd.ans", "77");
    scratch.arena(&["set", "p", "checker-args", "float_tolerance", "1e-6"]).expect(0, &[]);
    let ran = scratch.arena(&["test"]).expect(1, &["answer 77, flags float_tolerance 1e-6"]);
    assert_eq!(ran.stderr, "");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn an_icpc_validator_gets_each_pass_that_it_asks_for() {
    // The second pass adds 2 to the first's output, 3.
    let script = r#"read said
        if [ ! -e "$3/seen" ]; then touch "$3/seen"; echo "$said 2" > "$3/nextpass.in"; exit 42; fi
        [ "$said" = "$(cat "$2")" ] && exit 42 || exit 43"#;
    assert_eq!(with_script("icpc", script).verdicts("p"), "even WA, odd AC");
    let endless = with_script("icpc", r#"echo 1 2 > "$3/nextpass.in"; exit 42"#);
    endless.arena(&["test", "--case", "odd"]).expect(1, &["1 FAIL", "over 100 passes"]);
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_checker_that_add_writes_works_in_each_language() {
    let scratch = Scratch::new();
    for (name, expected) in [("1", " 3 "), ("2", "4"), ("3", ""), ("4", "3 3")] {
        scratch.case(&format!("p/{name}"), "1 2", expected);
    }
    for language in ["rs", "cpp", "py"] {
        scratch.problem("p", "", SUM);
        scratch.arena(&["add", "p", "checker", "--lang", language]).expect(0, &[]);
        let ran = run(scratch.command(&["test"]).env("CXX", "c++ -w"));
        ran.expect(1, &["AC   1", "1 of 4 cases passed: 3 WA"]);
    }
    scratch.write("crates/problems/p/checker.py", "# mine");
    scratch.arena(&["add", "p", "checker"]).expect(2, &["has its checker already"]);
    scratch.arena(&["set", "--unset", "p", "checker"]).expect(0, &[]);
    scratch.arena(&["add", "p", "checker", "--lang", "py"]).expect(0, &[]);
    assert_eq!(scratch.read("crates/problems/p/checker.py"), "# mine");
}
