//! `set`, and the settings that change how a solution is run.

use crate::limits::unruly;
use crate::scratch::{SUM, Scratch, run};
use std::fs::File;
use std::thread;

const MANIFEST: &str = "crates/problems/p/Cargo.toml";

#[test]
fn set_keeps_comments_and_refuses_bad_values() {
    let scratch = Scratch::new();
    scratch.problem("p", "# Why:\ncompare = 'lines' # so\n[features]", SUM);
    scratch.write(MANIFEST, scratch.read(MANIFEST).replace('\n', "\r\n"));
    for words in [
        &["compare", "tokens"][..],
        &["ignore-case"],
        &["float-tolerance", "1e-6"],
        &["title", "7 \"x\""],
    ] {
        scratch.arena(&[&["set", "p"], words].concat()).expect(0, &[]);
    }
    let changed = scratch.read(MANIFEST);
    let end = "# Why:\ncompare = \"tokens\" # so\nignore-case = true\nfloat-tolerance = 1e-6\n[features]\n";
    assert!(changed.ends_with(&end.replace('\n', "\r\n")), "{changed}");
    scratch.arena(&["list"]).expect(0, &["7 \"x\""]);
    for (words, why) in [
        (&["ignore_case"][..], "nearest: ignore-case"),
        (&["ignore-case", "maybe"], "must be true or false"),
        (&["time-limit-ms", "-5"], "from 10 to 600000"),
        (&["time-limit-ms", "2s"], "not the string \"2s\""),
        (&["float-tolerance"], "needs a value"),
        (&["compare", "exact"], "contradicts"),
        (&["checker", "lost.py"], "no such file"),
        (&["input-file", "../x"], "with no folder"),
        (&["title", "two", "words"], "takes one value"),
        (&["title", "--unset"], "add `title`"),
    ] {
        scratch.arena(&[&["set", "p"], words].concat()).expect(2, &[why]);
        assert_eq!(scratch.read(MANIFEST), changed);
    }
}

#[test]
fn the_command_that_ends_a_wrong_answer_cures_it() {
    for (actual, expected) in
        [("Yes", "YES"), ("0.3333333", "0.333333333"), ("yes\n0.5", "YES 0.50")]
    {
        let scratch = unruly(&[]);
        scratch.case("p/1", format!("echo\n{actual}"), expected);
        let ran = scratch.arena(&["test", "p"]).expect(1, &[]);
        let (_, commands) = ran.stdout.lines().nth_back(1).unwrap().split_once(": just ").unwrap();
        for command in commands.split(" && just ") {
            scratch.arena(&command.split(' ').collect::<Vec<_>>()).expect(0, &[]);
        }
        assert_eq!(scratch.verdicts("p"), "1 AC");
    }
}

#[test]
fn many_answers_excuse_an_output_and_nothing_else() {
    let scratch = unruly(&[("1", "nothing"), ("2", "echo\nother")]);
    scratch.arena(&["set", "p", "many-answers"]).expect(0, &[]);
    let phrases = ["1 of 2 cases passed: 1 UNCHECKED"];
    scratch.arena(&["test"]).expect(0, &phrases).expect(0, &["just add p checker"]);
    scratch.arena(&["bundle"]).expect(0, &phrases);
    scratch.case("p/3", "exit 3", "ok");
    scratch.arena(&["test"]).expect(1, &["1 RE"]);
}

#[test]
fn named_files_replace_the_streams() {
    let scratch = Scratch::new();
    let files = "input-file = 'hay.in'\noutput-file = 'hay.out'";
    // It writes nothing for a sum of 0, so it must not be credited with an earlier case's file.
    let source = r#"fn main() {
        let text = std::fs::read_to_string("hay.in").unwrap();
        let sum: i32 = text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum();
        if sum != 0 { std::fs::write("hay.out", sum.to_string()).unwrap() }
    }"#;
    scratch.problem("p", "", source);
    scratch.case("p/1", "1 2", "3");
    scratch.arena(&["test"]).expect(1, &["1 RE", "just set p input-file NAME"]);
    scratch.arena(&["set", "p", "input-file", "hay.in"]).expect(0, &[]);
    scratch.arena(&["test"]).expect(1, &["1 WA", "just set p output-file hay.out"]);
    scratch.problem("p", files, source);
    scratch.case("p/2", "0 0", "3");
    scratch.arena(&["test"]).expect(1, &["AC   1", "WA   2", "did not write hay.out"]);
    let input = File::open(scratch.path("testdata/p/1.in")).unwrap();
    assert_eq!(run(scratch.command(&["run", "p"]).stdin(input)).stdout, "3");
    assert!(!scratch.path("hay.out").exists());

    scratch.problem("p", files, SUM);
    scratch.arena(&["test"]).expect(1, &["2 RE", "std::fs::File::open(\"hay.in\")"]);
}

#[test]
fn a_pass_that_a_judge_might_refuse_comes_with_a_caveat() {
    let scratch = unruly(&[("slow", "nap 300")]);
    scratch.case("p/count", "echo\n998244000 0.5", "998244352 0.500000");
    scratch.arena(&["set", "p", "float-tolerance", "1e-6"]).expect(0, &[]);
    scratch.arena(&["set", "p", "time-limit-ms", "100"]).expect(0, &[]);
    for command in ["test", "bundle"] {
        scratch.arena(&[command]).expect(0, &["998244000 passes for 998244352", "on the clock"]);
    }
}

#[test]
fn commands_that_edit_one_manifest_at_once_lose_no_change() {
    let scratch = Scratch::new();
    let edits = [
        (&["set", "p", "ignore-case"][..], "ignore-case = true"),
        (&["set", "p", "many-answers"], "many-answers = true"),
        (&["set", "p", "time-limit-ms", "1234"], "time-limit-ms = 1234"),
        (&["set", "p", "contest", "cup"], "contest = \"cup\""),
        (&["add", "p", "checker"], "checker = \"checker.rs\""),
    ];
    for _ in 0..10 {
        scratch.problem("p", "compare = 'tokens'", SUM);
        thread::scope(|scope| {
            for (arguments, _) in edits {
                scope.spawn(|| scratch.arena(arguments).expect(0, &[]));
            }
            scratch.arena(&["set", "--unset", "p", "compare"]).expect(0, &[]);
        });
        let manifest = scratch.read(MANIFEST);
        assert!(edits.iter().all(|(_, line)| manifest.contains(line)), "{manifest}");
        assert!(!manifest.contains("compare"), "{manifest}");
    }
}

#[test]
#[cfg(unix)]
fn set_keeps_the_manifests_mode() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    let manifest = scratch.path(MANIFEST);
    for mode in [0o600, 0o666, 0o755] {
        fs::set_permissions(&manifest, Permissions::from_mode(mode)).unwrap();
        scratch.arena(&["set", "p", "ignore-case"]).expect(0, &[]);
        assert_eq!(fs::metadata(&manifest).unwrap().permissions().mode() & 0o777, mode);
    }
}
