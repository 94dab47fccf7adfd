//! Builds the problem's checker where arena has not done so, as under a plain `cargo test`.

use crate::current_problem;
use crate::panics::or_panic;
use problem::helper::{self, CommandLine, Language};
use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use tempfile::TempDir;

/// The checker, in a temporary folder that is removed with this value.
pub(crate) struct CheckerBuild {
    /// How to run the checker, or why it could not be built.
    pub command: Result<CommandLine, String>,
    _folder: TempDir,
}

impl CheckerBuild {
    /// Builds the checker, unless another test of this process is using a build of it already.
    pub fn shared(source: &Path) -> Arc<Self> {
        // A static is never dropped. A strong reference here would leave the folder behind.
        static IN_USE: Mutex<Weak<CheckerBuild>> = Mutex::new(Weak::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(existing) = in_use.upgrade() {
            return existing;
        }
        let folder = or_panic(TempDir::with_prefix("checker-"));
        let new = Arc::new(Self { command: build(source, folder.path()), _folder: folder });
        *in_use = Arc::downgrade(&new);
        new
    }
}

fn build(source: &Path, folder: &Path) -> Result<CommandLine, String> {
    match Language::of(source) {
        Some(Language::Rust) => Ok(CommandLine::binary(&build_rust(source, folder)?)),
        Some(Language::Cpp) => {
            let program = folder.join(format!("checker{EXE_SUFFIX}"));
            compile(&mut helper::cpp_compiler(source, &program))?;
            Ok(CommandLine::binary(&program))
        }
        Some(Language::Python) => Ok(CommandLine::python(source)),
        None => CommandLine::executable(source, &folder.join("checker.script"))
            .map_err(|error| error.to_string()),
    }
}

/// Returns the executable. Its place depends on the user's settings, so only Cargo can name it.
fn build_rust(source: &Path, folder: &Path) -> Result<PathBuf, String> {
    let manifest = folder.join("Cargo.toml");
    let content = helper::cargo_manifest("checker", source, &current_problem::fastio_folder());
    or_panic(fs::write(&manifest, content.to_string()));

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["rustc", "--quiet", "--release", "--message-format=json-render-diagnostics"]);
    cargo.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(folder.join("target"));
    cargo.args(["--", "--cap-lints=allow"]);
    for line in compile(&mut cargo)?.lines() {
        if let Ok(message) = serde_json::from_str::<serde_json::Value>(line)
            && let Some(executable) = message["executable"].as_str()
        {
            return Ok(executable.into());
        }
    }
    Err("Cargo built no executable for the checker".into())
}

/// Runs a compiler, and returns its stdout.
fn compile(compiler: &mut Command) -> Result<String, String> {
    let output = compiler.output().map_err(|error| {
        format!("cannot start the compiler {}: {error}", compiler.get_program().display())
    })?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!("the checker does not compile\n{message}"));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
