//! Checkers and interactors.

use crate::scratch::{SUM, Scratch, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;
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
fn a_checker_may_be_any_executable() {
    let scratch = with_checker("check", "testlib", "#!/bin/sh\necho not five; grep -q 5 \"$3\"\n");
    scratch.arena(&["test"]).expect(2, &["cannot run", "check", "chmod +x"]);
    fs::set_permissions(scratch.path("crates/problems/p/check"), fs::Permissions::from_mode(0o755))
        .unwrap();
    scratch.arena(&["test"]).expect(1, &["WA   even", "not five", "AC   odd"]);
}

#[test]
fn no_solution_is_run_without_its_interactor() {
    let scratch = Scratch::new();
    scratch.problem("p", "interactor = 'talk.rs'", r#"fn main() { eprintln!("I ran") }"#);
    scratch.write("crates/problems/p/talk.rs", "fn main() { oops }");
    scratch.write("testdata/p/1.in", "");
    let ran = scratch.arena(&["test"]).expect(1, &["1 FAIL", "the interactor does not compile"]);
    assert!(!ran.stdout.contains("I ran"), "{}", ran.stdout);
}

#[test]
fn waiting_for_a_slow_interactor_is_no_fault() {
    let scratch = Scratch::new();
    scratch.problem(
        "p",
        "interactor = 'talk.rs'",
        "fn main() { std::io::stdin().lines().count(); }",
    );
    // Longer than the solution's three seconds on the clock.
    let slow = r#"fn main() {
        for beat in 0..35 {
            println!("beat {beat}");
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }"#;
    scratch.write("crates/problems/p/talk.rs", slow);
    scratch.write("testdata/p/1.in", "");
    scratch.arena(&["test", "--case", "1"]).expect(0, &["AC", "interactor < beat 34"]);
}

#[test]
#[ignore = "needs python3"]
fn a_dialogue_blames_whoever_failed_first() {
    for protocol in ["testlib", "icpc"] {
        let scratch = Scratch::new();
        let settings = format!("interactor = 'talk.py'\nprotocol = '{protocol}'");
        scratch.problem("p", &settings, include_str!("programs/guesser.rs"));
        scratch.write("crates/problems/p/talk.py", include_str!("programs/interactor.py"));
        for word in ["crash", "play", "raise", "unflushed", "wrong"] {
            scratch.write(&format!("testdata/p/{word}.in"), format!("{word} 500"));
        }
        assert_eq!(scratch.verdicts("p"), "crash RE, play AC, raise FAIL, unflushed TLE, wrong WA");
        let phrases = ["interactor < wrong", "solution > ! 0", "not the number"];
        scratch.arena(&["test", "--case", "wrong"]).expect(1, &phrases);
        if protocol == "testlib" {
            scratch.arena(&["test", "--case", "unflushed"]).expect(1, &["flush each line"]);
            scratch
                .write("crates/problems/p/talk.py", "print('crash', flush=True)\nwhile True: pass");
            scratch.arena(&["test", "--case", "crash"]).expect(1, &["1 RE", "crashed on purpose"]);
        }
    }
}
