//! A set of Cargo packages in one text file, with what its bundle should be like.
//!
//! Each file starts with a line `-- path --`. The solution is in `app`. A manifest starts inside
//! its `[package]` table, and gets a name, a version and an edition unless it has its own or is a
//! bare `[workspace]`. Before the first file come prose and lines of `key: value`:
//!
//! | Key | Meaning |
//! |---|---|
//! | `prints` | a line of the program's output |
//! | `keeps`, `drops` | text that the bundle has, or has not |
//! | `notes` | part of a note; a bundle with none of these has no notes |
//! | `refuses` | part of the error |
//! | `edition`, `flag`, `provides` | the judge's compiler |
//! | `windows` | a file to save with a BOM and CRLF |
//! | `repository` | a folder to commit to git; `{root}` in a file stands for the folder above |

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bundler::{Bundle, Compiler, Request};
use tempfile::TempDir;

pub struct Fixture {
    header: &'static str,
    folder: TempDir,
}

impl Fixture {
    pub fn unpack(name: &str, text: &'static str) -> Self {
        let mut parts = text.split("\n-- ");
        let folder = tempfile::Builder::new().prefix("번들 fixture ").tempdir().unwrap();
        let fixture = Self { header: parts.next().unwrap(), folder };
        let root = fixture.folder.path().to_str().unwrap().replace('\\', "/");
        for part in parts {
            let (path, content) = part.split_once(" --").unwrap();
            let mut content = format!("{}\n", content.trim_start_matches(['\r', '\n']));
            content = content.replace("{root}", &root);
            if let Some(folder) = path.strip_suffix("/Cargo.toml")
                && !content.starts_with("[workspace]")
            {
                let package = folder.rsplit('/').next().unwrap();
                // Under one name, solutions would share their files in a common target folder.
                content = manifest(if package == "app" { name } else { package }, &content);
            }
            if fixture.values("windows").any(|file| file == path) {
                content = format!("\u{feff}{}", content.replace('\n', "\r\n"));
            }
            let path = fixture.path(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        for folder in fixture.values("repository") {
            for action in ["init", "add .", "commit --message=Start --no-gpg-sign --no-verify"] {
                let mut git = Command::new("git");
                git.args(["-c", "user.name=fixture", "-c", "user.email=fixture@example.com"]);
                // In a git hook, these would point at the repository that runs the tests.
                git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
                stdout(git.current_dir(fixture.path(folder)).args(action.split(' ')));
            }
        }
        fixture
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn request(&self) -> Request {
        let provided = self.values("provides").map(|entry| entry.split_once(' ').unwrap());
        let compiler = Compiler {
            editions: self.values("edition").map(|year| year.parse().unwrap()).collect(),
            flags: self.values("flag").map(str::to_owned).collect(),
            provided: provided.map(|(name, version)| (name.into(), version.into())).collect(),
            ..Compiler::default()
        };
        Request { manifest_path: self.path("app/Cargo.toml"), bin: None, compiler, minify: false }
    }

    /// Checks that Cargo's build, the bundle and the minified bundle all print the same.
    pub fn check_agreement(&self) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(self.path("app")).args(["run", "--quiet", "--target-dir=target"]);
        let flags: Vec<_> = self.values("flag").filter(|flag| flag.starts_with("--cfg")).collect();
        let expected = stdout(cargo.env("RUSTFLAGS", flags.join(" ")));
        assert!(expected.lines().eq(self.values("prints")), "Cargo's build prints:\n{expected}");

        let [plain, minified] = [false, true].map(|minify| {
            let bundle = bundler::bundle(&Request { minify, ..self.request() });
            let bundle = bundle.unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(
                stdout(&mut Command::new(bundle.executable())),
                expected,
                "{}",
                bundle.source
            );
            bundle
        });
        assert!(minified.source.len() <= plain.source.len());
        self.check_text(&plain);
    }

    pub fn check_refusal(&self) {
        let error = bundler::bundle(&self.request()).unwrap_err();
        let message = error.to_string().replace('\\', "/");
        assert!(self.values("refuses").count() > 0 && !error.is_usage(), "{message}");
        for part in self.values("refuses") {
            assert!(message.contains(part), "{part:?} is not in: {message}");
        }
    }

    fn check_text(&self, Bundle { source, notes, .. }: &Bundle) {
        for text in self.values("keeps") {
            assert!(source.contains(text), "{text:?} is not in:\n{source}");
        }
        let local = self.folder.path().file_name().map(Path::new).and_then(Path::to_str);
        for text in self.values("drops").chain(local) {
            assert!(!source.contains(text), "{text:?} is in:\n{source}");
        }
        assert_eq!(notes.len(), self.values("notes").count(), "{notes:?}\n{source}");
        for (note, part) in notes.iter().zip(self.values("notes")) {
            assert!(note.contains(part), "{part:?} is not in: {note}");
        }
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header.lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
    }
}

fn manifest(name: &str, content: &str) -> String {
    let defaults = [("name", name), ("version", "1.0.0"), ("edition", "2021")];
    let own = content.split("\n[").next().filter(|_| !content.starts_with('[')).unwrap_or_default();
    let missing = defaults.iter().filter(|(key, _)| !own.lines().any(|line| line.starts_with(key)));
    let lines: Vec<_> = missing.map(|(key, value)| format!("{key} = {value:?}\n")).collect();
    format!("[package]\n{}{content}", lines.concat())
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
