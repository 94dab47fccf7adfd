//! `--bin`: a problem may keep several solutions.

use crate::scratch::{SUM, Scratch};

#[test]
fn each_command_takes_the_solution_that_is_named() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.case("p/1", "1 2", "3");
    scratch.write("crates/problems/p/src/bin/slow.rs", "fn main() { println!(\"3\") } // slow");
    scratch.write("crates/problems/p/src/bin/wrong/main.rs", "fn main() {}");
    scratch.write("crates/problems/p/src/bin/draft.rs", "fn main() { oops }");
    scratch.arena(&["test", "p"]).expect(0, &[]);
    assert_eq!(scratch.arena(&["run", "p", "--bin", "slow"]).stdout, "3\n");
    scratch
        .arena(&["submit", "p", "--bin", "slow"])
        .expect(0, &["p-slow.rs", "1 of 1 case passed"]);
    assert!(scratch.read("target/submit/p-slow.rs").contains("// slow"));
    for command in ["test", "bundle", "submit"] {
        scratch.arena(&[command, "p", "--bin", "wrong"]).expect(1, &["WA"]);
    }
    scratch.arena(&["test", "p", "--bin", "draft"]).expect(1, &["1 CE"]);
    for command in ["test", "run", "debug", "stress", "bench", "bundle", "submit"] {
        let known = "no src/bin/nonsense.rs; its solutions are main, draft, slow, wrong";
        scratch.arena(&[command, "p", "--bin", "nonsense"]).expect(2, &[known]);
    }
}

#[test]
fn solutions_of_one_name_are_not_mixed_up() {
    let scratch = Scratch::new();
    let wrong = SUM.replace("a + b", "a - b");
    for (name, source) in [("a", SUM), ("b", SUM), ("other", &wrong)] {
        scratch.problem(name, "", source);
        scratch.case(&format!("{name}/1"), "1 2", "3");
    }
    scratch.write("crates/problems/a/src/bin/other.rs", SUM);
    scratch.write("crates/problems/b/src/bin/other.rs", &wrong);
    let verdicts = |arguments: &[&str]| {
        let lines = scratch.arena(&[&["test", "--json"], arguments].concat()).stdout;
        lines.lines().map(|line| line.contains("\"AC\"")).collect::<Vec<_>>()
    };
    for _ in 0..2 {
        assert_eq!(verdicts(&[]), [true, true, false]);
        assert_eq!(verdicts(&["--bin", "other"]), [true, false, false]);
    }
}

#[test]
fn a_file_is_found_under_whatever_name_cargo_has_for_it() {
    let scratch = Scratch::new();
    scratch.problem("p", "[[bin]]\nname = 'p-plain'\npath = 'src/bin/plain.rs'", "fn main() {}");
    scratch.write("crates/problems/p/src/bin/plain.rs", SUM);
    scratch.case("p/1", "1 2", "3");
    scratch.arena(&["test", "p", "--bin", "plain"]).expect(0, &[]);
    scratch.arena(&["bundle", "p", "--bin", "plain"]).expect(0, &["p-plain.rs"]);
}

#[test]
fn a_stray_println_is_named_if_only_the_order_is_wrong() {
    let scratch = Scratch::new();
    scratch.problem("p", "", "fn main() { println!(\"b\\na\") }");
    let mixed = "fn main() { fastio::run(|io| { writeln!(io, \"a\"); println!(\"b\") }) }";
    scratch.write("crates/problems/p/src/bin/mixed.rs", mixed);
    let is_named = |expected: &str, bin: &str| {
        scratch.case("p/1", "", expected);
        let ran = scratch.arena(&["test", "p", "--bin", bin]).expect(1, &["WA"]);
        ran.stdout.contains("`println!` comes out before")
    };
    assert!(is_named("a\nb\n", "mixed"));
    assert!(!is_named("a\nc\n", "mixed") && !is_named("a\nb\n", "main"));
}

#[test]
fn no_bundle_replaces_that_of_another_solution() {
    let scratch = Scratch::new();
    let source = |mark: &str| format!("fn main() {{}} // {mark}.");
    for problem in ["aa", "aa-b", "aa-slow"] {
        scratch.problem(problem, "", &source(problem));
    }
    let bins = [
        ("aa", "slow", "aa/slow.rs"),
        ("aa", "b-c", "aa/b-c.rs"),
        ("aa-b", "c", "aa-b/c.rs"),
        ("aa", "b-d", "aa-b-d.rs"),
    ];
    for (problem, bin, file) in bins {
        scratch.write(&format!("crates/problems/{problem}/src/bin/{bin}.rs"), source(file));
    }
    scratch.arena(&["bundle", "aa-slow"]).expect(0, &["submit/aa-slow.rs"]);
    for (problem, bin, file) in bins {
        scratch.arena(&["bundle", problem, "--bin", bin]).expect(0, &[&format!("submit/{file}")]);
    }
    assert!(scratch.read("target/submit/aa-slow.rs").contains(&source("aa-slow")));
    for (_, _, file) in bins {
        assert!(scratch.read(&format!("target/submit/{file}")).contains(&source(file)));
    }
}
