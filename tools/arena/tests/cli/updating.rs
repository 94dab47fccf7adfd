//! `init` and `update`. `.ci/own-workspace` also tries them with an installed `arena`.

use crate::scratch::{SUM, Scratch, repository, run};
use project::files::fingerprint;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FASTIO: &str = "crates/fastio/src/lib.rs";

/// Every file, by its path in the workspace.
fn snapshot(scratch: &Scratch) -> BTreeMap<PathBuf, String> {
    fn add(root: &Path, folder: &Path, files: &mut BTreeMap<PathBuf, String>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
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
fn age(scratch: &Scratch, path: &str, content: &str) {
    let record = scratch.read("arena.lock");
    let others: Vec<_> =
        record.lines().filter(|line| !line.ends_with(&format!(" {path}"))).collect();
    let entry = format!("{:016x} {path}", fingerprint(content.as_bytes()));
    scratch.write("arena.lock", format!("{}\n{entry}\n", others.join("\n")));
    scratch.write(path, content);
}

fn version_1() -> Scratch {
    let scratch = Scratch::empty();
    let mut unpack = Command::new("sh");
    unpack.args(["-c", r#"git -C "$0" archive 31de2e7 | tar -x"#]).arg(repository());
    run(unpack.current_dir(scratch.path(""))).expect(0, &[]);
    scratch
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
    let [fastio, justfile] = [FASTIO, "justfile"].map(|file| scratch.read(file));
    for path in [FASTIO, "justfile", "gone/unedited.txt", "gone-too/edited.txt"] {
        age(&scratch, path, "old\n");
    }
    // As git on Windows checks it out.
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
    assert_eq!([FASTIO, "justfile.new"].map(|file| scratch.read(file)), [fastio, justfile]);
    assert!(edited.iter().all(|file| scratch.read(file) == "mine"));
    assert!(!scratch.path("gone").exists());
}

#[test]
fn a_record_cannot_name_a_file_outside() {
    let scratch = Scratch::empty();
    scratch.arena(&["init", "inner"]).expect(0, &[]);
    scratch.write("outside", "");
    scratch.write("inner/arena.lock", format!("{:016x} ../outside", fingerprint(b"")));
    run(scratch.command(&["update"]).current_dir(scratch.path("inner"))).expect(2, &["line 1"]);
    assert!(scratch.path("outside").exists());
}

#[test]
fn spec_brings_testkit_and_keeps_the_manifest_as_it_was_written() {
    let scratch = Scratch::initialised();
    let manifest = scratch.read("Cargo.toml") + "\n[profile.dev]\nopt-level = 1 # mine\n";
    scratch.write("Cargo.toml", &manifest);
    scratch.problem("sum", "", SUM);
    scratch.arena(&["spec", "sum"]).expect(0, &["has a spec"]);
    assert_eq!(scratch.list("tools"), ["compare", "judge", "protocol", "testkit"]);
    assert!(scratch.read("Cargo.toml").starts_with(&manifest), "{}", scratch.read("Cargo.toml"));

    fs::remove_dir_all(scratch.path("tools")).unwrap();
    scratch.case("sum/1", "1 2", "3");
    scratch.arena(&["test"]).expect(2, &["`just update` brings it"]);
    scratch.arena(&["update"]).expect(0, &[]);
    scratch.arena(&["test"]).expect(0, &[]);
}

#[test]
#[ignore = "needs git, and the repository's history"]
fn an_update_that_was_cut_short_anywhere_can_be_finished() {
    let (before, whole) = (snapshot(&version_1()), version_1());
    whole.arena(&["update"]).expect(0, &["now up to date"]);
    let after = snapshot(&whole);
    let is_users = |path: &Path| {
        path.starts_with("testdata") || path.starts_with("crates/problems/robot-dock")
    };
    assert!(
        before.iter().filter(|(path, _)| is_users(path)).all(|(path, text)| after[path] == *text)
    );
    assert_eq!(whole.list("crates"), ["fastio", "problems"]);
    // Git undoes it, and leaves the record.
    for (path, text) in &before {
        whole.write(path.to_str().unwrap(), text);
    }
    whole.arena(&["update"]).expect(0, &[]);
    assert!(snapshot(&whole) == after);

    // In the order of an update: files, the manifest, and what is removed. The record comes last.
    let is_late =
        |path: &&PathBuf| ["Cargo.toml", "arena.lock"].iter().any(|late| *path == Path::new(late));
    let mut steps: Vec<_> = after.keys().filter(|path| !is_late(path)).cloned().collect();
    steps.push("Cargo.toml".into());
    let written = steps.len();
    steps.extend(before.keys().filter(|path| !after.contains_key(*path)).cloned());
    for done in [1, written - 20, written - 1, written, written + 20, steps.len()] {
        let scratch = version_1();
        for path in &steps[..done] {
            match after.get(path) {
                Some(text) => scratch.write(path.to_str().unwrap(), text),
                None => fs::remove_file(scratch.path("").join(path)).unwrap(),
            }
        }
        scratch.arena(&["update"]).expect(0, &[]);
        // The record may now take the manifest for the user's, which only makes it more careful.
        let mut finished = snapshot(&scratch);
        finished.insert("arena.lock".into(), whole.read("arena.lock"));
        assert!(finished == after, "after {done} steps");
    }
}

#[test]
#[ignore = "needs git, and the repository's history"]
fn an_edited_clone_of_version_1_works_at_every_step() {
    let scratch = version_1();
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
}
