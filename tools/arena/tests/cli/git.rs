//! A workspace in git: ignore rules, branch switches and merges.

use crate::scratch::{Ran, SUM, Scratch, run};
use std::process::Command;

/// Runs git without the settings of whoever runs the tests.
fn git(scratch: &Scratch, line: &str) -> Ran {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
    git.env("GIT_CONFIG_GLOBAL", scratch.path("no-such-file")).env("GIT_CONFIG_NOSYSTEM", "1");
    run(git.args(line.split(' ')).current_dir(scratch.path("")))
}

fn commit_all(scratch: &Scratch) {
    git(scratch, "add --all").expect(0, &[]);
    git(scratch, "commit --message=change").expect(0, &[]);
}

fn add_solved_problem(scratch: &Scratch, name: &str) {
    scratch.problem(name, "", SUM);
    scratch.case(&format!("{name}/1"), "1 2\r\n", "3");
}

/// A repository whose branch `main` has the problem `sum`.
fn repository_with_sum() -> Scratch {
    let scratch = Scratch::initialised();
    git(&scratch, "init --initial-branch=main").expect(0, &[]);
    add_solved_problem(&scratch, "sum");
    scratch.arena(&["test"]).expect(0, &[]);
    commit_all(&scratch);
    scratch
}

#[test]
#[ignore = "needs git"]
fn init_in_a_repository_commits_the_cases_and_no_builds() {
    let scratch = Scratch::empty();
    git(&scratch, "init").expect(0, &[]);
    let ignored = "*.out\n*.in\n*.a\n*.lock\nbin/\nout/\n*~";
    scratch.write(".gitignore", ignored);
    scratch.write(".gitattributes", "* text=auto\n");
    scratch.arena(&["init", "."]).expect(0, &["Added arena's rules to your .gitignore."]);
    assert!(scratch.read(".gitignore").starts_with(&format!("{ignored}\n")));
    assert!(!scratch.list("").iter().any(|name| name.contains(".new")));

    add_solved_problem(&scratch, "sum");
    scratch.arena(&["test"]).expect(0, &[]);
    let also_tracked =
        ["testdata/sum/01.a", "testdata/sum/out/1.txt", "crates/problems/sum/src/bin/slow.rs"];
    for file in also_tracked.iter().chain(&["a.out", "testdata/sum/1.in~"]) {
        scratch.write(file, "");
    }
    commit_all(&scratch);
    let tracked = git(&scratch, "ls-files")
        .expect(0, &["sum/1.in\n", "sum/1.out\n", "arena.lock"])
        .expect(0, &also_tracked);
    for unwanted in ["target/", "a.out", "~"] {
        assert!(!tracked.stdout.contains(unwanted), "{}", tracked.stdout);
    }
    assert_eq!(git(&scratch, "show HEAD:testdata/sum/1.in").stdout, "1 2\r\n");

    // The user's decision to delete our rules is respected.
    scratch.write(".gitignore", ignored);
    scratch.arena(&["update"]).expect(0, &["is up to date"]);
    assert_eq!(scratch.read(".gitignore"), ignored);
}

#[test]
#[ignore = "needs git"]
fn backups_that_a_branch_switch_leaves_are_moved_and_stop_nothing() {
    let scratch = repository_with_sum();
    git(&scratch, "switch --create round").expect(0, &[]);
    add_solved_problem(&scratch, "other");
    scratch.write("crates/algo/Cargo.toml", "[package]\nname = 'algo'\nedition = '2021'");
    scratch.write("crates/algo/src/lib.rs", "");
    commit_all(&scratch);

    for place in ["other", "other.2"] {
        scratch.write("crates/problems/other/src/main.rs~", "backup");
        scratch.write("crates/problems/other/src/bin/.slow.rs.swp", "swap");
        scratch.write("crates/algo/src/#lib.rs#", "autosave");
        git(&scratch, "switch main").expect(0, &[]);
        scratch.arena(&["test"]).expect(0, &["held nothing but an editor's backups", "1 of 1"]);
        assert_eq!(scratch.read(&format!(".arena/leftovers/{place}/main.rs~")), "backup");
        git(&scratch, "switch round").expect(0, &[]);
    }
    scratch.arena(&["test", "other"]).expect(0, &[]);
}

#[test]
fn a_folder_with_any_other_file_is_not_moved() {
    let scratch = Scratch::initialised();
    let files = ["crates/problems/a/src/main.cpp", "crates/problems/b/src/.gitkeep"];
    for file in files {
        scratch.write(file, "");
    }
    scratch.arena(&["list"]).expect(0, &[]);
    assert!(files.iter().all(|file| scratch.path(file).exists()));
}

/// Adds a version of the crate `dep` to the folder that stands in for the registry.
fn publish_dep(scratch: &Scratch, version: &str) {
    let folder = format!("vendor/dep-{version}");
    let manifest = format!("[package]\nname = 'dep'\nversion = '{version}'\nedition = '2021'");
    scratch.write(&format!("{folder}/Cargo.toml"), manifest);
    scratch.write(&format!("{folder}/src/lib.rs"), "");
    scratch.write(&format!("{folder}/.cargo-checksum.json"), r#"{"files":{}}"#);
}

/// Commits a problem that depends on `dep`, at the newest published version that fits.
fn commit_problem_using_dep(scratch: &Scratch, name: &str, requirement: &str) {
    add_solved_problem(scratch, name);
    let manifest = format!("crates/problems/{name}/Cargo.toml");
    let dependency = format!("[dependencies.dep]\nversion = '{requirement}'\n");
    scratch.write(&manifest, scratch.read(&manifest) + &dependency);
    scratch.arena(&["test", name]).expect(0, &[]);
    commit_all(scratch);
}

#[test]
#[ignore = "needs git"]
fn a_conflict_in_cargo_lock_is_resolved_with_both_sides_pins() {
    let scratch = repository_with_sum();
    let config = "source.crates-io.replace-with = 'local'\nsource.local.directory = 'vendor'";
    scratch.write(".cargo/config.toml", config);
    publish_dep(&scratch, "1.0.0");
    publish_dep(&scratch, "2.0.0");
    commit_all(&scratch);
    git(&scratch, "switch --create laptop").expect(0, &[]);
    commit_problem_using_dep(&scratch, "aa", "1");
    git(&scratch, "switch main").expect(0, &[]);
    commit_problem_using_dep(&scratch, "ab", "2");
    // Cargo would take these if it lost the pins.
    publish_dep(&scratch, "1.0.1");
    publish_dep(&scratch, "2.0.1");

    for (style, newline) in [("merge", "\n"), ("diff3", "\r\n"), ("zdiff3", "\n")] {
        git(&scratch, &format!("-c merge.conflictStyle={style} merge laptop"))
            .expect(1, &["Merge conflict in Cargo.lock"]);
        scratch.write("Cargo.lock", scratch.read("Cargo.lock").replace('\n', newline));
        scratch.arena(&["list"]).expect(0, &["resolved the merge conflict in Cargo.lock"]);

        let lock = scratch.read("Cargo.lock");
        for entry in ["\"aa\"", "\"ab\"", "\"dep 1.0.0\"", "\"dep 2.0.0\""] {
            assert!(lock.contains(entry), "{style}: no {entry} in {lock}");
        }
        let ran = scratch.arena(&["test"]).expect(0, &[]);
        assert!(!ran.stderr.contains("merge conflict"));
        assert_eq!(scratch.read("Cargo.lock"), lock);
        git(&scratch, "reset --hard").expect(0, &[]);
    }
}

#[test]
fn a_conflict_that_cannot_be_read_is_left_with_advice() {
    let scratch = Scratch::initialised();
    let conflict = "<<<<<<< HEAD\n[[package\n=======\n>>>>>>> other\n";
    scratch.write("Cargo.lock", conflict);
    scratch.arena(&["list"]).expect(0, &["git checkout --ours Cargo.lock"]);
    assert_eq!(scratch.read("Cargo.lock"), conflict);
}

#[test]
fn a_conflict_in_arena_lock_is_resolved_by_the_files_that_are_there() {
    let scratch = Scratch::initialised();
    let lock = scratch.read("arena.lock");
    let right = lock.lines().find(|line| line.ends_with(" justfile")).unwrap();
    let wrong = "0000000000000000 justfile";
    for (ours, theirs) in [(right, wrong), (wrong, right)] {
        let conflict = format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> other");
        scratch.write("arena.lock", lock.replace(right, &conflict));
        scratch.arena(&["update"]).expect(0, &["resolved the merge conflict in arena.lock"]);
        assert_eq!(scratch.read("arena.lock"), lock);
    }
}
