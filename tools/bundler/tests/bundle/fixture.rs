//! A set of Cargo packages in one text file, with the expectations for its bundle.
//!
//! Each file starts with a line `-- path --`. The solution is in `app`. A manifest starts inside
//! its `[package]` table, and gets a name, a version and an edition unless it has its own or is a
//! bare `[workspace]`. Before the first file come prose and lines of `key: value`:
//!
//! | Key | Meaning |
//! |---|---|
//! | `prints` | a line of the program's output |
//! | `keeps`, `drops` | text that the bundle must contain, or must not |
//! | `notes` | part of a note; the bundle must have exactly one note for each |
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
    /// Writes the files of `text` to a temporary folder. The solution's package gets `name`.
    pub fn unpack(name: &str, text: &'static str) -> Self {
        let mut sections = text.split("\n-- ");
        // Every test also checks that a path with a space and non-ASCII letters works.
        let folder = tempfile::Builder::new().prefix("번들 fixture ").tempdir().unwrap();
        let fixture = Self { header: sections.next().unwrap(), folder };
        for section in sections {
            let (path, content) = section.split_once(" --").unwrap();
            fixture.write_file(name, path, content);
        }
        for folder in fixture.values("repository") {
            commit_to_git(&fixture.path(folder));
        }
        fixture
    }

    fn write_file(&self, solution_name: &str, path: &str, content: &str) {
        let root = self.folder.path().to_str().unwrap().replace('\\', "/");
        let mut content = format!("{}\n", content.trim_start_matches(['\r', '\n']));
        content = content.replace("{root}", &root);
        if let Some(folder) = path.strip_suffix("/Cargo.toml")
            && !content.starts_with("[workspace]")
        {
            let package = folder.rsplit('/').next().unwrap();
            // If all solutions were named `app`, they would clash in a shared target folder.
            let package = if package == "app" { solution_name } else { package };
            content = complete_manifest(package, &content);
        }
        if self.values("windows").any(|file| file == path) {
            content = format!("\u{feff}{}", content.replace('\n', "\r\n"));
        }
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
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

        let plain = bundle_and_run(&self.request(), &expected);
        let minified = bundle_and_run(&Request { minify: true, ..self.request() }, &expected);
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
        // The path of the temporary folder must not leak into the bundle.
        let folder_name = self.folder.path().file_name().unwrap().to_str().unwrap();
        for text in self.values("drops").chain([folder_name]) {
            assert!(!source.contains(text), "{text:?} is in:\n{source}");
        }
        assert_eq!(notes.len(), self.values("notes").count(), "{notes:?}\n{source}");
        for (note, part) in notes.iter().zip(self.values("notes")) {
            assert!(note.contains(part), "{part:?} is not in: {note}");
        }
    }

    /// The values of the header's lines that have this `key`.
    fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header.lines().filter_map(move |line| line.strip_prefix(key)?.strip_prefix(": "))
    }
}

fn bundle_and_run(request: &Request, expected_output: &str) -> Bundle {
    let bundle = bundler::bundle(request).unwrap_or_else(|error| panic!("{error}"));
    let output = stdout(&mut Command::new(bundle.executable()));
    assert_eq!(output, expected_output, "{}", bundle.source);
    bundle
}

/// Puts `[package]` above `content`, with each required key that `content` does not set itself.
fn complete_manifest(name: &str, content: &str) -> String {
    let package_table: Vec<_> = content.lines().take_while(|line| !line.starts_with('[')).collect();
    let mut lines = vec!["[package]".to_owned()];
    for (key, value) in [("name", name), ("version", "1.0.0"), ("edition", "2021")] {
        if !package_table.iter().any(|line| line.starts_with(key)) {
            lines.push(format!("{key} = {value:?}"));
        }
    }
    lines.push(content.to_owned());
    lines.join("\n")
}

fn commit_to_git(folder: &Path) {
    for action in ["init", "add .", "commit --message=Start --no-gpg-sign --no-verify"] {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=fixture", "-c", "user.email=fixture@example.com"]);
        // In a git hook, these would point at the repository that runs the tests.
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        stdout(git.current_dir(folder).args(action.split(' ')));
    }
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
