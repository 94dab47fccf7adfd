//! Gets a problem's own programs ready to run, such as its checker, whatever their language.

use crate::text::Text;
use crate::{Error, Job, Layout, Limits, cannot, os};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

/// The compiler writes these in a folder of its own.
const PROGRAM: &str = "program";
const RULE: &str = "program.d";

/// Where programs are built, and with what.
pub struct Workshop {
    pub cache: PathBuf,
    /// What a program in Rust may use, by the names that it uses.
    pub libraries: Vec<(String, Library)>,
    /// Whether an overflow stops a program in Rust. One written for a judge may count on wrapping.
    pub checks_overflow: bool,
    pub edition: String,
}

#[derive(Hash)]
pub enum Library {
    /// The root file of one that has no dependencies.
    Source(PathBuf),
    /// What Cargo made of one, in the folder that also holds its dependencies.
    Built(PathBuf),
}

/// A program to run, or the compiler's message.
pub type Prepared = Result<Job, Vec<u8>>;

impl Workshop {
    pub fn new(cache: PathBuf, libraries: Vec<(String, Library)>) -> Self {
        Self { cache, libraries, checks_overflow: false, edition: "2021".into() }
    }

    /// Compiles `source`, unless nothing that went into it has changed. `role` is what it is for.
    pub fn prepare(&self, role: &str, source: &Path, limits: Limits) -> Result<Prepared, Error> {
        let source = &path::absolute(source).map_err(cannot("find", source))?;
        let program = match source.extension().and_then(OsStr::to_str) {
            Some("rs") => self.build(role, source, limits, Self::rustc)?,
            Some("cpp" | "cc" | "cxx") => self.build(role, source, limits, |_, _| cxx())?,
            Some("py") => {
                let python = Job::new(python(), limits);
                return Ok(Ok(Job { arguments: vec!["-B".into(), source.into()], ..python }));
            }
            _ => return executable(role, source, &self.folder()?, limits).map(Ok),
        };
        Ok(program.map(|program| Job::new(program, limits)))
    }

    fn folder(&self) -> Result<PathBuf, Error> {
        let created = fs::create_dir_all(&self.cache).and_then(|()| path::absolute(&self.cache));
        created.map_err(cannot("create", &self.cache))
    }

    fn build(
        &self,
        name: &str,
        source: &Path,
        limits: Limits,
        compiler: impl Fn(&Self, &Path) -> Command,
    ) -> Result<Result<PathBuf, Vec<u8>>, Error> {
        let cache = self.folder()?;
        let [rule, lock, aside] =
            ["d", "lock", "build"].map(|end| cache.join(name).with_extension(end));
        let held = fs::File::create(&lock).and_then(|file| file.lock().map(|()| file));
        let _held = held.map_err(cannot("lock", &lock))?;
        let executable =
            || cache.join(format!("{name}-{:016x}{EXE_SUFFIX}", self.fingerprint(source, &rule)));
        loop {
            let before = executable();
            if before.exists() {
                return Ok(Ok(before));
            }
            // Built aside and renamed, so that an interrupted build is never taken for a whole one.
            fs::create_dir_all(&aside).map_err(cannot("create", &aside))?;
            let mut compiler = compiler(self, &aside);
            let built = compiler.arg(source).current_dir(&aside).output();
            let built = built.map_err(cannot("start the compiler", compiler.get_program()))?;
            if !built.status.success() {
                return Ok(Err(built.stderr));
            }
            // A file that was saved meanwhile may or may not have got in.
            if executable() == before {
                let fresh = aside.join(format!("{PROGRAM}{EXE_SUFFIX}"));
                os::set_stack_in_file(&fresh, limits.stack_kib << 10)
                    .map_err(cannot("write", &fresh))?;
                fs::rename(aside.join(RULE), &rule).map_err(cannot("write", &rule))?;
                let executable = executable();
                fs::rename(fresh, &executable).map_err(cannot("write", &executable))?;
                return Ok(Ok(executable));
            }
        }
    }

    fn rustc(&self, aside: &Path) -> Command {
        let rustc = |name: &str| {
            let mut rustc = Command::new("rustc");
            rustc.args(["-O", "--edition", &self.edition, "--crate-name", name]).current_dir(aside);
            rustc
        };
        let joined =
            |flag: String, path: &Path| [flag.as_ref(), path.as_os_str()].join(OsStr::new(""));
        let mut program = rustc(PROGRAM);
        program.args(["--emit=link,dep-info", "--cap-lints=allow"]);
        program.arg(format!("-Coverflow-checks={}", self.checks_overflow));
        for (name, library) in &self.libraries {
            let file = match library {
                Library::Built(file) => file.clone(),
                Library::Source(root) => {
                    // If this fails, a program that uses the library says so, and no other minds.
                    rustc(name).arg("--crate-type=rlib").arg(root).output().ok();
                    aside.join(format!("lib{name}.rlib"))
                }
            };
            program.arg(joined("-Ldependency=".into(), file.parent().unwrap_or(aside)));
            program.arg(joined(format!("--extern={name}="), &file));
        }
        program
    }

    /// A hash of a source file, and of all that the compiler read with it last time.
    fn fingerprint(&self, source: &Path, rule: &Path) -> u64 {
        let mut hasher = DefaultHasher::new();
        // In a copy of the workspace, the rule still names the original's files.
        (source, &self.libraries, &self.edition, env::var_os("CXX")).hash(&mut hasher);
        for file in prerequisites(rule).iter().map(PathBuf::as_path).chain([source]) {
            fs::read(file).ok().hash(&mut hasher);
        }
        for (_, library) in &self.libraries {
            match library {
                Library::Source(root) => fs::read(root).ok().hash(&mut hasher),
                Library::Built(file) => {
                    file.metadata().and_then(|it| it.modified()).ok().hash(&mut hasher);
                }
            }
        }
        hasher.finish()
    }
}

/// On Windows it goes by one of three names, and the others may only lead to the Store.
fn python() -> &'static str {
    let works = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|it| it.status.success())
    };
    ["py", "python"].into_iter().filter(|_| cfg!(windows)).find(works).unwrap_or("python3")
}

/// As for `make`, `$CXX` may hold options too. They come last, so that they win.
fn cxx() -> Command {
    let given = env::var("CXX").unwrap_or_default();
    // On Windows a backslash is a part of a path.
    let quoted = if cfg!(windows) { given.replace('\\', r"\\") } else { given.clone() };
    let words =
        shlex::split(&quoted).filter(|_| !Path::new(&given).is_file()).unwrap_or(vec![given]);
    let (program, options) =
        words.split_at(words.iter().take_while(|it| !it.starts_with('-')).count());
    let mut cxx = Command::new(program.first().map_or("c++", String::as_str));
    cxx.args(program.iter().skip(1)).args(["-O2", "-std=c++20", "-MD", "-MF", RULE, "-o", PROGRAM]);
    cxx.args(options);
    cxx
}

/// A script is run by the interpreter that its first line names. One that was saved with CRLF or a
/// BOM is run from a clean copy, since neither the system nor a shell can read it as it is.
fn executable(role: &str, file: &Path, cache: &Path, limits: Limits) -> Result<Job, Error> {
    let refuse = |why: String| Err(cannot("run", file)(io::Error::other(why)));
    if !os::is_executable(file) {
        return refuse(format!(
            "the {role} must be a .rs, .cpp or .py file, or else executable (chmod +x)"
        ));
    }
    let text = Text::read(file, Layout::Lines)?;
    let Some(script) = text.bytes.strip_prefix(b"#!") else { return Ok(Job::new(file, limits)) };
    let first =
        String::from_utf8_lossy(script.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let (interpreter, option) = first.trim().split_once(' ').unwrap_or((first.trim(), ""));
    if !Path::new(interpreter).is_file() {
        return refuse(format!("its first line names {interpreter}, but there is no such program"));
    }
    let clean = cache.join(role).with_extension("script");
    if !text.is_as_saved {
        crate::write(&clean, &text.bytes)?;
    }
    let script = if text.is_as_saved { file.into() } else { clean.into() };
    let option = Some(OsString::from(option.trim())).filter(|option| !option.is_empty());
    Ok(Job {
        arguments: option.into_iter().chain([script]).collect(),
        ..Job::new(interpreter, limits)
    })
}

/// The files in a compiler's `.d` file, which starts with a rule such as `program: a.rs my\ b.rs`.
pub fn prerequisites(rule: &Path) -> Vec<PathBuf> {
    let rules = fs::read_to_string(rule).unwrap_or_default();
    let rules = rules.replace('\r', "").replace("\\\n", " ").replace("\\ ", "\0");
    let files = rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let unescape = |file: &str| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    files.split_ascii_whitespace().map(|file| unescape(file).into()).collect()
}
