//! A verdict is of the sources as they are now.

use crate::scratch::{Background, SUM, Scratch, eventually, run};
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

/// As `mv` or `cp -p` would leave it.
fn write_as_old(scratch: &Scratch, file: &str, content: &str) {
    scratch.write(file, content);
    let file = File::options().write(true).open(scratch.path(file)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
}

#[test]
fn an_older_file_in_place_of_a_solution_or_a_library_is_built() {
    let scratch = Scratch::new();
    scratch.write("lib/Cargo.toml", "[package]\nname = 'lib'\nedition = '2021'");
    scratch.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    let printing = |what| format!("fn main() {{ println!(\"{{}}\", {what}) }}");
    scratch.problem("p", "[dependencies.lib]\npath = '../../../lib'", &printing("lib::N"));
    scratch.case("p/1", "", "1");
    assert_eq!(scratch.verdicts("p"), "1 AC");
    write_as_old(&scratch, "crates/problems/p/src/main.rs", &printing("lib::N + 1"));
    assert_eq!(scratch.verdicts("p"), "1 WA");
    write_as_old(&scratch, "lib/src/lib.rs", "pub const N: u8 = 0;");
    scratch.arena(&["bundle"]).expect(0, &[]);
    assert_eq!(scratch.arena(&["run", "p"]).stdout, "1\n");

    // The solution is new to Cargo, and needs the library that is not.
    write_as_old(&scratch, "lib/src/lib.rs", "pub const M: u8 = 1;");
    scratch.write("crates/problems/p/src/main.rs", printing("lib::M"));
    scratch.arena(&["bundle"]).expect(0, &["1 of 1 case passed"]);
    assert_eq!(scratch.verdicts("p"), "1 AC");
}

#[test]
fn two_workspaces_may_share_a_target_folder_and_a_name() {
    let shared = Scratch::empty();
    let [right, wrong] = [SUM.into(), SUM.replace("a + b", "a - b")].map(|source: String| {
        let mut scratch = Scratch::new();
        scratch.target = Some(shared.path(""));
        scratch.problem("p", "", &source);
        scratch.case("p/1", "1 2", "3");
        scratch
    });
    for _ in 0..2 {
        assert_eq!([right.verdicts("p"), wrong.verdicts("p")], ["1 AC", "1 WA"]);
    }
}

#[test]
fn a_second_command_does_not_swap_the_binary_in_mid_run() {
    let scratch = Scratch::new();
    let [started, gate] = ["started", "gate"].map(|file| scratch.path(file));
    let waiting = format!(
        r#"fn main() {{
            std::fs::write({started:?}, "").unwrap();
            while !std::path::Path::new({gate:?}).exists() {{ std::thread::sleep(std::time::Duration::from_millis(10)) }}
        }}"#
    );
    scratch.problem("p", "", &waiting);
    scratch.arena(&["set", "p", "time-limit-ms", "60000"]).expect(0, &[]);
    scratch.case("p/1", "1 2", "3");
    scratch.case("p/2", "1 2", "3");
    let mut first = Background::start(scratch.command(&["test"]));
    eventually("the first case starts", || started.exists());
    scratch.write("crates/problems/p/src/main.rs", SUM);
    assert_eq!(scratch.verdicts("p"), "1 AC, 2 AC");
    fs::write(gate, "").unwrap();
    assert_eq!(first.wait_for("passed"), "0 of 2 cases passed: 2 WA");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn an_interrupted_command_leaves_no_temporary_file() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    // As a compiler or as Cargo, it says that it has started and then takes its time.
    let script =
        "#!/bin/sh\n[ \"$1\" = --version ] && exec rustc --version\ntouch \"$MARK\"\nsleep 100\n";
    scratch.write_script("slow", script);
    fs::create_dir(scratch.path("tmp")).unwrap();
    let slow = scratch.path("slow");
    for (arguments, variable) in [(["bundle", "--rustc=./slow"], "UNUSED"), (["new", "q"], "CARGO")]
    {
        let (mut command, mark) = (scratch.command(&arguments), scratch.path(arguments[0]));
        command.env("TMPDIR", scratch.path("tmp")).env("MARK", &mark).env(variable, &slow);
        let arena = Background::start(command);
        eventually("it is under way", || mark.exists());
        arena.signal("INT");
        eventually("nothing is left", || scratch.list("tmp").is_empty());
    }
    assert_eq!([scratch.list("crates"), scratch.list(".arena")], [["problems"], [".gitignore"]]);
    scratch.arena(&["run", "q"]).expect(1, &["expected an integer"]);
}

#[test]
fn an_older_file_is_built_when_cargo_is_set_to_build_for_a_target() {
    let scratch = Scratch::new();
    let about = run(Command::new("rustc").arg("-vV")).stdout;
    let host = about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    scratch.write(".cargo/config.toml", format!("build.target = '{host}'"));
    scratch.problem("p", "", SUM);
    scratch.case("p/1", "1 2", "3");
    assert_eq!(scratch.verdicts("p"), "1 AC");
    write_as_old(&scratch, "crates/problems/p/src/main.rs", &SUM.replace("a + b", "a - b"));
    assert_eq!(scratch.verdicts("p"), "1 WA");
}

#[test]
fn list_notices_an_edit_of_any_file_that_went_into_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("lib/Cargo.toml", "[package]\nname = 'lib'\nedition = '2021'");
    scratch.write("lib/src/lib.rs", "pub const N: u8 = 1;");
    let source = r#"mod m; fn main() { println!("{}", m::N + lib::N) }"#;
    scratch.problem("p", "[dependencies.lib]\npath = '../../../lib'", source);
    scratch.write("crates/problems/p/src/m.rs", "pub const N: u8 = 1;");
    scratch.case("p/1", "", "2");
    assert_eq!(scratch.verdicts("p"), "1 AC");
    let is_edited = || scratch.arena(&["list", "--json"]).stdout.contains(r#""edited":true"#);
    for file in ["crates/problems/p/src/m.rs", "lib/src/lib.rs"] {
        assert!(!is_edited(), "before {file}");
        write_as_old(&scratch, file, "pub const N: u8 = 2;");
        assert!(is_edited(), "after {file}");
        scratch.write(file, "pub const N: u8 = 1;");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn list_notices_an_edit_of_the_checker() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.case("p/1", "1 2", "3");
    scratch.write_script("crates/problems/p/check", "#!/bin/sh\nexit 0\n");
    scratch.arena(&["set", "p", "checker", "check"]).expect(0, &[]);
    assert_eq!(scratch.verdicts("p"), "1 AC");
    scratch.arena(&["list", "--json"]).expect(0, &[r#""edited":false"#]);
    scratch.write_script("crates/problems/p/check", "#!/bin/sh\nexit 1\n");
    scratch.arena(&["list", "--json"]).expect(0, &[r#""edited":true"#]);
}

#[test]
fn list_shows_a_wrong_answer_that_comes_after_a_missing_one() {
    let scratch = Scratch::new();
    scratch.problem("p", "", SUM);
    scratch.write("testdata/p/1.in", "1 2");
    scratch.case("p/2", "1 2", "4");
    assert_eq!(scratch.verdicts("p"), "1 UNCHECKED, 2 WA");
    scratch.arena(&["list"]).expect(0, &["WA"]);
}

#[test]
fn a_bundle_never_gets_the_library_of_another_workspace_in_the_same_target_folder() {
    let shared = Scratch::empty();
    let workspaces = ["one", "two"].map(|function| {
        let mut scratch = Scratch::empty();
        scratch.target = Some(shared.path(""));
        let package = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
        scratch
            .write("Cargo.toml", package("app") + "[workspace]\n[dependencies]\nlib.path = 'lib'");
        scratch.write("src/main.rs", format!("fn main() {{ lib::{function}() }}"));
        scratch.write("lib/Cargo.toml", package("lib"));
        scratch.write("lib/src/lib.rs", format!("pub fn {function}() {{}}"));
        (scratch, function)
    });
    for (scratch, function) in &workspaces {
        scratch.write("src/main.rs", scratch.read("src/main.rs") + "\n");
        let bundle = scratch.arena(&["bundle", "--manifest-path", "Cargo.toml", "--stdout"]);
        bundle.expect(0, &[&format!("pub fn {function}()")]);
    }
}
