//! Daily use of a workspace: stray folders, broken manifests, Cargo's settings, and libraries.

use crate::scratch::{SUM, Scratch, run};
use std::fs;
use std::process::Command;

const BROKEN_MANIFESTS: [&str; 2] = ["[package", "[package]\nname = 'other'\nedition = '1999'"];

/// A workspace with one solved problem, `sum`.
fn with_sum() -> Scratch {
    let scratch = Scratch::initialised();
    scratch.problem("sum", "", SUM);
    scratch.case("sum/1", "1 2", "3");
    scratch
}

#[test]
fn a_stray_folder_stops_nothing() {
    let scratch = with_sum();
    fs::create_dir(scratch.path("crates/problems/empty")).unwrap();
    scratch.write("crates/problems/.vscode/settings.json", "{}");
    scratch.write("crates/notes/plan.txt", "");
    scratch.arena(&["test"]).expect(0, &["1 of 1 case passed"]);
    scratch.arena(&["bundle"]).expect(0, &["sum.rs"]);
    scratch.arena(&["new", "empty"]).expect(0, &[]);
}

#[test]
fn a_broken_manifest_is_named_whichever_problem_is_asked_for() {
    let scratch = with_sum();
    scratch.write("crates/problems/other/src/main.rs", SUM);
    let advice = "move that folder out";
    scratch.arena(&["test", "sum"]).expect(2, &["problems/other/Cargo.toml is missing", advice]);
    for broken in BROKEN_MANIFESTS {
        scratch.write("crates/problems/other/Cargo.toml", broken);
        for command in [["test", "sum"], ["bundle", "sum"], ["run", "sum"], ["new", "third"]] {
            scratch.arena(&command).expect(2, &["problems/other/Cargo.toml is broken", advice]);
        }
        scratch.arena(&["list"]).expect(0, &["problems/other/Cargo.toml", "sum"]);
    }
    scratch.problem("other", "", SUM);
    fs::remove_dir_all(scratch.path("crates/problems/other/src")).unwrap();
    scratch.arena(&["test"]).expect(2, &["other has no src/main.rs", "AC"]);
}

#[test]
#[ignore = "needs gdb"]
fn debug_names_a_broken_manifest_too() {
    let scratch = with_sum();
    scratch.write("crates/problems/other/src/main.rs", SUM);
    for broken in BROKEN_MANIFESTS {
        scratch.write("crates/problems/other/Cargo.toml", broken);
        let phrases = ["problems/other/Cargo.toml is broken", "move that folder out"];
        scratch.arena(&["debug", "sum"]).expect(2, &phrases);
    }
}

#[test]
fn cargos_target_folder_is_ours_too() {
    let scratch = with_sum();
    scratch.write(".cargo/config.toml", "[build]\ntarget-dir = 'built'");
    scratch.arena(&["bundle"]).expect(0, &["built/submit/sum.rs"]);
    scratch.case("sum/1", "1 2", "4");
    scratch.arena(&["test"]).expect(1, &["built/arena/sum/output/1.out"]);
    assert!(!scratch.path("target").exists());
}

#[test]
fn a_library_of_ones_own_is_tested_and_bundled() {
    let scratch = with_sum();
    let cargo = |line: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args(line.split(' ')).env_remove("CARGO_TARGET_DIR");
        run(cargo.current_dir(scratch.path("")))
    };
    cargo("new --lib --edition 2021 crates/algo").expect(0, &[]);
    cargo("add --package sum --path crates/algo").expect(0, &[]);
    scratch
        .write("crates/problems/sum/src/main.rs", r#"fn main() { print!("{}", algo::add(1, 2)) }"#);
    scratch.arena(&["bundle"]).expect(0, &["1 of 1 case passed"]);
    cargo("test").expect(0, &["tests::it_works ... ok"]);
}

#[test]
fn list_shows_how_far_each_problem_has_got() {
    let scratch = with_sum();
    scratch.arena(&["new", "https://codeforces.com/contest/7/problem/B"]).expect(0, &[]);
    scratch.case("cf-7-b/1", "1 2", "4");
    scratch.arena(&["test"]).expect(1, &[]);
    scratch.arena(&["submit", "sum"]).expect(0, &[]);
    assert_eq!(
        scratch.arena(&["list"]).stdout,
        "problem  title   contest  cases  last verdict  submitted\n\
         cf-7-b   cf-7-b  cf-7     1      WA\n\
         sum      T                1      AC            yes\n"
    );
    scratch.problem("sum", "", "fn main() {}");
    fs::remove_dir_all(scratch.path("target")).unwrap();
    assert_eq!(
        scratch.arena(&["list", "sum", "--json"]).stdout.trim_end(),
        r#"{"name":"sum","title":"T","contest":null,"cases":1,"verdict":"AC","edited":true,"submitted":true}"#
    );
}

#[test]
fn a_solution_that_is_saved_while_it_is_judged_counts_as_edited() {
    let scratch = with_sum();
    let main = serde_json::Value::from(scratch.path("crates/problems/sum/src/main.rs").to_str());
    let source = format!(r#"fn main() {{ std::fs::write({main}, "").unwrap(); print!("3") }}"#);
    scratch.problem("sum", "", &source);
    scratch.arena(&["test", r"crates\problems\sum\"]).expect(0, &[]);
    scratch.arena(&["list"]).expect(0, &["AC, since edited"]);
}

#[test]
fn the_folder_at_fault_is_the_one_that_is_named() {
    let scratch = with_sum();
    for file in ["Cargo.toml", "src/main.rs"] {
        let original = scratch.read(&format!("crates/problems/sum/{file}"));
        scratch.write(&format!("crates/problems/sum2/{file}"), original);
    }
    scratch.arena(&["test", "sum"]).expect(2, &["problems/sum2/Cargo.toml is broken"]);
    fs::remove_dir_all(scratch.path("crates/problems/sum2")).unwrap();
    fs::remove_dir_all(scratch.path("crates/fastio")).unwrap();
    scratch.arena(&["test", "sum"]).expect(2, &["`just update` brings it"]);
}

#[test]
fn a_manifest_that_awaits_merging_is_named_until_it_is_merged() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]");
    scratch.arena(&["init"]).expect(2, &[]);
    for command in [&["new", "p"][..], &["update"]] {
        scratch.arena(command).expect(2, &["merge Cargo.toml.new into Cargo.toml"]);
    }
}

#[test]
fn a_letter_that_is_taken_as_a_prefix_gets_a_warning() {
    let scratch = with_sum();
    scratch.arena(&["new", "https://codeforces.com/contest/2999/problem/S"]).expect(0, &[]);
    scratch.arena(&["test", "s"]).expect(0, &["the name sum; for cf-2999-s, say `S`"]);
}
