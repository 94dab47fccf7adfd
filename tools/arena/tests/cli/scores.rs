//! Optimisation contests and subtasks.

use crate::extension::{Listener, task};
use crate::scratch::{Background, SUM, Scratch};
use serde_json::json;
use std::fs;

/// A solution to the contest in `programs/contest`, which does `step` to the points and prints them.
fn solution(step: &str) -> String {
    format!(
        "fn main() {{ fastio::run(|io| {{
            let count = io.read();
            let mut points: Vec<i64> = io.read_vec(count);
            {step};
            io.write_row(points);
        }}) }}"
    )
}

/// The contest's tools, as they are after unzipping. Input `i` has the points `10 + i`, 1 and 5.
fn unzip_tools(scratch: &Scratch, problem: &str, inputs: usize) {
    let write = |file: &str, text: &str| {
        scratch.write(&format!("crates/problems/{problem}/tools/{file}"), text);
    };
    write("Cargo.toml", include_str!("programs/contest/tools/Cargo.toml.in"));
    write("src/lib.rs", include_str!("programs/contest/tools/lib.rs"));
    write("src/bin/vis.rs", include_str!("programs/contest/tools/vis.rs"));
    write("src/bin/tester.rs", include_str!("programs/contest/tools/tester.rs"));
    for number in 0..inputs {
        write(&format!("in/{number:04}.txt"), &format!("3\n{} 1 5\n", 10 + number));
    }
}

fn contest(jury: &str, step: &str, inputs: usize) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", &format!("{jury}\nprotocol = 'ahc'\nobjective = 'min'"), &solution(step));
    unzip_tools(&scratch, "p", inputs);
    scratch
}

const VIS: &str = "checker = 'tools/src/bin/vis.rs'";
const MAIN: &str = "crates/problems/p/src/main.rs";

#[test]
fn a_contest_is_played_from_import_to_submission() {
    let scratch = Scratch::initialised();
    let mut task = task("A - Tour", "https://atcoder.jp/contests/ahc999/tasks/ahc999_a");
    task["tests"] = json!([]);
    Listener::start(&scratch).import(&task, &["Made "]);
    let name = &scratch.list("crates/problems").pop().unwrap();
    let main = &format!("crates/problems/{name}/src/main.rs");
    unzip_tools(&scratch, name, 8);
    scratch.write(main, solution("points.reverse(); points.reverse()"));
    scratch.arena(&["test", "a"]).expect(2, &["only inputs without answers", "set a protocol ahc"]);

    for setting in [["protocol", "ahc"], ["checker", "tools/src/bin/vis.rs"], ["objective", "min"]]
    {
        scratch.arena(&["set", "a", setting[0], setting[1]]).expect(0, &[]);
    }
    // The way through input `i` is 23 + 2i long, and the best one is 10 + i.
    let first = [
        "Total 240, mean 30.\nWorst: tools/in/0007 (37),",
        "no previous run",
        "8 of 8 cases scored",
    ];
    scratch.arena(&["test", "a"]).expect(0, &first);

    scratch.write(main, solution("points.sort()"));
    let second =
        ["10 points, a new best", "Total 108,", "8 new bests", "is better than", "won 8, lost 0"];
    scratch.arena(&["test", "a"]).expect(0, &second);
    assert_eq!(scratch.read(&format!("target/arena/{name}/output/tools/in/0003.out")), "1 5 13\n");

    scratch.arena(&["submit", "a"]).expect(0, &["4 of 4 cases scored; 4 more not run"]);
    assert!(scratch.read(&format!("target/submit/{name}.rs")).contains("points.sort()"));
    let tools = scratch.list(&format!("crates/problems/{name}/tools"));
    assert_eq!(tools, ["Cargo.toml", "in", "src"]);
}

#[test]
fn a_failure_is_no_score_and_a_best_belongs_to_its_input() {
    let scratch = contest(VIS, "points.sort()", 8);
    scratch.arena(&["test"]).expect(0, &["Total 108,"]);
    fs::remove_dir_all(scratch.path("target")).unwrap();

    // To leave out the far point would be a short way, but it breaks the rules.
    scratch.write(MAIN, solution("points.retain(|&point| point != 10)"));
    scratch.write("crates/problems/p/tools/in/0001.txt", "\u{feff}3\r\n11 1 5\r\n");
    scratch.write("crates/problems/p/tools/in/0002.txt", "3\n100 1 5\n");
    let phrases = [
        "each point must be visited once",
        "25 points, 44% of the best",
        "203 points\n",
        "without 1 case that failed",
        "Worst: tools/in/0000 (failed)",
        "is worse than",
        "won 0, lost 7 (1 by failing)",
        "7 of 8 cases scored: 1 WA",
    ];
    scratch.arena(&["test"]).expect(1, &phrases);
    // That case is among the smallest, so it is run only because it has failed.
    scratch.arena(&["bundle"]).expect(1, &["fails 1 of 4 cases"]);
}

#[test]
fn many_cases_get_a_summary_and_json_has_them_all() {
    let scratch = contest(VIS, "points.sort()", 150);
    let ran = scratch.arena(&["test", "--jobs", "3"]).expect(0, &["150 of 150 cases scored"]);
    assert!(ran.stdout.lines().count() < 10, "{}", ran.stdout);

    scratch.write(MAIN, solution("points.swap(0, 0)"));
    let lines = scratch.judged("p");
    assert_eq!(lines.len(), 150);
    let last = &lines[149];
    assert_eq!(
        json!([last["case"], last["score"], last["best"], last["previous"]]),
        json!(["tools/in/0149", 321.0, 159.0, 159.0])
    );
    assert_eq!(scratch.read(last["output"].as_str().unwrap()), "159 1 5\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn bests_survive_an_interrupt_and_two_runs_at_once() {
    let stalls = "if points[0] == 12 { loop { std::thread::park() } } points.sort()";
    let scratch = contest(VIS, stalls, 3);
    let mut interrupted = Background::start(scratch.command(&["test"]));
    interrupted.wait_for("tools/in/0001");
    interrupted.signal("INT");
    drop(interrupted);

    scratch.write(MAIN, solution("points.swap(0, 0)"));
    scratch.write("crates/problems/p/src/bin/good.rs", solution("points.sort()"));
    let runs = [&["test", "--bin", "good", "--case", "0002"][..], &["test"]];
    for mut run in runs.map(|arguments| Background::start(scratch.command(arguments))) {
        run.wait_for("scored");
    }
    let bests: Vec<_> = scratch.judged("p").iter().map(|line| line["best"].clone()).collect();
    assert_eq!(bests, [10.0, 11.0, 12.0]);
}

#[test]
#[cfg_attr(windows, ignore = "there the solution ends with the tester")]
fn a_tester_gives_the_score_and_the_limits_are_the_solutions_own() {
    let step = r#"eprintln!("Score = 1");
        if points[0] == 11 { std::hint::black_box(vec![1u8; 100 << 20]); }
        if points[0] == 12 { println!("1 5 12"); loop { std::hint::black_box(()) } }
        points.sort()"#;
    let scratch = contest("tester = 'tools/src/bin/tester.rs'", step, 3);
    assert_eq!(scratch.verdicts("p"), "tools/in/0000 SCORE, tools/in/0001 MLE, tools/in/0002 TLE");
    scratch.arena(&["test", "--case", "0000"]).expect(0, &["Total 10,"]);
    assert_eq!(scratch.read("target/arena/p/output/tools/in/0000.out"), "1 5 10\n");
}

#[test]
fn a_scorer_under_another_protocol_is_never_accepted() {
    let scratch = Scratch::new();
    scratch.problem("p", VIS, &solution("points.clear()"));
    unzip_tools(&scratch, "p", 0);
    scratch.case("p/1", "1\n5\n", "");
    scratch.arena(&["test"]).expect(1, &["1 FAIL", "wants other arguments", "set p protocol ahc"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn a_cms_checker_scores_subtasks() {
    let scratch = Scratch::new();
    scratch.problem("p", "checker = 'check'", SUM);
    let checker = "#!/bin/sh\nif grep -q half \"$2\"; then echo 0.5; elif cmp -s \"$2\" \"$3\"; \
                   then echo 1.0; else echo 0.0; fi";
    scratch.write_script("crates/problems/p/check", checker);
    for (case, answer) in
        [("1/a", "3\n"), ("1/b", "3\n"), ("2/a", "3\n"), ("2/b", "half"), ("3/a", "4\n")]
    {
        scratch.case(&format!("p/group{case}"), "1 2", answer);
    }
    scratch.arena(&["test"]).expect(1, &["5 FAIL", "just set p protocol cms"]);
    scratch.arena(&["bundle"]).expect(1, &["No file was written"]);

    scratch.arena(&["set", "p", "protocol", "cms"]).expect(0, &[]);
    let lines = "  group1/  2 of 2 cases passed\n  \
                 group2/  1 of 2 cases passed: 1 SCORE; the lowest score is 0.5\n  \
                 group3/  0 of 1 case passed: 1 WA\n3 of 5 cases passed: 1 WA, 1 SCORE\n";
    scratch.arena(&["test"]).expect(1, &[lines]);
    for folder in ["group1", "group1/", "testdata/p/group1"] {
        scratch.arena(&["test", "--case", folder]).expect(0, &["2 of 2 cases passed"]);
    }

    // This checker reads the answer, so without one it proves nothing, either way.
    scratch.write("testdata/p/bare.in", "1 2");
    scratch.arena(&["test", "--case", "bare"]).expect(1, &["1 UNCHECKED", "bare.out"]);
    scratch.write_script("crates/problems/p/check", "#!/bin/sh\ngrep -c 3 \"$3\"; true");
    scratch.arena(&["test", "--case", "bare"]).expect(0, &["1 of 1 case scored"]);
}

#[test]
fn a_broken_scorer_is_not_held_against_the_solution() {
    let scratch = contest(VIS, "points.sort()", 2);
    scratch.arena(&["test"]).expect(0, &[]);
    scratch.write("crates/problems/p/tools/src/bin/vis.rs", "fn main() {");
    assert!(!scratch.arena(&["test"]).expect(1, &["2 FAIL"]).stdout.contains("previous"));
    unzip_tools(&scratch, "p", 2);
    scratch.arena(&["test"]).expect(0, &["scores the same as the previous one"]);
}

#[test]
fn an_input_of_the_tools_is_left_out_only_if_testdata_has_a_copy() {
    let scratch = contest(VIS, "points.sort()", 2);
    scratch.write("testdata/p/in/0000.txt", scratch.read("crates/problems/p/tools/in/0000.txt"));
    scratch.write("testdata/p/in/0001.txt", "1\n7\n");
    assert_eq!(scratch.verdicts("p"), "in/0000 SCORE, in/0001 SCORE, tools/in/0001 SCORE");

    scratch.write("crates/problems/p/src/bin/old.rs", solution("points.swap(0, 0)"));
    let phrases = ["old: 3 of 3 cases scored; total 55", "it won 2, lost 0 and tied 1"];
    scratch.arena(&["test", "--bin", "old", "--bin", "main"]).expect(0, &phrases);
    assert_eq!(scratch.read("target/arena/p/output-old/in/0000.out"), "10 1 5\n");
}
