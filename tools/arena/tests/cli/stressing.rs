//! `stress`, `bench` and `test` with a shape or a generator, on the real binary.

use crate::scratch::Scratch;
use std::fs;

const LIST: &str = "n in 1..=2e5\na[n] in -1e9..=1e9\n";
const STRESS: [&str; 6] = ["stress", "p", "--seconds", "1", "--seed", "1"];

/// The largest of some numbers, as no spec could hold it, unless `mistake` gets in the way.
fn solution(mistake: &str) -> String {
    format!(
        "static mut BEST: i64 = i64::MIN;
        fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
            let mut best = unsafe {{ a.iter().for_each(|&x| BEST = x.max(BEST)); BEST }};
            {mistake};
            println!(\"{{}}\", std::mem::take(&mut best));
            std::process::exit(0)
        }}"
    )
}

fn with_shape(shape: &str, mistake: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", &solution(mistake));
    scratch.write("crates/problems/p/input.shape", shape);
    scratch
}

/// Searches for as long as it takes. With so much time, only counts limit the shrinking.
fn until_found(scratch: &Scratch, more: &[&str]) -> crate::scratch::Ran {
    scratch.arena(&[&["stress", "p", "--seed", "1", "--seconds", "600"], more].concat())
}

#[test]
fn a_drafted_shape_and_a_brute_force_find_the_smallest_case_once() {
    let scratch = Scratch::new();
    scratch.problem("p", "", &solution("best = best.max(0)"));
    scratch.case("p/sample-1", "3\n5 -7 60\n", "60\n");
    scratch.arena(&STRESS).expect(2, &["just add p shape"]);
    scratch.arena(&["add", "p", "shape"]).expect(0, &["a[n] in -1e9..=1e9", "guesses"]);
    scratch.arena(&["add", "p", "shape"]).expect(2, &["already"]);
    scratch.arena(&STRESS).expect(0, &["no crash or hang", "Answers were not checked"]);
    scratch.arena(&["add", "p", "brute"]).expect(0, &[]);
    let phrases =
        ["input.shape, and the truth from brute.rs", "wrong answer", "Saved as", "--seed 1"];
    let first = until_found(&scratch, &[]).expect(1, &phrases);
    assert_eq!(until_found(&scratch, &[]).stdout, first.stdout.replace("Saved", "Already saved"));
    assert_eq!(
        ["in", "out"].map(|end| scratch.read(&format!("testdata/p/stress-1.{end}"))),
        ["1\n-1\n", "-1\n"]
    );
    scratch.problem("p", "", &solution(""));
    scratch.arena(&STRESS).expect(0, &["random cases passed"]);
}

#[test]
#[ignore = "needs c++ and python3"]
fn the_generator_and_the_brute_force_that_add_writes_work_in_each_language() {
    for language in ["rs", "cpp", "py"] {
        let scratch = Scratch::new();
        scratch.problem("p", "", &solution("if a.len() > 2 { best -= 1 }"));
        for part in ["gen", "brute"] {
            scratch.arena(&["add", "p", part, "--lang", language]).expect(0, &[]);
        }
        until_found(&scratch, &[]).expect(1, &[&format!("from gen.{language}"), "wrong answer"]);
        scratch.write("crates/problems/p/input.shape", LIST);
        until_found(&scratch, &[]).expect(1, &[]);
        assert_eq!(scratch.read("testdata/p/stress-2.in"), "3\n0 0 0\n");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn without_a_shape_the_shortest_input_is_kept() {
    let scratch = with_shape("", "assert!(a.len() < 2)");
    scratch.write_script("my gen", "#!/bin/sh\nn=$((9 - $1 % 8)); echo $n; seq -s ' ' $n");
    until_found(&scratch, &["--gen", "my gen"]).expect(1, &["panicked", "--gen 'my gen'"]);
    assert_eq!(scratch.list("testdata/p"), ["stress-1.in"]);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "2\n1 2\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_broken_generator_or_brute_force_is_never_the_solutions_fault() {
    let scratch = with_shape(LIST, "");
    scratch.case("p/sample-1", "2\n5 60\n", "60\n");
    for (flag, script, phrase) in [
        ("--gen", "echo oops >&2; exit 3", "The generator exited with status 3"),
        ("--gen", "true", "The generator printed nothing"),
        (
            "--brute",
            "read n; [ $n -lt 3 ] || exit 9; tr ' ' '\\n' | sort -n | tail -1",
            "    3\n    0 0 0\n",
        ),
        ("--brute", "while :; do :; done", "The brute force hangs"),
        (
            "--brute",
            "read n; read x rest; echo $x",
            "The brute force gave a wrong answer to testdata/p/sample-1.in",
        ),
    ] {
        scratch.write_script("script", &format!("#!/bin/sh\n{script}\n"));
        let ran = until_found(&scratch, &[flag, "script"]).expect(1, &[phrase]);
        assert!(!ran.stdout.contains("The solution"), "{}", ran.stdout);
    }
    scratch.write("crates/problems/p/brute.rs", "fn main() { oops }");
    scratch.arena(&STRESS).expect(1, &["brute.rs does not compile"]);
    assert_eq!(scratch.list("testdata/p").len(), 2);
}

#[test]
fn a_rust_brute_force_may_use_what_the_solution_may_and_need_not_keep_up() {
    let scratch = with_shape(LIST, "");
    scratch.write("lib/Cargo.toml", "[package]\nname = 'lib'\nedition = '2021'");
    scratch.write("lib/src/lib.rs", "pub fn nothing() -> i64 { 0 }");
    let manifest = "[dependencies.my-lib]\npackage = 'lib'\npath = '../../../lib'";
    scratch.problem("p", manifest, &solution("if a.len() == 9 { best += 1 }"));
    // It is hopeless on large numbers, which must not stop the lists from growing.
    let brute = r#"fn main() { fastio::run(|io| {
        let count = io.read();
        let best: i64 = io.read_vec(count).into_iter().max().unwrap();
        while std::hint::black_box(best > 1000) {}
        writeln!(io, "{}", best + my_lib::nothing());
    }) }"#;
    scratch.write("crates/problems/p/brute.rs", brute);
    until_found(&scratch, &[]).expect(1, &["The solution gave a wrong answer"]);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "9\n0 0 0 0 0 0 0 0 0\n");
}

#[test]
fn a_bad_shape_stops_stress_and_bench_but_never_test() {
    let scratch = with_shape(LIST, "");
    scratch.case("p/1", "2\n5 70\n", "70\n");
    for (shape, phrases) in [
        ("# old Mac\ra[2] 1..=9", ["input.shape:2:6: expected `in`", "  a[2] 1..=9"]),
        ("n in 1..=9\na[n] 1..=9", ["input.shape:2:6: expected `in`", "  a[n] 1..=9\n       ^"]),
        (
            "n in 1..=9\r\na[n] in 1..=9",
            ["1.in:2 does not fit crates/problems/p/input.shape:2", "input | 5 70"],
        ),
    ] {
        scratch.write("crates/problems/p/input.shape", format!("\u{feff}{shape}"));
        for (command, status) in [("stress", 2), ("bench", 2), ("test", 0)] {
            scratch.arena(&[command, "p"]).expect(status, &phrases);
        }
    }
    fs::remove_dir_all(scratch.path("testdata")).unwrap();
    scratch.write("crates/problems/p/input.shape", "n in 1..=9\nwhere n > 9");
    scratch.arena(&STRESS).expect(2, &["input.shape:2:1: found no input"]);
    fs::remove_file(scratch.path("crates/problems/p/input.shape")).unwrap();
    scratch.arena(&["add", "p", "shape"]).expect(0, &["Found no structure"]);
    scratch.arena(&STRESS).expect(2, &["describe its input in"]);
}

#[test]
fn bench_catches_an_overflow_and_keeps_its_input() {
    let scratch = with_shape("n in 1..=1000\na[n] in -1e9..=1e9", "");
    let phrases = ["input.shape", "descending", "of the limit", "The answers were not checked"];
    scratch.arena(&["bench", "--seconds", "0"]).expect(0, &phrases);
    scratch.problem(
        "p",
        "",
        &solution("std::hint::black_box(a.iter().map(|x| x * 20_000_000).sum::<i64>())"),
    );
    let kept = "target/arena/p/worst-cases/2-all-highest.in";
    scratch.arena(&["bench"]).expect(1, &["RE all highest", "with overflow", kept]);
    assert!(scratch.read(kept).starts_with("1000\n1000000000 "));
}

#[test]
fn test_shows_the_one_test_that_fails() {
    let scratch = with_shape("tests t in 1..=100\nn in 1..=9\na[n] in 1..=999", "");
    let (mut input, mut expected) = ("100\n".to_owned(), String::new());
    for number in 1..=100 {
        let lines: Vec<_> = (0..=number % 3).map(|more| (number + more).to_string()).collect();
        input.extend([&lines.len().to_string(), "\n", &lines.join(" "), "\n"]);
        expected += &(lines.join("\n") + "\n");
    }
    scratch.case("p/1", input, expected);
    let shown = |alone: &str, more: &str| {
        format!("in test 37 of 100; it {alone}\ninput:\n  2\n  37 38\n{more}")
    };
    let outputs = "expected:\n  37\n  38\nactual:\n  37\n  0\n";
    let left_over = ": is something left over from an earlier test?";
    for (mistake, report) in [
        ("if a == [37, 38] { a[1] = 0 }", shown("fails alone too", outputs)),
        ("if test == 37 { a[1] = 0 }", shown(&format!("passes alone{left_over}"), outputs)),
        ("assert!(a != [37, 38])", shown("fails alone too", "")),
        ("assert!(test != 37)", shown(&format!("does not crash alone{left_over}"), "")),
    ] {
        let source = format!(
            "#![allow(unused)] fn main() {{ fastio::run(|io| for test in 1..=io.read::<u8>() {{
                let count = io.read();
                let mut a: Vec<u32> = io.read_vec(count);
                {mistake};
                a.iter().for_each(|x| writeln!(io, \"{{x}}\"));
            }}) }}"
        );
        scratch.problem("p", "", &source);
        let printed = scratch.arena(&["test"]).expect(1, &[]).stdout.replace("\n       ", "\n");
        assert!(printed.contains(&report), "{printed}");
    }
}

#[test]
fn bench_says_when_the_overflow_checks_ran_out_of_time() {
    let scratch = with_shape("1\n5", "while cfg!(debug_assertions) {}");
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + "debug-assertions = true");
    scratch.arena(&["set", "p", "time-limit-ms", "200"]).expect(0, &[]);
    scratch.arena(&["bench", "--seconds", "0"]).expect(0, &["not checked for overflows: random"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_generators_input_keeps_its_verdict_as_it_shrinks() {
    // The generator always has a 7, and so the solution may rely on one.
    let scratch = with_shape(LIST, "assert!(a.contains(&7)); best = 0");
    scratch.write_script("gen", "#!/bin/sh\necho 3; echo 5 7 2");
    scratch.write_script("brute", "#!/bin/sh\nread n; tr ' ' '\\n' | sort -n | tail -1");
    let phrases = ["wrong answer", "shrunk within input.shape"];
    until_found(&scratch, &["--gen", "gen", "--brute", "brute"]).expect(1, &phrases);
    assert_eq!(scratch.read("testdata/p/stress-1.in"), "1\n7\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_pass_that_is_less_than_sure_says_so() {
    let scratch = with_shape("1\nx in 1e8..=1e9", "best += 1");
    scratch.write_script("crates/problems/p/brute", "#!/bin/sh\ntail -1");
    scratch.arena(&["set", "p", "float-tolerance", "1e-6"]).expect(0, &[]);
    let stress = [&STRESS[..], &["--brute", "brute"]].concat();
    scratch.arena(&stress).expect(0, &["passed only by float-tolerance"]);
    scratch.write_script("crates/problems/p/check", "#!/bin/sh\necho points 0.1 >&2; exit 7");
    scratch.arena(&["set", "p", "checker", "check"]).expect(0, &[]);
    scratch.arena(&stress).expect(0, &["ran with no crash", "got points"]);
}
