//! Testing tools, which start the solution themselves.

use crate::scratch::{SUM, Scratch};

fn with_tool(settings: &str, source: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", settings, source);
    scratch.write("crates/problems/p/tool.py", include_str!("programs/testing_tool.py"));
    scratch.write("testdata/p/right.in", "1 2 3");
    scratch.write("testdata/p/wrong.in", "1 2 4");
    scratch
}

const SETTINGS: &str = "tester = 'tool.py'\ntester-args = ['-f', '{input}']\nprotocol = 'testlib'";

#[test]
#[ignore = "needs python3"]
fn each_missing_setting_is_named_and_none_gives_a_verdict() {
    let scratch = with_tool("interactor = 'tool.py'", SUM);
    let set = |words: &[&str]| scratch.arena(&[&["set", "p"], words].concat());
    scratch.arena(&["test"]).expect(1, &["2 FAIL", "just set p tester FILE"]);
    set(&["tester", "tool.py"]).expect(2, &["takes the place of an `interactor`"]);
    set(&["--unset", "interactor"]).expect(0, &[]);
    set(&["tester", "tool.py"]).expect(0, &[]);
    scratch.arena(&["test"]).expect(1, &["2 FAIL", "just set p tester-args -- -f '{input}'"]);
    set(&["tester-args", "--", "-f", "{input}"]).expect(0, &[]);
    scratch
        .arena(&["test"])
        .expect(1, &["UNCHECKED right", "set p protocol testlib", "not the sum"]);
    set(&["protocol", "testlib"]).expect(0, &[]);
    assert_eq!(scratch.verdicts("p"), "right AC, wrong WA");
}

#[test]
#[ignore = "needs python3"]
fn a_crash_is_the_solutions_and_a_tool_that_never_starts_it_proves_nothing() {
    let scratch = with_tool(SETTINGS, r#"fn main() { panic!("on purpose") }"#);
    scratch.arena(&["test"]).expect(1, &["2 RE", "on purpose", "the tester says"]);
    scratch.write("crates/problems/p/tool.py", "print('Correct')");
    scratch.arena(&["test"]).expect(1, &["2 FAIL", "before it had started the solution"]);
}

#[test]
#[ignore = "needs python3"]
fn a_solution_that_the_tool_kills_is_said_to_be_unmeasured() {
    let lingers = r#"fn main() { println!("3"); loop { std::thread::park() } }"#;
    let scratch = with_tool(SETTINGS, lingers);
    let tool = scratch.read("crates/problems/p/tool.py");
    scratch.write("crates/problems/p/tool.py", tool.replace(".wait()", ".kill()"));
    scratch.arena(&["test", "--case", "right"]).expect(0, &["AC   right\n", "were not measured"]);
    assert!(scratch.judged("p")[0]["cpu_ms"].is_null());
}
