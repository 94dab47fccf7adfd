//! How `run` ends a real program.

use std::fs::{self, File};
use std::process::{Command, Stdio};

const COUNT_UP: &str = r#"
fn main() {
    fastio::run(|io| {
        io.write("counting\n");
        for number in 0..io.read::<u32>() {
            io.write_row([number]);
        }
        io.read_in(0..=0, "the end mark");
    })
}
"#;

#[test]
fn each_way_of_ending_has_its_status_and_its_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let [source, program, input] =
        ["main.rs", "main.exe", "input"].map(|name| folder.path().join(name));
    fs::write(&source, COUNT_UP).unwrap();
    let rustc = |arguments: &[&str]| {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(&folder).arg("--edition=2021").args(arguments);
        assert!(rustc.status().unwrap().success());
    };
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/src/lib.rs");
    rustc(&[library, "--crate-type=lib", "--crate-name=fastio"]);
    rustc(&["main.rs", "--extern=fastio=libfastio.rlib", "-o", "main.exe"]);

    let start = |text: &str, stdout: Stdio| {
        fs::write(&input, text).unwrap();
        let mut command = Command::new(&program);
        command
            .stdin(File::open(&input).unwrap())
            .stdout(stdout)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let end = |child: std::process::Child| {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    };

    assert_eq!(
        end(start("2 0\n\n", Stdio::piped())),
        (0, "counting\n0\n1\n".into(), String::new())
    );
    let unread = "warning: line 2: the rest of the input was not read\n";
    assert_eq!(end(start("0 0\n5\n", Stdio::piped())), (0, "counting\n".into(), unread.into()));
    let refused = "error: line 2: expected the end mark in 0..=0, found \"x\"\n";
    assert_eq!(end(start("2\nx\n", Stdio::piped())), (1, "counting\n".into(), refused.into()));

    let mut unheard = start("1000000 0\n", Stdio::piped());
    drop(unheard.stdout.take());
    assert_eq!(end(unheard), (0, String::new(), String::new()));
    if cfg!(target_os = "linux") {
        let (status, _, stderr) = end(start("1 0\n", File::create("/dev/full").unwrap().into()));
        let full = "error: cannot write the output: No space";
        assert!(status == 1 && stderr.starts_with(full), "{stderr}");
    }
}
