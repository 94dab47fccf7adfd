//! Interactive problems.

use crate::scratch::Scratch;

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

fn passes_and_shows_the_end_of_a_failure(turns: u32) {
    let scratch = Scratch::new();
    scratch.problem("p", "interactor = 'talk.rs'", include_str!("programs/pong.rs"));
    scratch.write("crates/problems/p/talk.rs", include_str!("programs/ping.rs"));
    scratch.write("testdata/p/1.in", turns.to_string());
    assert_eq!(scratch.verdicts("p"), "1 AC");
    let fatal = turns / 4;
    let wrong = include_str!("programs/pong.rs").replace("+ 1", &format!("+ 1 + number / {fatal}"));
    scratch.problem("p", "interactor = 'talk.rs'", &wrong);
    let end = [format!("interactor < {fatal}"), format!("solution > {}", fatal + 2)];
    scratch.arena(&["test"]).expect(1, &["1 WA", &end[0], &end[1]]);
}

#[test]
fn a_short_dialogue_is_recorded() {
    passes_and_shows_the_end_of_a_failure(100);
}

#[test]
fn a_long_dialogue_is_played_over_direct_pipes() {
    passes_and_shows_the_end_of_a_failure(20_000);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux says what a program waits for")]
fn flushing_is_not_blamed_for_a_solution_that_sleeps() {
    let scratch = Scratch::new();
    scratch.problem("p", "interactor = 'talk.rs'", "fn main() { loop { std::thread::park() } }");
    scratch.write("crates/problems/p/talk.rs", include_str!("programs/ping.rs"));
    scratch.write("testdata/p/1.in", "1");
    assert!(!scratch.arena(&["test"]).expect(1, &["1 TLE", "sleeps"]).stdout.contains("flush"));
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_interactor_that_add_writes_works_in_each_language() {
    let scratch = Scratch::new();
    let searcher = r#"fn main() { fastio::run(|io| {
        let (mut low, mut high) = (1, io.read::<i64>());
        while low < high {
            let middle = (low + high + 1) / 2;
            writeln!(io, "? {middle}");
            if io.token() == b"<" { high = middle - 1 } else { low = middle }
        }
        writeln!(io, "! {}", if low == 13 { "x".into() } else { low.min(99).to_string() });
        if low == 14 { writeln!(io, "! 1") }
        io.at_end();
    }) }"#;
    for (name, case) in [
        ("1", "1000 77"),
        ("2", "1000 500"),
        ("3", "1000 13"),
        ("4", "99999999999 5"),
        ("5", "1000 14"),
    ] {
        scratch.write(&format!("testdata/p/{name}.in"), case);
    }
    for language in ["rs", "cpp", "py"] {
        scratch.problem("p", "", searcher);
        scratch.arena(&["add", "p", "interactor", "--lang", language]).expect(0, &[]);
        assert_eq!(scratch.verdicts("p"), "1 AC, 2 WA, 3 WA, 4 WA, 5 WA", "{language}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_checker_has_its_say_after_an_interactors_score() {
    let scratch = Scratch::new();
    scratch.problem("p", "interactor = 'talk'\nchecker = 'check'", "fn main() {}");
    scratch.write_script("crates/problems/p/talk", "#!/bin/sh\necho points 5 >&2; exit 7");
    scratch.write_script("crates/problems/p/check", "#!/bin/sh\nexit $(cat \"$3\")");
    scratch.case("p/1", "", "0");
    scratch.case("p/2", "", "1");
    assert_eq!(scratch.verdicts("p"), "1 SCORE, 2 WA");
}

#[test]
#[cfg_attr(windows, ignore = "there a line that the interactor has buffered counts as read")]
fn output_that_the_interactor_never_reads_is_pointed_out() {
    let scratch = Scratch::new();
    let reads_one_line = "fn main() { std::io::stdin().lines().next(); }";
    scratch.write("crates/problems/p/talk.rs", reads_one_line);
    scratch.write("testdata/p/1.in", "");
    for (output, is_unread) in [(r"! 37\n! 1", true), (r"! 37\n \n", false)] {
        let source = format!(r#"fn main() {{ fastio::run(|io| writeln!(io, "{output}")) }}"#);
        scratch.problem("p", "interactor = 'talk.rs'", &source);
        let printed = scratch.arena(&["test"]).expect(0, &["AC"]).stdout;
        assert_eq!(printed.contains("wrote more than the interactor read"), is_unread, "{printed}");
    }
}
