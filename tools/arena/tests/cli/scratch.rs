//! A workspace of the usual shape in a temporary folder, and ways to see what `arena` does in it.

use serde_json::Value;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only ever waited out when a test is about to fail.
const PATIENCE: Duration = Duration::from_secs(120);

pub const SUM: &str = r#"
fn main() { fastio::run(solve) }
pub fn solve(io: &mut fastio::Io) {
    let (a, b): (i64, i64) = io.read();
    writeln!(io, "{}", a + b);
}
"#;

pub struct Scratch {
    folder: TempDir,
    /// For `CARGO_TARGET_DIR`.
    pub target: Option<PathBuf>,
}

pub fn repository() -> PathBuf {
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().ancestors().nth(2).unwrap().into()
}

impl Scratch {
    pub fn empty() -> Self {
        // Every test thus also covers a path with spaces and Hangul.
        Self { folder: TempDir::with_prefix("연습 arena ").unwrap(), target: None }
    }

    /// A workspace as `init` makes it.
    pub fn initialised() -> Self {
        let scratch = Self::empty();
        scratch.arena(&["init"]).expect(0, &[]);
        scratch.use_own_templates();
        scratch
    }

    /// A workspace that uses the repository's libraries where they are, so that a target folder
    /// can be shared.
    pub fn new() -> Self {
        let scratch = Self::empty();
        let [fastio, testkit] = ["crates/fastio", "tools/testkit"]
            .map(|at| Value::from(repository().join(at).to_str()));
        scratch.write(
            "Cargo.toml",
            format!(
                "[workspace]\nresolver = '2'\nmembers = ['crates/problems/*']\n\
                 [workspace.dependencies]\nfastio.path = {fastio}\ntestkit.path = {testkit}\n\
                 [profile.dev]\ndebug = false\n[profile.bench]\nopt-level = 0\n\
                 [profile.checked]\ninherits = 'release'\noverflow-checks = true\n"
            ),
        );
        for file in ["Cargo.lock", "benches/worst_cases.rs"] {
            scratch.write(file, fs::read(repository().join(file)).unwrap());
        }
        scratch.use_own_templates();
        fs::create_dir_all(scratch.path("crates/problems")).unwrap();
        scratch
    }

    /// The repository's are the user's to edit, so no test may depend on what they say.
    fn use_own_templates(&self) {
        self.write("templates/main.rs", include_str!("templates/main.rs"));
        self.write("templates/manifest.toml", include_str!("templates/manifest.toml"));
        self.write("templates/spec.rs", include_str!("templates/spec.rs"));
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn write_script(&self, file: &str, content: &str) {
        self.write(file, content);
        run(Command::new("chmod").arg("+x").arg(self.path(file))).expect(0, &[]);
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Adds a problem with limits of one second and 64 MB, and any further `settings`.
    pub fn problem(&self, name: &str, settings: &str, source: &str) {
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\nfastio.workspace = true\n\
             [package.metadata.problem]\ntitle = 'T'\ntime-limit-ms = 1000\nmemory-limit-mb = 64\n{settings}\n"
        );
        self.write(&format!("crates/problems/{name}/Cargo.toml"), manifest);
        self.write(&format!("crates/problems/{name}/src/main.rs"), source);
    }

    /// `case` is `PROBLEM/NAME`.
    pub fn case(&self, case: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) {
        self.write(&format!("testdata/{case}.in"), input);
        self.write(&format!("testdata/{case}.out"), expected);
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut arena = Command::new(env!("CARGO_BIN_EXE_arena"));
        arena.args(arguments).current_dir(self.path("")).stdin(Stdio::null());
        for variable in [
            "CARGO_INCREMENTAL",
            "CARGO_TARGET_DIR",
            "CARGO_TERM_COLOR",
            "CLICOLOR_FORCE",
            "DISPLAY",
            "WAYLAND_DISPLAY",
        ] {
            arena.env_remove(variable);
        }
        arena.env("ARENA_INVOKED_AS", "just").env("BROWSER", "false");
        arena.envs(self.target.iter().map(|target| ("CARGO_TARGET_DIR", target)));
        arena
    }

    pub fn arena(&self, arguments: &[&str]) -> Ran {
        run(&mut self.command(arguments))
    }

    /// The lines of `test --json`.
    pub fn judged(&self, problem: &str) -> Vec<Value> {
        let ran = self.arena(&["test", problem, "--json"]);
        assert!(!ran.stdout.is_empty(), "{}", ran.stderr);
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `CASE VERDICT` for each case, with commas between.
    pub fn verdicts(&self, problem: &str) -> String {
        let line = |line: Value| {
            format!("{} {}", line["case"].as_str().unwrap(), line["verdict"].as_str().unwrap())
        };
        self.judged(problem).into_iter().map(line).collect::<Vec<_>>().join(", ")
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Ran {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: status.code(), stdout: text(stdout), stderr: text(stderr) }
}

impl Ran {
    /// Asserts the exit status, and that each phrase was printed.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        let printed = printed.replace(MAIN_SEPARATOR, "/");
        assert_eq!(self.status, Some(status), "{printed}");
        for phrase in phrases {
            assert!(
                printed.contains(&phrase.replace(MAIN_SEPARATOR, "/")),
                "no {phrase:?} in:\n{printed}"
            );
        }
        self
    }
}

/// A command that runs until it is dropped.
pub struct Background {
    pub child: Child,
    lines: Receiver<String>,
    seen: String,
}

impl Background {
    pub fn start(mut command: Command) -> Self {
        // A shell's background job ignores Ctrl-C, and its children inherit that. They do not
        // inherit a handler, so with this one they can be interrupted wherever the tests run.
        #[cfg(unix)]
        signal_hook::flag::register_conditional_default(
            signal_hook::consts::SIGINT,
            std::sync::Arc::new(true.into()),
        )
        .unwrap();
        let (reader, writer) = io::pipe().unwrap();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let reader = BufReader::new(reader);
        thread::spawn(move || {
            reader.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, seen: String::new() }
    }

    /// Sends it to the whole process group, as a terminal does.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} -{}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The next line that holds `phrase`.
    #[track_caller]
    pub fn wait_for(&mut self, phrase: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(phrase) {
                return line;
            }
            self.seen += &(line + "\n");
        }
        panic!("no {phrase:?} in:\n{}", self.seen)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
