//! `init` and `update`. `.ci/own-workspace` also tries them with an installed `arena`.

use crate::scratch::{SUM, Scratch, repository, run};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use workspace::files::fingerprint;

const FASTIO: &str = "crates/fastio/src/lib.rs";

/// Every file but what Cargo builds, by its path in the workspace.
fn snapshot(scratch: &Scratch) -> BTreeMap<PathBuf, String> {
    fn add(root: &Path, folder: &Path, files: &mut BTreeMap<PathBuf, String>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_symlink() || path == root.join("target") {
                continue;
            }
            if path.is_dir() {
                add(root, &path, files);
            } else {
                files.insert(
                    path.strip_prefix(root).unwrap().into(),
                    fs::read_to_string(&path).unwrap(),
                );
            }
        }
    }
    let mut files = BTreeMap::new();
    add(&scratch.path(""), &scratch.path(""), &mut files);
    files
}

/// Makes it look as if an older `arena` had written `content`.
fn pretend_arena_wrote(scratch: &Scratch, path: &str, content: &str) {
    let lock = scratch.read("arena.lock");
    let others: Vec<_> = lock.lines().filter(|line| !line.ends_with(&format!(" {path}"))).collect();
    let entry = format!("{:016x} {path}", fingerprint(content.as_bytes()));
    scratch.write("arena.lock", format!("{}\n{entry}\n", others.join("\n")));
    scratch.write(path, content);
}

fn format_1() -> Scratch {
    clone_of("31de2e7")
}

/// The repository at this commit, without git's own files.
fn clone_of(commit: &str) -> Scratch {
    let scratch = Scratch::empty();
    let mut unpack = Command::new("sh");
    unpack.args(["-c", r#"git -C "$0" archive "$1" | tar -x"#]).arg(repository()).arg(commit);
    run(unpack.current_dir(scratch.path(""))).expect(0, &[]);
    scratch
}

/// A workspace that the arena of commit `24a3515` made. Its problem `cf-2999-a` has a spec.
fn format_2() -> Scratch {
    let scratch = Scratch::empty();
    let mut assemble = Command::new(repository().join(".ci/format-2-workspace"));
    run(assemble.current_dir(scratch.path(""))).expect(0, &[]);
    scratch
}

/// Asserts that Cargo can plan a build of every test, and has nothing to warn about.
fn assert_no_cargo_warning(scratch: &Scratch) {
    // The profiles are checked before anything is compiled, so an unknown target ends it early.
    let mut cargo = Command::new("cargo");
    cargo.args(["test", "--workspace", "--test=no-such-test"]).current_dir(scratch.path(""));
    let ran = run(&mut cargo).expect(101, &["no test target named"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
fn a_new_workspace_holds_only_the_users_things() {
    let scratch = Scratch::empty();
    scratch.arena(&["init"]).expect(0, &["is a workspace"]);
    let files = snapshot(&scratch);
    assert_eq!(scratch.list("crates"), ["fastio", "problems"]);
    assert!(!scratch.path("tools").exists());
    assert!(files.values().all(|text| !text.contains(repository().to_str().unwrap())));
    assert_eq!(scratch.read(FASTIO), fs::read_to_string(repository().join(FASTIO)).unwrap());

    scratch.arena(&["init"]).expect(0, &[]);
    scratch.arena(&["update"]).expect(0, &["is up to date"]);
    assert_eq!(snapshot(&scratch), files);
    let mut build = Command::new("cargo");
    build.args(["check", "--offline", "--target-dir=target"]).current_dir(scratch.path(""));
    assert!(!run(&mut build).expect(0, &["fastio"]).stderr.contains("warning"));
}

#[test]
fn init_overwrites_nothing() {
    let scratch = Scratch::empty();
    let mine = ["Cargo.toml", "README.md", "README.md.new", "templates/main.rs", "notes.txt"];
    for file in mine {
        scratch.write(file, "# mine");
    }
    let told = ["Kept your README.md; the new version is README.md.new2", "merged Cargo.toml.new"];
    scratch.arena(&["init"]).expect(2, &told);
    let files = snapshot(&scratch);
    scratch.arena(&["init"]).expect(2, &told[1..]);
    assert_eq!(snapshot(&scratch), files);
    assert!(mine.iter().all(|file| scratch.read(file) == "# mine"));

    fs::rename(scratch.path("Cargo.toml.new"), scratch.path("Cargo.toml")).unwrap();
    scratch.arena(&["init"]).expect(0, &[]);
}

#[test]
fn an_update_replaces_only_what_is_unedited() {
    let scratch = Scratch::empty();
    scratch.arena(&["init"]).expect(0, &[]);
    let fastio = scratch.read(FASTIO);
    let justfile = scratch.read("justfile");
    for path in [FASTIO, "justfile", "gone/unedited.txt", "gone-too/edited.txt"] {
        pretend_arena_wrote(&scratch, path, "old\n");
    }
    // Git on Windows may change the line ends. That is not an edit.
    scratch.write(FASTIO, "old\r\n");
    let edited = ["justfile", "gone-too/edited.txt", "templates/main.rs"];
    for file in edited {
        scratch.write(file, "mine");
    }
    assert_eq!(
        scratch.arena(&["update"]).expect(0, &[]).stdout,
        "Kept your justfile; the new version is justfile.new.\n\
         Kept your templates/main.rs; there is no newer version.\n\
         Kept your gone-too/edited.txt; it is no longer used.\n\
         Updated 1 file of arena's own.\nRemoved 1 file of arena's own.\n\
         The workspace is now up to date.\n"
    );
    assert_eq!(scratch.read(FASTIO), fastio);
    assert_eq!(scratch.read("justfile.new"), justfile);
    assert!(edited.iter().all(|file| scratch.read(file) == "mine"));
    assert!(!scratch.path("gone").exists());
}

#[test]
fn arena_lock_cannot_name_a_file_outside() {
    let scratch = Scratch::empty();
    scratch.arena(&["init", "inner"]).expect(0, &[]);
    scratch.write("outside", "");
    scratch.write("inner/arena.lock", format!("{:016x} ../outside", fingerprint(b"")));
    run(scratch.command(&["update"]).current_dir(scratch.path("inner"))).expect(2, &["line 1"]);
    assert!(scratch.path("outside").exists());
}

#[test]
fn spec_installs_testkit_and_keeps_the_manifest_as_it_was_written() {
    let scratch = Scratch::initialised();
    let manifest = scratch.read("Cargo.toml") + "\n[profile.dev]\nopt-level = 1 # mine\n";
    scratch.write("Cargo.toml", &manifest);
    scratch.problem("sum", "", SUM);
    scratch.arena(&["spec", "sum"]).expect(0, &["has a spec"]);
    assert_eq!(scratch.list("tools"), ["compare", "problem", "protocol", "testkit"]);
    assert!(scratch.read("Cargo.toml").starts_with(&manifest), "{}", scratch.read("Cargo.toml"));
    assert_no_cargo_warning(&scratch);

    fs::remove_dir_all(scratch.path("tools")).unwrap();
    scratch.case("sum/1", "1 2", "3");
    scratch.arena(&["test"]).expect(2, &["`just update` brings it"]);
    scratch.arena(&["update"]).expect(0, &[]);
    scratch.arena(&["test"]).expect(0, &[]);
}

#[test]
#[ignore = "needs git, and the repository's history"]
fn an_update_that_was_cut_short_anywhere_can_be_finished() {
    let whole = format_1();
    let before = snapshot(&whole);
    whole.arena(&["update"]).expect(0, &["now up to date"]);
    let after = snapshot(&whole);
    let is_users = |path: &Path| {
        path.starts_with("testdata") || path.starts_with("crates/problems/robot-dock")
    };
    assert!(
        before.iter().filter(|(path, _)| is_users(path)).all(|(path, text)| after[path] == *text)
    );
    assert_eq!(whole.list("crates"), ["fastio", "problems"]);
    assert!(!whole.read("Cargo.toml").contains("/judge"));
    assert!(!whole.path("tools/judge").exists());
    // `git restore` undoes the update, but leaves arena.lock, which git does not track yet.
    for (path, text) in &before {
        whole.write(path.to_str().unwrap(), text);
    }
    whole.arena(&["update"]).expect(0, &[]);
    assert!(snapshot(&whole) == after);

    // An update writes the files, then the manifest, then removes old files, then saves arena.lock.
    let is_late =
        |path: &&PathBuf| ["Cargo.toml", "arena.lock"].iter().any(|late| *path == Path::new(late));
    let mut steps: Vec<_> = after.keys().filter(|path| !is_late(path)).cloned().collect();
    steps.push("Cargo.toml".into());
    let written = steps.len();
    steps.extend(before.keys().filter(|path| !after.contains_key(*path)).cloned());
    for done in [1, written - 20, written - 1, written, written + 20, steps.len()] {
        let scratch = format_1();
        for path in &steps[..done] {
            match after.get(path) {
                Some(text) => scratch.write(path.to_str().unwrap(), text),
                None => fs::remove_file(scratch.path("").join(path)).unwrap(),
            }
        }
        scratch.arena(&["update"]).expect(0, &[]);
        // arena.lock may now count the manifest as edited. That is safe, so it is not compared.
        let mut finished = snapshot(&scratch);
        finished.insert("arena.lock".into(), whole.read("arena.lock"));
        assert!(finished == after, "after {done} steps");
    }
}

#[test]
#[ignore = "needs git, and the repository's history"]
fn an_edited_clone_of_format_1_works_at_every_step() {
    let scratch = format_1();
    let edited = ["Cargo.toml", "crates/fastio/Cargo.toml", "crates/judge/Cargo.toml"];
    let mine = edited.map(|file| scratch.read(file) + "# mine\n");
    for (file, text) in edited.iter().zip(&mine) {
        scratch.write(file, text);
    }
    let passes = || scratch.arena(&["test", "1697"]).expect(0, &["6 of 6"]);
    scratch.arena(&["update"]).expect(0, &["Cargo.toml.new is your Cargo.toml"]);
    scratch.arena(&["update"]).expect(0, &["Cargo.toml.new is your Cargo.toml"]);
    assert_eq!(edited.map(|file| scratch.read(file)), mine);
    passes();
    fs::rename(scratch.path("Cargo.toml.new"), scratch.path("Cargo.toml")).unwrap();
    assert!(scratch.read("Cargo.toml").ends_with("# mine\n"));
    passes();
    scratch.arena(&["update"]).expect(0, &["crates/judge/Cargo.toml; it is no longer used"]);
    assert_eq!(scratch.list("crates/judge"), ["Cargo.toml"]);
    passes();
    assert_no_cargo_warning(&scratch);
}

#[test]
#[ignore = "needs bash, git, and the repository's history"]
fn a_workspace_of_format_2_loses_the_judge_and_nothing_of_the_users() {
    for edit in ["", "# mine\n"] {
        let scratch = format_2();
        scratch.write("Cargo.toml", edit.to_owned() + &scratch.read("Cargo.toml"));
        let before = snapshot(&scratch);
        let ran = scratch.arena(&["update"]).expect(0, &["now up to date"]);
        assert!(!ran.stdout.contains("Kept"), "{}", ran.stdout);

        let after = snapshot(&scratch);
        for (path, text) in &before {
            if ["testdata", "crates/problems/cf-2999-a", ".arena"]
                .iter()
                .any(|it| path.starts_with(it))
            {
                assert_eq!(after[path], *text);
            }
        }
        assert_eq!(scratch.list("tools"), ["compare", "problem", "protocol", "testkit"]);
        let manifest = scratch.read("Cargo.toml");
        assert!(manifest.starts_with(edit) && manifest.contains("arena-problem = "), "{manifest}");
        scratch.arena(&["update"]).expect(0, &["is up to date"]);
        assert!(snapshot(&scratch) == after);

        assert_no_cargo_warning(&scratch);
        scratch.arena(&["list", "--json"]).expect(0, &[r#""verdict":"AC""#, r#""submitted":true"#]);
        scratch.arena(&["test", "a"]).expect(0, &["1 of 1 case passed"]);
    }
}

#[test]
#[ignore = "needs bash, git, and the repository's history"]
fn the_old_judge_stays_while_an_edited_manifest_depends_on_it() {
    let scratch = format_2();
    let testkit = "tools/testkit/Cargo.toml";
    scratch.write(testkit, scratch.read(testkit) + "# mine\n");
    scratch.arena(&["update"]).expect(0, &["tools/testkit/Cargo.toml.new"]);
    scratch.arena(&["test"]).expect(0, &[]);

    fs::rename(scratch.path("tools/testkit/Cargo.toml.new"), scratch.path(testkit)).unwrap();
    scratch.arena(&["update"]).expect(0, &[]);
    assert!(!scratch.path("tools/judge").exists());
    assert_no_cargo_warning(&scratch);
}

#[test]
#[ignore = "needs git, and the repository's history"]
fn a_clone_of_format_2_is_left_to_git() {
    let scratch = clone_of("24a3515");
    let before = snapshot(&scratch);
    scratch.arena(&["update"]).expect(2, &["`git pull` updates it"]);
    assert!(snapshot(&scratch) == before);
}

#[test]
fn the_editor_is_told_to_check_one_package() {
    let scratch = Scratch::initialised();
    assert!(scratch.read("rust-analyzer.toml").ends_with("[check]\nworkspace = false\n"));
    let settings: serde_json::Value =
        serde_json::from_str(&scratch.read(".vscode/settings.json")).unwrap();
    assert_eq!(settings["rust-analyzer.check.workspace"], false);
}

#[test]
fn update_names_the_problems_that_the_new_fastio_stops_from_compiling() {
    let scratch = Scratch::initialised();
    let reads_only_bytes = "pub struct Io;
        pub trait Readable { fn new() -> Self; }
        impl Readable for Vec<u8> { fn new() -> Self { Vec::new() } }
        impl Io { pub fn read<T: Readable>(&mut self) -> T { T::new() } }
        pub fn run(solve: impl FnOnce(&mut Io)) { solve(&mut Io) }";
    pretend_arena_wrote(&scratch, FASTIO, reads_only_bytes);
    let open = "fn main() { fastio::run(|io| { let word: Vec<_> = io.read(); word.len(); }) }";
    scratch.problem("open-type", "", open);
    scratch.problem("full-type", "", &open.replace("<_>", "<u8>"));
    scratch.problem("unfinished", "", "fn main() { to_do() }");

    let phrases =
        ["open-type does not compile with the new fastio", "main.rs:1", "write `Vec<u8>`"];
    let warnings = scratch.arena(&["update"]).expect(0, &phrases).stderr;
    assert!(!warnings.contains("full-type") && !warnings.contains("unfinished"), "{warnings}");
}
