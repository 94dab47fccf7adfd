//! How programs are run: limits, crashes, and what is left afterwards.

use crate::scratch::{Background, Scratch, eventually};
use std::fs;
use std::path::Path;

/// A problem with one case for each `(name, input)`, all of which expect `ok`.
pub fn unruly(cases: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "", include_str!("programs/unruly.rs"));
    for (name, input) in cases {
        scratch.case(&format!("p/{name}"), input, "ok\n");
    }
    scratch
}

#[test]
fn each_limit_has_its_verdict() {
    let scratch = unruly(&[("1", "spin"), ("2", "sleep"), ("3", "hog"), ("4", "flood")]);
    assert_eq!(scratch.verdicts("p"), "1 TLE, 2 TLE, 3 MLE, 4 OLE");
    let hog = scratch.arena(&["test", "p", "--case", "3", "--json"]).expect(1, &[]);
    let hog: serde_json::Value = serde_json::from_str(&hog.stdout).unwrap();
    assert!(hog["memory_kib"].as_u64().unwrap() < 1 << 20, "it wanted 4 GiB and got {hog}");
}

#[test]
fn what_a_judge_allows_passes() {
    let scratch = unruly(&[
        ("1", "big-thread"),
        ("2", "recurse 1000000"),
        ("3", "chatter"),
        ("4", "touch 50"),
    ]);
    let text = "0123456789\n".repeat(1 << 20);
    scratch.case("p/5", format!("echo\n{text}"), text);
    assert_eq!(scratch.verdicts("p"), "1 AC, 2 AC, 3 AC, 4 AC, 5 AC");
}

#[test]
fn the_memory_shown_is_the_programs_own() {
    let scratch = unruly(&[("2", "touch 40"), ("3", "nothing"), ("4", "touch 70")]);
    let text = "x".repeat(50 << 20);
    scratch.case("p/1", format!("echo\n{text}"), text);
    let judged = scratch.judged("p");
    assert_eq!(judged[3]["verdict"], "MLE");
    let memory: Vec<_> =
        judged.iter().map(|line| line["memory_kib"].as_u64().unwrap() >> 10).collect();
    assert!((40..46).contains(&memory[1]) && memory[2] < 5, "{memory:?} MB");
}

fn each_fails_with(cases: &[(&str, &str)]) {
    let scratch = unruly(&[]);
    for (input, phrase) in cases {
        scratch.case("p/1", input, "ok");
        scratch.arena(&["test"]).expect(1, &["1 RE", phrase]);
    }
}

#[test]
fn a_runtime_error_says_why() {
    each_fails_with(&[
        ("overflow", "attempt to add with overflow"),
        ("overflow", "src/main.rs:"),
        ("chatter-and-panic", "long ["),
        ("chatter-and-panic", "src/main.rs:"),
        ("segfault", if cfg!(windows) { "access violation" } else { "SIGSEGV" }),
        ("exit 3", "exited with status 3"),
    ]);
}

#[test]
fn a_stack_overflow_says_whose_stack_it_was() {
    each_fails_with(&[
        ("recurse-in-a-thread", "raise its `stack_size`"),
        ("recurse 99999999999", "stack overflow, with a stack of 64 MB"),
    ]);
}

fn all_have_ended(held: &Path) -> bool {
    fs::File::open(held).unwrap().try_lock().is_ok()
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "there, a child that leaves its group is lost")]
fn no_child_outlives_its_case_or_holds_it_up() {
    let scratch = unruly(&[]);
    let words = ["child", "escaped-child", "escaped-child-and-sleep"];
    for (index, word) in words.iter().enumerate() {
        scratch.case(
            &format!("p/{index}"),
            format!("{word} {}", scratch.path(word).display()),
            "ok",
        );
    }
    assert_eq!(scratch.verdicts("p"), "0 AC, 1 AC, 2 TLE");
    let have_ended = || words.iter().all(|word| all_have_ended(&scratch.path(word)));
    if cfg!(windows) {
        // The call that ends a job does not wait for its processes.
        eventually("all have ended", have_ended);
    }
    assert!(have_ended());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs signals, and adopted orphans")]
fn nothing_outlives_an_interruption() {
    for signal in ["INT", "KILL"] {
        let scratch = unruly(&[]);
        let held = scratch.path("held");
        scratch.case("p/1", format!("escaped-child-and-sleep {}", held.display()), "ok");
        let arena = Background::start(scratch.command(&["test"]));
        eventually("the child starts", || held.with_extension("ready").exists());
        arena.signal(signal);
        eventually("all have ended", || all_have_ended(&held));
    }
}

#[test]
#[ignore = "needs taskset"]
fn a_program_that_is_starved_of_cpu_is_not_over_its_time() {
    let scratch = unruly(&[("1", "starve")]);
    scratch.arena(&["set", "p", "time-limit-ms", "500"]).expect(0, &[]);
    let judged = &scratch.judged("p")[0];
    assert!(judged["verdict"] == "AC" && judged["wall_ms"].as_u64() > Some(2000), "{judged}");
}
