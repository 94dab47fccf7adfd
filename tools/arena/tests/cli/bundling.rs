//! `bundle` and `submit`. What goes into a bundle is tested with the `bundler` crate.

use crate::scratch::{SUM, Scratch, run};
use std::{env, fs};

const FILE: &str = "target/submit/p.rs";

fn sum(settings: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", settings, SUM);
    scratch.case("p/1", "1 2", "3");
    scratch
}

#[test]
fn a_failing_case_leaves_no_file_unless_forced() {
    let scratch = sum("");
    let printed =
        scratch.arena(&["bundle", "p", "--stdout"]).expect(0, &["1 of 1 case passed"]).stdout;
    assert_eq!(printed, scratch.read(FILE));
    scratch.case("p/2", "1 2", "4");
    assert_eq!(
        scratch.arena(&["bundle", "p", "--stdout"]).expect(1, &["fails 1 of 2 cases"]).stdout,
        ""
    );
    assert!(!scratch.path(FILE).exists());
    scratch.arena(&["bundle", "--force"]).expect(0, &["warning: the bundle of p fails"]);
    assert_eq!(printed, scratch.read(FILE));
    scratch.problem("p", "", "fn main() {\n    oops\n}");
    scratch.arena(&["bundle", "--force"]).expect(1, &["src/main.rs:2"]);
    assert!(!scratch.path(FILE).exists());
}

#[test]
fn a_broken_manifest_is_named_and_leaves_no_file() {
    let scratch = sum("url = 'https://acmicpc.net/problem/1000'");
    let manifest = scratch.read("crates/problems/p/Cargo.toml");
    for bundle in
        [&["bundle", "1000"][..], &["bundle", "--manifest-path", "crates/problems/p", "--bin", "p"]]
    {
        scratch.write("crates/problems/p/Cargo.toml", &manifest);
        scratch.arena(bundle).expect(0, &[FILE]);
        scratch.write("crates/problems/p/Cargo.toml", format!("{manifest}oops"));
        scratch.arena(bundle).expect(2, &["crates/problems/p/Cargo.toml", "oops"]);
        assert!(!scratch.path(FILE).exists());
    }
}

#[test]
fn the_url_picks_a_profile_that_the_workspace_can_override() {
    let scratch = Scratch::new();
    let source = "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }";
    scratch.problem("p", "url = 'https://codeforces.com/contest/1/problem/A'", source);
    scratch.case("p/1", "", "true");
    scratch.arena(&["bundle"]).expect(0, &["of 65,536 bytes", "edition 2021", "codeforces"]);
    scratch.arena(&["bundle", "--edition", "2024"]).expect(0, &["edition 2024"]);
    scratch.arena(&["bundle", "--judge", "aoj"]).expect(1, &["WA"]);
    scratch.arena(&["bundle", "--judge", "nowhere"]).expect(2, &["use aoj, atcoder, boj"]);
    scratch.arena(&["bundle", "--rustc", "no-such-rustc"]).expect(2, &["no-such-rustc"]);

    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judges.codeforces]\n";
    scratch.write("Cargo.toml", format!("{manifest}max-bytes = 10"));
    scratch.arena(&["bundle"]).expect(1, &["over codeforces's limit of 10"]);
    scratch.write("Cargo.toml", format!("{manifest}max-size = 10"));
    scratch.arena(&["bundle"]).expect(2, &["judges.codeforces", "max-size"]);
}

#[test]
fn any_cargo_binary_is_bundled_outside_a_workspace() {
    let scratch = Scratch::new();
    let outside = tempfile::tempdir().unwrap();
    fs::create_dir(outside.path().join("src")).unwrap();
    fs::write(
        outside.path().join("Cargo.toml"),
        "[workspace]\npackage.edition = '2021'\n[package]\nname = 'solo'\nedition.workspace = true",
    )
    .unwrap();
    fs::write(outside.path().join("src/main.rs"), "mod part;\nfn main() { part::greet() }")
        .unwrap();
    fs::write(outside.path().join("src/part.rs"), "pub fn greet() { println!(\"hello\") }")
        .unwrap();
    let mut bundle =
        scratch.command(&["bundle", "--manifest-path", "Cargo.toml", "--judge", "codeforces"]);
    run(bundle.current_dir(&outside)).expect(0, &["edition 2021"]);
    assert!(
        fs::read_to_string(outside.path().join("target/submit/solo.rs")).unwrap().contains("hello")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn submit_hands_the_file_to_the_clipboard_and_the_page_to_the_browser() {
    let scratch = sum("url = 'https://www.acmicpc.net/problem/1000'");
    let page = "https://acmicpc.net/submit/1000";
    scratch
        .arena(&["submit", "p"])
        .expect(0, &["upload target/submit/p.rs", "Rust 2021", "no browser", page]);
    scratch.arena(&["submit", "p", "--edition", "2024"]).expect(0, &["Rust (edition 2024)"]);

    for (program, script) in
        [("bin/xclip", "cat > copied"), ("bin/browser", "echo \"$1\" > opened")]
    {
        scratch.write_script(program, &format!("#!/bin/sh\n{script}\n"));
    }
    let path = format!("{}:{}", scratch.path("bin").display(), env::var("PATH").unwrap());
    let desktop = [("PATH", path.as_str()), ("DISPLAY", "stand-in"), ("BROWSER", "browser")];
    run(scratch.command(&["submit", "p"]).envs(desktop)).expect(0, &["on the clipboard", "Opened"]);
    assert_eq!(scratch.read("copied"), scratch.read(FILE));
    assert_eq!(scratch.read("opened"), format!("{page}\n"));
}

#[test]
fn a_file_that_is_too_large_is_told_what_takes_the_room() {
    let scratch = sum("url = 'https://codeforces.com/contest/1/problem/A'");
    let size = |flags: &[&str]| {
        scratch.arena(&[&["bundle", "p", "--stdout"], flags].concat()).expect(0, &[]).stdout.len()
    };
    let plain = size(&[]);
    let minified = size(&["--minify"]);
    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judges.codeforces]\n";
    for (limit, verdict) in [(plain - 1, "which fits"), (minified - 1, "still too many")] {
        scratch.write("Cargo.toml", format!("{manifest}max-bytes = {limit}"));
        scratch.arena(&["bundle"]).expect(1, &["by library: fastio", "--minify leaves", verdict]);
    }
}

#[test]
fn a_judge_may_limit_both_bytes_and_characters() {
    let scratch = sum("url = 'https://codeforces.com/contest/1/problem/A'");
    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judges.codeforces]\n";
    for (bytes, characters, unit) in [(100, 90_000, "bytes"), (90_000, 100, "characters")] {
        let limits = format!("max-bytes = {bytes}\nmax-characters = {characters}");
        scratch.write("Cargo.toml", format!("{manifest}{limits}"));
        scratch.arena(&["bundle"]).expect(1, &[&format!("{unit}, over codeforces's limit of 100")]);
    }
}

#[test]
fn a_release_profile_that_checks_for_overflows_gets_a_note() {
    let scratch = sum("");
    let note = "wraps around in silence";
    let plain = scratch.arena(&["bundle"]).expect(0, &[]);
    assert!(!plain.stdout.contains(note) && !plain.stderr.contains(note));

    let manifest = scratch.read("Cargo.toml");
    scratch.write("Cargo.toml", manifest + "\n[profile.release]\noverflow-checks = true\n");
    scratch.arena(&["bundle"]).expect(0, &[note]);
}

#[test]
fn what_the_judges_compiler_would_reject_is_held_back() {
    let scratch = Scratch::new();
    let url = "url = 'https://cses.fi/problemset/task/1068'";
    scratch.problem("p", url, "fn main() { println!(\"{}\", 17u64.isqrt()) }");
    scratch.case("p/1", "", "4");
    scratch.arena(&["bundle"]).expect(1, &["cses's Rust 1.75 lacks", "main.rs:1: `isqrt`"]);
    scratch.arena(&["bundle", "--force"]).expect(0, &[FILE]);
    scratch.arena(&["bundle", "--judge", "codeforces"]).expect(0, &[FILE]);

    // The variable makes a stable compiler act as a nightly one.
    scratch.problem("p", "", "#![feature(never_type)]\nfn main() { println!(\"4\") }");
    run(scratch.command(&["bundle"]).env("RUSTC_BOOTSTRAP", "1"))
        .expect(1, &["main.rs:1: `#![feature]` needs a nightly compiler"]);
}

#[test]
fn the_stack_is_the_judges_where_that_is_less_than_the_memory() {
    let scratch = Scratch::new();
    let source = "fn main() { println!(\"{}\", std::hint::black_box([1u8; 16 << 20])[0]) }";
    scratch.problem("p", "url = 'https://codeforces.com/contest/1/problem/A'", source);
    scratch.case("p/1", "", "1");
    assert_eq!(scratch.verdicts("p"), "1 AC");
    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judges.codeforces]\n";
    scratch.write("Cargo.toml", manifest + "stack-mb = 8");
    for command in ["test", "bundle"] {
        scratch.arena(&[command]).expect(1, &["stack overflow, with a stack of 8 MB"]);
    }
    scratch.arena(&["bundle", "--judge", "aoj"]).expect(0, &[FILE]);
}

#[test]
fn force_needs_no_checker_that_works() {
    let scratch = Scratch::new();
    scratch.problem("p", "checker = 'check.cpp'", SUM);
    scratch.write("crates/problems/p/check.cpp", "");
    scratch.case("p/1", "1 2", "3");
    let bundle = |flags: &[&str]| {
        run(scratch.command(&["bundle"]).args(flags).env("CXX", "no-such-compiler"))
    };
    bundle(&[]).expect(2, &["no-such-compiler"]);
    bundle(&["--force"]).expect(0, &["could not be judged", FILE]);
}

/// Its output is right only for a judge that compares tokens.
fn with_extra_blanks(settings: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", settings, "fn main() { println!(\"1   2\") }");
    scratch.case("p/1", "", "1 2");
    scratch
}

#[test]
fn a_chosen_judge_compares_as_it_does_when_the_url_names_it() {
    let scratch = with_extra_blanks("");
    scratch.arena(&["bundle"]).expect(1, &["WA"]);
    scratch.arena(&["bundle", "--judge", "codeforces"]).expect(0, &["1 of 1 case passed"]);
    scratch
        .arena(&["set", "p", "url", "https://codeforces.com/contest/1/problem/A"])
        .expect(0, &[]);
    scratch.arena(&["bundle", "--judge", "aoj"]).expect(1, &["WA"]);
}

#[test]
fn a_host_that_the_workspace_adds_gets_the_judges_comparison() {
    let scratch = with_extra_blanks("url = 'https://mirror.example/contest/1/problem/A'");
    assert_eq!(scratch.verdicts("p"), "1 WA");
    let profile = "[workspace.metadata.judges.codeforces]\nhosts = ['mirror.example']";
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + profile);
    assert_eq!(scratch.verdicts("p"), "1 AC");
    scratch.arena(&["bundle"]).expect(0, &["1 of 1 case passed", "codeforces"]);
}
