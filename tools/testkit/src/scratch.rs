//! A temporary folder, and running a program in it.
//!
//! This is much less than arena's judge does: nothing is measured, and what the program starts is
//! not ended with it. A spec only has to find a failing case, which arena then judges again.

use crate::panics::or_panic;
use problem::{End, Error, Limits, cannot};
use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How much of a program's stderr is kept for a message.
const STDERR_BYTES: u64 = 8 << 10;
/// The shortest and the longest pause between two looks at a running program.
const MIN_PAUSE: Duration = Duration::from_micros(20);
const MAX_PAUSE: Duration = Duration::from_millis(10);

/// The folder is created when it is first needed, since most specs never run a program.
#[derive(Default)]
pub(crate) struct Scratch(OnceCell<TempDir>);

/// A program that has ended.
pub(crate) struct Finished {
    pub end: End,
    /// The file that holds what the program wrote to stdout.
    pub stdout: PathBuf,
    pub stderr: Vec<u8>,
}

impl Scratch {
    pub fn path(&self) -> &Path {
        self.0.get_or_init(|| or_panic(TempDir::with_prefix("spec-"))).path()
    }

    /// The path for a new file. An earlier file of that name is removed, because some file systems
    /// are slow to overwrite one.
    pub fn new_file(&self, name: &str) -> PathBuf {
        let file = self.path().join(name);
        fs::remove_file(&file).ok();
        file
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        let file = self.new_file(name);
        fs::write(&file, bytes).map_err(cannot("write", &file))?;
        Ok(file)
    }

    /// An empty folder for a program to run in.
    pub fn working_folder(&self) -> Result<PathBuf, Error> {
        let folder = self.path().join("work");
        fs::remove_dir_all(&folder).ok();
        fs::create_dir(&folder).map_err(cannot("create", &folder))?;
        Ok(folder)
    }

    /// Runs a program until it ends, or passes the wall-clock limit or the output limit.
    /// `output_file` is a file that the program opens by itself, and that counts as output.
    pub fn run(
        &self,
        command: &mut Command,
        stdin: Option<&Path>,
        output_file: Option<&Path>,
        limits: Limits,
    ) -> Result<Finished, Error> {
        let stdout = self.new_file("stdout");
        let stderr = self.new_file("stderr");
        match stdin {
            Some(file) => command.stdin(File::open(file).map_err(cannot("read", file))?),
            None => command.stdin(Stdio::null()),
        };
        command.stdout(File::create(&stdout).map_err(cannot("create", &stdout))?);
        command.stderr(File::create(&stderr).map_err(cannot("create", &stderr))?);
        command.env_remove("RUST_BACKTRACE");

        let program = command.get_program().to_owned();
        let mut child = command.spawn().map_err(cannot("run", &program))?;
        let passed_limit = wait_within(&mut child, output_file.unwrap_or(&stdout), limits)
            .map_err(cannot("run", &program))?;
        if passed_limit.is_some() {
            child.kill().ok();
        }
        let status = child.wait().map_err(cannot("run", &program))?;
        let stderr = read_start(&stderr).map_err(cannot("read", &stderr))?;
        let end = passed_limit.unwrap_or_else(|| End::of(status, &stderr));
        Ok(Finished { end, stdout, stderr })
    }
}

/// Returns `None` when the program has ended, or else the limit that it has passed.
fn wait_within(child: &mut Child, output: &Path, limits: Limits) -> io::Result<Option<End>> {
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > limits.wall {
            return Ok(Some(End::WallLimit));
        }
        if output.metadata().is_ok_and(|file| file.len() > limits.output_bytes) {
            return Ok(Some(End::OutputLimit));
        }
        // The pause grows with the run, so it adds little to a short run or to a long one.
        thread::sleep((started.elapsed() / 8).clamp(MIN_PAUSE, MAX_PAUSE));
    }
    Ok(None)
}

fn read_start(file: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(file)?.take(STDERR_BYTES).read_to_end(&mut start)?;
    Ok(start)
}
