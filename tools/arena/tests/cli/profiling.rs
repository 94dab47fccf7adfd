//! `profile`, with the real perf. Those tests have `with_perf` in their names, so that a system
//! that forbids perf can leave them out by name.

use crate::scratch::{Ran, SUM, Scratch, run};

/// Works for as many steps as it is asked to, in a way that the optimiser cannot shorten.
const SPIN: &str = "for step in 0..steps { std::hint::black_box(step); }";

fn scratch_with(settings: &str, source: &str, input: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("slow", settings, source);
    scratch.write("target/arena/slow/slowest.in", input);
    scratch
}

/// Asserts that the first row of the table has this place and this text.
#[track_caller]
fn assert_hottest(ran: &Ran, place: &str, text: &str) {
    let row = ran.stdout.lines().find(|line| line.contains("%  ")).unwrap_or_default();
    assert!(row.contains(&format!("{place} ")) && row.contains(text), "{}", ran.stdout);
}

#[test]
#[ignore = "needs perf"]
fn with_perf_time_in_std_and_libc_goes_to_the_line_that_called_them() {
    let source = "fn main() { fastio::run(solve) }
        fn solve(io: &mut fastio::Io) {
            let task: u32 = io.read();
            let mut v: Vec<u64> = (0..100_000).map(|x: u64| x * 0x9E37_79B9_7F4A_7C15).collect();
            let mut set = std::collections::HashSet::new();
            match task {
                1 => while !v.is_empty() { v.remove(0); },
                2 => for _ in 0..50 { v.clone().sort(); },
                3 => for _ in 0..50 { set.extend(v.iter().copied()); },
                _ => for _ in 0..2_000_000 { writeln!(io, \"{}\", v[1]); },
            }
            std::hint::black_box((v, set));
        }";
    // The product overflows, which a judge does not check.
    let scratch = scratch_with("", source, "1");
    scratch.arena(&["set", "slow", "time-limit-ms", "5000"]).expect(0, &[]);
    let ran = scratch.arena(&["profile", "slow"]).expect(0, &["On the slowest input"]);
    assert_hottest(&ran, "crates/problems/slow/src/main.rs:7", "v.remove(0)");
    for (task, line, text) in [("2", 8, "sort()"), ("3", 9, "extend("), ("4", 10, "writeln!")] {
        scratch.write("task.txt", task);
        let ran = scratch.arena(&["profile", "slow", "--case", "task.txt"]).expect(0, &[]);
        assert_hottest(&ran, &format!("main.rs:{line}"), text);
    }
}

#[test]
#[ignore = "needs perf"]
fn with_perf_an_endless_loop_in_a_library_under_a_deep_recursion_in_a_thread_is_found() {
    let source = "fn dive(depth: u32) {
            if depth == 0 { algo::spin(u64::MAX) } else { dive(depth - 1) }
            std::hint::black_box(depth);
        }
        fn main() {
            let thread = std::thread::Builder::new().name(\"big\".into()).stack_size(32 << 20);
            thread.spawn(|| dive(200_000)).unwrap().join().unwrap();
        }";
    let scratch = scratch_with("[dependencies.algo]\npath = '../../algo'", source, "");
    scratch.write("crates/algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2021'");
    scratch.write("crates/algo/src/lib.rs", format!("pub fn spin(steps: u64) {{\n{SPIN}\n}}"));
    let phrases = ["stopped after", "most often from crates/problems/slow/src/main.rs:2"];
    let ran = scratch.arena(&["profile", "slow"]).expect(1, &phrases);
    assert_hottest(&ran, "crates/algo/src/lib.rs:2", SPIN);
}

#[test]
#[ignore = "needs perf"]
fn with_perf_a_crash_is_reported_under_the_judges_flags_and_files() {
    let source = format!(
        "fn main() {{
            let steps: u64 = std::fs::read_to_string(\"hay.in\").unwrap().trim().parse().unwrap();
            {SPIN}
            assert!(!cfg!(ONLINE_JUDGE), \"as on the judge\");
        }}"
    );
    let settings = "url = 'https://codeforces.com/contest/1/problem/A'\ninput-file = 'hay.in'";
    let scratch = scratch_with(settings, SUM, "300000000");
    scratch.write("crates/problems/slow/src/bin/other.rs", source);
    let ran = scratch.arena(&["profile", "slow", "--bin", "other"]);
    let ran = ran.expect(1, &["the solution panicked", "as on the judge"]);
    assert_hottest(&ran, "src/bin/other.rs:3", SPIN);
}

#[test]
#[ignore = "needs perf"]
fn with_perf_a_tiny_run_is_repeated_and_no_line_is_blamed() {
    let scratch = Scratch::new();
    scratch.problem("idle", "", "fn main() {}");
    scratch.case("idle/large", "100 200", "");
    scratch.case("idle/small", "1 2", "");
    let phrases = ["largest saved case", "idle/large.in", "the mean of", "Too few samples"];
    let ran = scratch.arena(&["profile", "idle"]).expect(0, &phrases);
    assert!(!ran.stdout.contains('%'), "{}", ran.stdout);
}

#[test]
#[ignore = "needs perf and python3"]
fn with_perf_an_interactive_solution_talks_to_its_interactor() {
    let source = include_str!("programs/guesser.rs");
    let scratch = scratch_with("interactor = 'interactor.py'", source, "play 3000");
    scratch.write("crates/problems/slow/interactor.py", include_str!("programs/interactor.py"));
    scratch.arena(&["set", "slow", "time-limit-ms", "5000"]).expect(0, &[]);
    scratch.arena(&["profile", "slow"]).expect(0, &["println!(\"? {guess}\");"]);
}

#[test]
fn what_is_missing_is_named() {
    let scratch = Scratch::new();
    scratch.problem("sum", "interactive = true", SUM);
    scratch.arena(&["profile", "sum"]).expect(2, &["no input to profile", "`just bench sum`"]);
    scratch.case("sum/1", "1 2", "3");
    scratch.arena(&["profile", "sum"]).expect(2, &["needs an interactor"]);

    scratch.problem("sum", "", SUM);
    let profile = || run(scratch.command(&["profile", "sum"]).env("PATH", scratch.path("bin")));
    if !cfg!(target_os = "linux") {
        profile().expect(2, &["only Linux has"]);
        return;
    }
    profile().expect(2, &["found no perf", "linux-perf"]);
    let refusal = "#!/bin/sh\necho 'perf_event_paranoid setting is 4' >&2\nexit 255";
    scratch.write_script("bin/perf", refusal);
    profile().expect(2, &["forbids perf", "sysctl kernel.perf_event_paranoid=1", "setting is 4"]);
}
