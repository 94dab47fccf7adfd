//! How a problem's helper programs, such as its checker, are built and started in each language.
//!
//! Nothing is run here. Whoever runs these commands also decides when a build is out of date.

use crate::{Error, Layout, Text, cannot};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, table, value};

/// The memory that a helper may use, which is also the size of its stack.
pub const MEMORY_MB: u64 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Rust, Self::Cpp, Self::Python];

    /// The language that a file's extension stands for. Any other file must be an executable.
    pub fn of(source: &Path) -> Option<Self> {
        match source.extension().and_then(OsStr::to_str)? {
            "rs" => Some(Self::Rust),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Cpp => "cpp",
            Self::Python => "py",
        }
    }
}

/// The start of a command line that runs a program. The caller adds the program's own arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CommandLine {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// If the program is Python, the index of its script among the arguments.
    pub python_script: Option<usize>,
}

impl CommandLine {
    /// Runs a compiled program.
    pub fn binary(program: &Path) -> Self {
        Self { program: program.into(), arguments: Vec::new(), python_script: None }
    }

    /// Runs a Python file, without leaving `__pycache__` beside it.
    pub fn python(source: &Path) -> Self {
        Self {
            program: python_interpreter().into(),
            arguments: vec!["-B".into(), source.into()],
            python_script: Some(1),
        }
    }

    /// Runs an executable file. A script is run by the interpreter that its first line names.
    ///
    /// Neither the system nor a shell can read a script that was saved with CRLF or a BOM. Such a
    /// script is written to `clean_copy`, and run from there.
    pub fn executable(file: &Path, clean_copy: &Path) -> Result<Self, Error> {
        let refuse = |reason: String| Err(cannot("run", file)(io::Error::other(reason)));
        if !is_executable(file) {
            return refuse(
                "it must be a .rs, .cpp or .py file, or else executable (chmod +x)".into(),
            );
        }
        let text = Text::read(file, Layout::Lines)?;
        let Some(script) = text.bytes.strip_prefix(b"#!") else { return Ok(Self::binary(file)) };
        let first_line = script.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let first_line = String::from_utf8_lossy(first_line);
        let first_line = first_line.trim();
        let (interpreter, option) = first_line.split_once(' ').unwrap_or((first_line, ""));
        if !Path::new(interpreter).is_file() {
            return refuse(format!(
                "its first line names {interpreter}, but there is no such program"
            ));
        }

        let mut arguments = Vec::new();
        if !option.is_empty() {
            arguments.push(option.trim().into());
        }
        if text.is_as_saved {
            arguments.push(file.into());
        } else {
            fs::write(clean_copy, &text.bytes).map_err(cannot("write", clean_copy))?;
            arguments.push(clean_copy.into());
        }
        Ok(Self { program: interpreter.into(), arguments, python_script: None })
    }
}

/// The command that compiles a C++ file to `program`.
///
/// As for `make`, `$CXX` may hold options as well as the compiler. They come last, so that they win.
///
/// Many contest templates read `input.txt` in place of stdin unless `ONLINE_JUDGE` is defined.
/// testlib does not look at that name.
pub fn cpp_compiler(source: &Path, program: &Path) -> Command {
    let setting = env::var("CXX").unwrap_or_default();
    // On Windows a backslash is a part of a path, not an escape.
    let escaped = if cfg!(windows) { setting.replace('\\', r"\\") } else { setting.clone() };
    let words = match shlex::split(&escaped) {
        Some(words) if !Path::new(&setting).is_file() => words,
        _ => vec![setting],
    };
    // A wrapper such as `ccache` may come before the compiler.
    let option_start = words.iter().take_while(|word| !word.starts_with('-')).count();
    let (programs, options) = words.split_at(option_start);

    let mut compiler = Command::new(programs.first().map_or("c++", String::as_str));
    compiler.args(programs.iter().skip(1));
    compiler
        .args(["-O2", "-std=c++20", "-DONLINE_JUDGE", "-o"])
        .arg(program)
        .args(options)
        .arg(source);
    compiler
}

/// The manifest of a package, in a workspace of its own, whose one binary is the Rust file `source`.
/// It may use the `fastio` in the given folder.
pub fn cargo_manifest(name: &str, source: &Path, fastio: &Path) -> DocumentMut {
    let mut manifest = DocumentMut::new();
    for key in ["workspace", "package", "dependencies"] {
        manifest[key] = table();
    }
    manifest["package"]["name"] = value(name);
    manifest["package"]["edition"] = value("2021");
    manifest["dependencies"]["fastio"]["path"] = value(&*fastio.to_string_lossy());
    manifest["bin"] = binary_table(name, source);
    manifest
}

/// The `[[bin]]` of a manifest whose one binary is the Rust file `source`.
pub fn binary_table(name: &str, source: &Path) -> Item {
    let mut binary = Table::new();
    binary["name"] = value(name);
    binary["path"] = value(&*source.to_string_lossy());
    ArrayOfTables::from_iter([binary]).into()
}

/// On Windows, Python goes by one of three names, and the other two may only open the Store.
fn python_interpreter() -> PathBuf {
    let starts = |name: &str| {
        Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let windows_names = if cfg!(windows) { &["py", "python"][..] } else { &[] };
    windows_names.iter().copied().find(|name| starts(name)).unwrap_or("python3").into()
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|metadata| metadata.mode() & 0o111 != 0)
}

/// Windows has no such permission, so only starting the file can tell.
#[cfg(not(unix))]
fn is_executable(_file: &Path) -> bool {
    true
}
