//! Naming, making and running problems.

use crate::scratch::{SUM, Scratch, run};
use std::fs::File;

#[test]
fn a_problem_goes_by_name_prefix_number_or_folder() {
    let scratch = Scratch::new();
    scratch.problem("seek", "url = 'https://www.acmicpc.net/problem/1697'", SUM);
    scratch.problem("seesaw", "", SUM);
    scratch.case("seek/1", "1 2", "3");
    scratch.case("seesaw/1", "1 2", "4");
    for query in ["seek", "1697", "crates/problems/seek/"] {
        scratch.arena(&["test", query]).expect(0, &[]);
    }
    scratch.arena(&["test", "sees"]).expect(1, &["WA"]);
    scratch.arena(&["test", "see"]).expect(2, &["fits several problems: seek, seesaw"]);
    scratch.arena(&["test", "seesow"]).expect(2, &["nearest: seesaw"]);
    scratch.arena(&["test", "seek", "--case", "2"]).expect(2, &["seek has no case `2`"]);
    run(scratch.command(&["test"]).current_dir(scratch.path("crates/problems/seek/src")))
        .expect(0, &[]);
    run(scratch.command(&["test"]).current_dir("/"))
        .expect(2, &["Cargo.toml and crates/problems/", "arena init"]);
}

#[test]
fn a_new_problem_is_ready_for_a_case_a_run_and_a_test() {
    let scratch = Scratch::new();
    scratch.arena(&["new", "sum"]).expect(0, &["just add-case sum"]);
    assert_eq!(scratch.list("crates/problems/sum"), ["Cargo.toml", "src"]);
    assert_eq!(scratch.list("crates"), ["problems"]);
    assert!(scratch.read("Cargo.lock").contains("name = \"sum\""));

    let add = ["add-case", "sum", "--input", "-1 3", "--output", "2"];
    scratch.arena(&add).expect(0, &["Saved testdata/sum/case-1.in"]);
    scratch.arena(&add).expect(0, &["already"]);
    scratch
        .arena(&["add-case", "sum", "--name", "case-1", "--input", "0"])
        .expect(2, &["has a case"]);
    scratch.arena(&["add-case", "sum", "--name", "../x", "--input", "0"]).expect(2, &["no folder"]);
    scratch
        .arena(&["add-case", "sum", "--name", "case-1.in", "--input", "0"])
        .expect(2, &["has a case"]);
    scratch.arena(&["add-case", "sum", "--input", "Cargo.toml"]).expect(2, &["the text itself"]);
    assert_eq!(scratch.verdicts("sum"), "case-1 AC");

    scratch.arena(&["test", "--case", "testdata/sum/case-1.in"]).expect(0, &[]);
    scratch
        .arena(&["add-case", "sum", "--input", "-1 3", "--output", "5"])
        .expect(0, &["case-1 has the same input"]);

    let input = File::open(scratch.path("testdata/sum/case-1.in")).unwrap();
    assert_eq!(run(scratch.command(&["run", "sum"]).stdin(input)).expect(0, &[]).stdout, "2\n");
    scratch.arena(&["run", "sum"]).expect(1, &["found the end of the input"]);
}

#[test]
#[ignore = "needs script"]
fn a_line_that_the_terminal_has_cut_is_not_saved() {
    let scratch = Scratch::new();
    scratch.problem("sum", "", SUM);
    let paste = |line: &str| {
        scratch.write("keys", format!("{line}\n\x04"));
        // `script` gives its command a terminal.
        let mut script = std::process::Command::new("script");
        script.args(["-qec", "\"$ARENA\" add-case sum --output 3", "/dev/null"]);
        script.env("ARENA", env!("CARGO_BIN_EXE_arena")).env("SHELL", "/bin/sh");
        run(script.current_dir(scratch.path("")).stdin(File::open(scratch.path("keys")).unwrap()))
    };
    paste(&"1 ".repeat(3000)).expect(2, &["cut a line"]);
    paste("1 2").expect(0, &[]);
    assert_eq!(scratch.verdicts("sum"), "case-1 AC");
}

#[test]
#[ignore = "needs gdb"]
fn debug_stops_in_the_solution_with_its_variables_and_at_a_panic() {
    let scratch = Scratch::new();
    scratch.problem("my-sum", "", SUM);
    scratch.case("my-sum/sample-1", "20 22", "42");
    scratch.case("my-sum/it's large", format!("{} 1", i64::MAX), "");
    let debug = |arguments: &[&str], keys: &str| {
        scratch.write("keys", keys);
        run(scratch.command(arguments).stdin(File::open(scratch.path("keys")).unwrap()))
    };
    debug(&["debug", "my"], "next\nprint a * 100 + b\ncontinue\n")
        .expect(0, &["my_sum::solve (", "src/main.rs:4", "= 2022", "42\n", "exited normally"]);
    debug(&["debug", "my", "--case", "it's large"], "continue\nbacktrace\n")
        .expect(0, &["add with overflow", "rust_panic", "in my_sum::solve"]);
}

#[test]
fn explain_runs_the_problems_own_drawing_program() {
    let scratch = Scratch::new();
    scratch.problem("sum", "", SUM);
    scratch.case("sum/sample-1", "1 2", "3");
    scratch.arena(&["explain", "sum"]).expect(2, &["sum has no drawing"]);

    scratch.problem("sum", "[[example]]\nname = 'explain-sum'", SUM);
    let echo = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        print!("{} of {input}", std::env::args().nth(1).unwrap());
    }"#;
    scratch.write("crates/problems/sum/examples/explain-sum.rs", echo);
    assert_eq!(scratch.arena(&["explain", "sum"]).expect(0, &[]).stdout, "plain of 1 2");
    scratch.arena(&["explain", "sum", "--svg", "sum.svg"]).expect(0, &[]);
    assert_eq!(scratch.read("sum.svg"), "svg of 1 2");
    scratch.arena(&["explain", "sum", "--svg", "Cargo.toml"]).expect(2, &["is not an .svg"]);

    let piped = |input: &str| {
        scratch.write("piped", input);
        run(scratch.command(&["explain", "sum"]).stdin(File::open(scratch.path("piped")).unwrap()))
    };
    piped("3 4").expect(0, &["plain of 3 4"]);
    piped(&(" ".repeat(1 << 20) + "3 4")).expect(2, &["over 1 MiB"]);
}

#[test]
fn a_url_gives_a_short_name_and_only_one_problem() {
    let scratch = Scratch::new();
    for (url, name, respelt) in [
        ("https://www.acmicpc.net/problem/7576", "boj-7576", "boj.kr/7576/#hint"),
        (
            "https://codeforces.com/contest/1850/problem/A?locale=en&x=1",
            "cf-1850-a",
            "http://m1.codeforces.com/problemset/problem/1850/a",
        ),
        (
            "https://atcoder.jp/contests/abc300/tasks/abc300_a",
            "abc300-a",
            "https://atcoder.jp/contests/x/tasks/abc300_a",
        ),
        (
            "https://judge.example/problems/two-sum/?lang=ko",
            "judge-two-sum",
            "https://WWW.judge.example/problems/two-sum",
        ),
        (
            "https://judge.example/view.php?cpid=7",
            "judge-7",
            "https://judge.example/view.php?cpid=7&lang=en",
        ),
    ] {
        scratch.arena(&["new", url]).expect(0, &[&format!("Made {name}.")]);
        scratch.arena(&["new", respelt]).expect(2, &[&format!("that is the problem {name},")]);
    }
}

#[test]
fn names_that_cannot_be_taken_are_refused() {
    let scratch = Scratch::new();
    scratch.problem("a-b", "", SUM);
    for (name, why) in [
        ("a-b", "already"),
        ("a_b", "already"),
        ("7576", "such as `problem-7576`"),
        ("Two Sum", "such as `two-sum`"),
        ("../up", "is not a name"),
        ("fn", "keyword"),
        ("test", "comes with Rust"),
        ("build", "Cargo builds in"),
        ("serde", "uses a crate"),
        ("fastio", "uses a crate"),
        ("ftp://x.example/1", "https://"),
    ] {
        scratch.arena(&["new", name]).expect(2, &[why]);
    }
    assert_eq!(scratch.list("crates/problems"), ["a-b"]);
    assert_eq!(scratch.read("crates/problems/a-b/src/main.rs"), SUM);
}

#[test]
fn the_template_is_the_users_and_a_broken_one_makes_nothing() {
    let scratch = Scratch::new();
    scratch.write("templates/main.rs", "// mine: {{name}}\nfn main() {}\n");
    scratch.arena(&["new", "one"]).expect(0, &[]);
    assert_eq!(scratch.read("crates/problems/one/src/main.rs"), "// mine: one\nfn main() {}\n");
    let broken = scratch.read("templates/manifest.toml") + "missing.path = 'nowhere'\n";
    scratch.write("templates/manifest.toml", broken);
    scratch.arena(&["new", "two"]).expect(2, &["two was not made", "nowhere"]);
    assert_eq!(scratch.list("crates/problems"), ["one"]);
}

#[test]
fn help_version_and_completions_need_no_workspace() {
    let scratch = Scratch::new();
    let elsewhere = |arguments| run(scratch.command(arguments).current_dir("/"));
    elsewhere(&["--help"]).expect(0, &["Examples:"]);
    elsewhere(&["--version"]).expect(0, &[env!("CARGO_PKG_VERSION")]);
    elsewhere(&["completions", "bash"]).expect(0, &["--manifest-path"]);
}
