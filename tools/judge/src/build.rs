//! Compiles a checker or an interactor, unless nothing that went into it has changed.

use crate::{Error, cannot};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler writes these in a folder of its own.
const PROGRAM: &str = "program";
const RULE: &str = "program.d";

/// The command that compiles `source`, if it is in a language that needs one.
pub(crate) fn compiler(source: &Path) -> Option<Command> {
    let mut compiler;
    match source.extension().and_then(OsStr::to_str)? {
        "rs" => {
            compiler = Command::new("rustc");
            compiler.args([
                "-O",
                "--edition=2021",
                "--crate-name",
                PROGRAM,
                "--emit=link,dep-info",
            ]);
        }
        "cpp" | "cc" | "cxx" => {
            compiler = Command::new(env::var_os("CXX").unwrap_or_else(|| "c++".into()));
            compiler.args(["-O2", "-std=c++20", "-MD", "-MF", RULE, "-o", PROGRAM]);
        }
        _ => return None,
    }
    Some(compiler)
}

pub(crate) enum Built {
    Executable(PathBuf),
    /// With the compiler's message.
    Failed(Vec<u8>),
}

/// The executable is kept in `cache`, in a file whose name starts with `name`.
pub(crate) fn build(
    mut compiler: Command,
    source: &Path,
    name: &str,
    cache: &Path,
) -> Result<Built, Error> {
    let rule = cache.join(name).with_extension("d");
    let executable =
        || cache.join(format!("{name}-{:016x}{EXE_SUFFIX}", fingerprint(source, &rule)));
    compiler.arg(source);
    loop {
        let before = executable();
        if before.exists() {
            return Ok(Built::Executable(before));
        }
        // Built aside and renamed, so that an interrupted build is never taken for a whole one.
        fs::create_dir_all(cache).map_err(cannot("create", cache))?;
        let aside = tempfile::tempdir_in(cache).map_err(cannot("write in", cache))?;
        let built = compiler.current_dir(&aside).output();
        let built = built.map_err(cannot("start the compiler", compiler.get_program()))?;
        if !built.status.success() {
            return Ok(Built::Failed(built.stderr));
        }
        // A file that was saved meanwhile may or may not have got in.
        if executable() == before {
            let fresh = aside.path().join(format!("{PROGRAM}{EXE_SUFFIX}"));
            fs::rename(aside.path().join(RULE), &rule).map_err(cannot("write", &rule))?;
            let executable = executable();
            fs::rename(fresh, &executable).map_err(cannot("write", &executable))?;
            return Ok(Built::Executable(executable));
        }
    }
}

/// A hash of a source file, and of all that the compiler read with it last time.
fn fingerprint(source: &Path, rule: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    // In a copy of the workspace, the rule still names the original's files.
    source.hash(&mut hasher);
    for file in prerequisites(rule).iter().map(PathBuf::as_path).chain([source]) {
        fs::read(file).ok().hash(&mut hasher);
    }
    hasher.finish()
}

/// The files in a compiler's `.d` file, which starts with a rule such as `program: a.rs my\ b.rs`.
pub fn prerequisites(rule: &Path) -> Vec<PathBuf> {
    let rules = fs::read_to_string(rule).unwrap_or_default();
    let rules = rules.replace('\r', "").replace("\\\n", " ").replace("\\ ", "\0");
    let files = rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let unescape = |file: &str| file.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    files.split_ascii_whitespace().map(|file| unescape(file).into()).collect()
}
