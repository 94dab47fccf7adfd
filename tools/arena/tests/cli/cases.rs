//! `test`: finding cases, comparing, and what is printed.

use crate::limits::unruly;
use crate::scratch::{Background, SUM, Scratch, run};
use serde_json::json;

#[test]
fn a_wrong_answer_shows_where_and_keeps_the_output() {
    let scratch = unruly(&[]);
    scratch.case("p/1", "echo\nsame\n가나 다\n", "same\n가나 라\n");
    let phrases = [
        "WA",
        "line 2, column 4",
        "-      2 | 가나 라",
        "+      2 | 가나 다",
        "0 of 1 case passed: 1 WA",
    ];
    scratch.arena(&["test"]).expect(1, &phrases).expect(1, &["target/arena/p/output/1.out"]);
    assert_eq!(scratch.read("target/arena/p/output/1.out"), "same\n가나 다\n");
}

#[test]
fn a_near_miss_gets_a_hint() {
    let scratch = unruly(&[]);
    for (actual, expected, hint) in [
        ("4\n5", "4 5", "only white space differs"),
        ("Yes", "YES", "only letter case differs"),
        ("0.33333", "0.333333", "float-tolerance"),
        ("", "1", "`process::exit`"),
        ("1\n", "1\n2\n", "the output ends early at line 2"),
    ] {
        scratch.case("p/1", format!("echo\n{actual}"), expected);
        scratch.arena(&["test"]).expect(1, &[hint]);
    }
}

#[test]
fn only_lines_that_differ_are_marked() {
    let scratch = unruly(&[]);
    for (actual, lines) in [
        (
            "1\n9\n3\n4\n",
            ["-      2 | 2", "+      2 | 9", "       3 | 3", "       4 | 4"].as_slice(),
        ),
        ("1\n3\n4\n5\n6\n", &["-      2 | 2", "       2 | 3", "       3 | 4", "       4 | 5"]),
    ] {
        scratch.case("p/1", format!("echo\n{actual}"), "1\n2\n3\n4\n5\n6\n");
        let ran = scratch.arena(&["test"]);
        let shown = ran.stdout.lines().filter(|line| line.contains(" | ")).map(|line| &line[7..]);
        assert_eq!(shown.skip(1).take(4).collect::<Vec<_>>(), lines);
    }
}

#[test]
fn a_case_saved_on_windows_is_judged_like_a_clean_one() {
    let scratch = unruly(&[]);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let (input, expected) = ("echo\r\n가 1\r\n", "가 1\r\n");
    scratch.case("p/1", utf16(input, u16::to_le_bytes), "가 1\n");
    scratch.case("p/2", "echo\n가 1\n", utf16(expected, u16::to_be_bytes));
    scratch.case("p/3", format!("\u{feff}{input}"), "가 1\n");
    let file = std::fs::File::open(scratch.path("testdata/p/1.in")).unwrap();
    assert_eq!(run(scratch.command(&["run", "p"]).stdin(file)).stdout, "가 1\n");
    let file = std::fs::File::open(scratch.path("testdata/p/1.in")).unwrap();
    let add = ["add-case", "p", "--name", "piped", "--output", "가 1"];
    run(scratch.command(&add).stdin(file)).expect(0, &[]);
    assert_eq!(scratch.read("testdata/p/piped.in"), input);
    for file in ["in", "out"] {
        std::fs::remove_file(scratch.path(&format!("testdata/p/piped.{file}"))).unwrap();
    }
    scratch.case("p/4", utf16(input, u16::to_le_bytes), utf16("가 2", u16::to_le_bytes));
    for layout in ["lines", "exact"] {
        scratch.arena(&["set", "p", "compare", layout]).expect(0, &[]);
        assert_eq!(scratch.verdicts("p"), "1 AC, 2 AC, 3 AC, 4 WA");
    }
}

#[test]
fn two_expected_outputs_that_differ_get_a_warning() {
    let scratch = unruly(&[("1", "nothing")]);
    scratch.write("testdata/p/1.ans", "ok\r\n");
    assert_eq!(scratch.arena(&["test"]).stderr, "");
    scratch.write("testdata/p/1.ans", "other");
    scratch.arena(&["test"]).expect(0, &["1.out and testdata/p/1.ans differ"]);
}

#[test]
fn a_judges_condition_draws_no_warning_but_a_misspelt_one_does() {
    let scratch = Scratch::new();
    scratch.case("p/1", "", "");
    for (name, is_known) in [("ONLINE_JUDGE", true), ("ONLINE_JUGDE", false)] {
        scratch.problem("p", "", &format!("#[cfg(not({name}))] fn main() {{}}"));
        assert_eq!(scratch.arena(&["test"]).expect(0, &[]).stderr.is_empty(), is_known);
    }
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name")]
fn a_programs_bytes_never_reach_the_terminal_raw() {
    let scratch = unruly(&[]);
    scratch.case("p/\x1b[2J", b"echo\n\x1b[2J\xff\xc2\xa0\x07\n", "x");
    let ran = run(scratch.command(&["test"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
    let ran = ran.expect(1, &[r"\x1b[2J\xff\u{a0}\x07", "\x1b[31m"]);
    assert!(!ran.stdout.contains("\x1b[2J") && !ran.stdout.contains('\x07'));
    assert!(!scratch.arena(&["test"]).stdout.contains('\x1b'));
}

#[test]
fn a_long_wrong_answer_is_reported_briefly() {
    let (scratch, line) = (unruly(&[]), "7 ".repeat(5 << 20));
    scratch.case("p/1", format!("echo\n{line}8"), format!("{line}9"));
    let ran = scratch.arena(&["test"]).expect(1, &["line 1, column 10485761", "7 7 8", "  ^"]);
    assert!(ran.stdout.len() < 1000, "{}", ran.stdout);
}

#[test]
fn what_cannot_be_checked_is_no_pass() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.arena(&["test"]).expect(2, &["p has no cases", "just add-case p"]);
    scratch.write("testdata/p/lost.out", "3");
    scratch.write("testdata/p/open.in", "1 2");
    scratch.write("testdata/p/input1.txt", "1 2");
    let phrases = ["UNCHECKED open", "no case in testdata/p uses input1.txt, lost.out"];
    scratch.arena(&["test"]).expect(1, &phrases);
}

#[test]
fn a_compile_error_runs_no_old_binary_and_stops_no_other_problem() {
    let scratch = Scratch::new();
    for name in ["a", "b"] {
        scratch.problem(name, "", SUM);
        scratch.case(&format!("{name}/1"), "1 2", "3");
    }
    scratch.arena(&["test"]).expect(0, &["2 of 2 cases passed"]);
    scratch.problem("a", "", "fn main() { undefined() }");
    let ran = scratch.arena(&["test", "--json"]).expect(1, &["cannot find function `undefined`"]);
    let lines: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let no_figures = json!({
        "problem": "a", "case": null, "verdict": "CE", "cpu_ms": null, "wall_ms": null, "memory_kib": null,
    });
    assert_eq!((lines.len(), &lines[0], &lines[1]["verdict"]), (2, &no_figures, &json!("AC")));
    assert!(["cpu_ms", "wall_ms", "memory_kib"].iter().all(|field| lines[1][field].is_u64()));
}

#[test]
fn a_bad_setting_names_its_file_and_stops_no_other_problem() {
    let scratch = Scratch::new();
    scratch.problem("a", "time-limit = 3", SUM);
    scratch.problem("b", "", SUM);
    scratch.case("b/1", "1 2", "3");
    scratch
        .arena(&["test"])
        .expect(2, &["crates/problems/a/Cargo.toml: unknown key `time-limit`", "AC"]);
}

#[test]
fn watch_follows_the_solution_its_library_and_its_cases() {
    let scratch = Scratch::new();
    scratch.write("lib/Cargo.toml", "[package]\nname = 'lib'\nedition = '2021'");
    scratch.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    let source = "fn main() { println!(\"{}\", lib::N) }";
    scratch.problem("p", "[dependencies.lib]\npath = '../../../lib'", source);
    scratch.case("p/1", "", "1");
    let mut arena = Background::start(scratch.command(&["test", "p", "--watch"]));
    arena.wait_for("1 of 1 case passed");
    scratch.write("lib/src/lib.rs", "pub const N: u8 = 2;");
    arena.wait_for("1 WA");
    scratch.write("testdata/p/1.out", "2");
    arena.wait_for("1 of 1 case passed");
    // As an editor saves that writes aside and renames.
    scratch.write("lib/src/.aside", "pub const N: u8 = 3;");
    std::fs::rename(scratch.path("lib/src/.aside"), scratch.path("lib/src/lib.rs")).unwrap();
    arena.wait_for("1 WA");
    std::fs::remove_dir_all(scratch.path("testdata")).unwrap();
    arena.wait_for("has no cases");
    scratch.case("p/deeper/1", "", "3");
    arena.wait_for("1 of 1 case passed");
    scratch.write("snippet.rs", "fn broken() {");
    let with_snippet = format!(r#"{source} include!("../../../../snippet.rs");"#);
    scratch.write("crates/problems/p/src/main.rs", with_snippet);
    arena.wait_for("1 CE");
    scratch.write("snippet.rs", "");
    arena.wait_for("1 of 1 case passed");
}

#[test]
fn a_slow_case_among_many_tiny_ones_gets_its_full_time() {
    let scratch = unruly(&[]);
    let special = |number| match number {
        7 => ("work 100", "AC"),
        8 => ("exit 3", "RE"),
        30 => ("echo\nno", "WA"),
        _ => ("nothing", "AC"),
    };
    for number in 0..40 {
        scratch.case(&format!("p/{number}"), special(number).0, "ok");
    }
    let expected: Vec<_> =
        (0..40).map(|number| format!("{number} {}", special(number).1)).collect();
    assert_eq!(scratch.verdicts("p"), expected.join(", "));
}

#[test]
fn any_input_file_can_be_the_case_and_its_verdict_is_not_recorded() {
    let scratch = Scratch::new();
    for name in ["sum", "twin"] {
        scratch.problem(name, "", SUM);
    }
    scratch.case("sum/1", "1 2", "3");
    assert_eq!(scratch.verdicts("sum"), "1 AC");
    let listed = scratch.arena(&["list", "--json"]).stdout;

    // This path is also the end of the saved case's path.
    scratch.write("sum/1.in", "20 22");
    let file = scratch.path("sum/1.in");
    let test = |case: &str| scratch.arena(&["test", "sum", "--case", case]);
    test("sum/1.in").expect(1, &["42", "write sum/1.out"]);
    scratch.write("sum/1.ans", "42");
    test("sum/1.in").expect(0, &["AC"]);
    scratch.write("sum/1.out", "43");
    test(file.to_str().unwrap()).expect(1, &["WA", "target/arena/sum/output/1.out"]);
    assert_eq!(scratch.read("sum/1.out"), "43");
    assert_eq!(scratch.arena(&["list", "--json"]).stdout, listed);

    // Among several problems, a path picks the one whose case it is.
    let ran = scratch.arena(&["test", "--case", "testdata/sum/1.in"]).expect(0, &["AC"]);
    assert!(!ran.stdout.contains("twin"), "{}", ran.stdout);
    scratch.write("other.in", "1 1");
    scratch.arena(&["test", "--case", "other.in"]).expect(2, &["name only that problem"]);
}
