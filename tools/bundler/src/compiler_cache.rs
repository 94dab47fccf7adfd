//! Remembers what rustc has made of each text, since `bench`, `bundle` and `submit` ask for the
//! same bundle one after another.
//!
//! A result is found by the whole source, the flags, the compiler's version and the dates of the
//! libraries that it links. Nothing else goes into a build, so a result cannot be out of date.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use builder::Fingerprint;
use tempfile::TempDir;

use crate::cargo::{output_of, version_of};
use crate::error::Error;

const STDERR: &str = "stderr";
/// This file exists only if the compiler has succeeded.
const PRODUCT: &str = "product";

pub struct CompilerCache {
    /// It has a folder for each result.
    folder: PathBuf,
    used: RefCell<HashSet<PathBuf>>,
    versions: RefCell<HashMap<OsString, String>>,
}

pub struct CompilerRun {
    pub has_succeeded: bool,
    pub stderr: Vec<u8>,
}

impl CompilerCache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, used: RefCell::default(), versions: RefCell::default() }
    }

    /// Does what `command` would: it compiles `source` to the file `product`.
    pub fn run(
        &self,
        command: &mut Command,
        source: &str,
        product: &Path,
    ) -> Result<CompilerRun, Error> {
        let entry = self.folder.join(self.key(command, source)?.to_string());
        self.used.borrow_mut().insert(entry.clone());
        if let Ok(run) = load(&entry, product) {
            return Ok(run);
        }
        let output = output_of(command)?;
        let run = CompilerRun { has_succeeded: output.status.success(), stderr: output.stderr };
        // A failure with no error code may be the machine's, such as a linker that is missing.
        if run.has_succeeded || String::from_utf8_lossy(&run.stderr).contains(r#""code":"E"#) {
            self.store(&entry, &run, product).ok();
        }
        Ok(run)
    }

    /// Keeps the cache as small as one bundle's work.
    pub fn remove_unused(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if !self.used.borrow().contains(&entry.path()) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
    }

    fn key(&self, command: &Command, source: &str) -> Result<Fingerprint, Error> {
        let program = command.get_program();
        let mut versions = self.versions.borrow_mut();
        if !versions.contains_key(program) {
            versions.insert(program.into(), version_of(program.as_ref())?);
        }
        let arguments: Vec<_> = command.get_args().map(|it| it.to_string_lossy()).collect();
        let libraries =
            arguments.iter().filter_map(|it| it.strip_prefix("--extern=")?.split_once('='));
        let dates: Vec<_> = libraries
            .map(|(_, file)| fs::metadata(file).and_then(|it| it.modified()).ok())
            .collect();
        let version = &versions[program];
        Ok(Fingerprint::of(format!(
            "{} {version} {arguments:?} {dates:?} {source}",
            program.display()
        )))
    }

    fn store(&self, entry: &Path, run: &CompilerRun, product: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // Another process sees the entry whole or not at all.
        let draft = TempDir::new_in(&self.folder)?;
        fs::write(draft.path().join(STDERR), &run.stderr)?;
        if run.has_succeeded {
            fs::copy(product, draft.path().join(PRODUCT))?;
        }
        fs::rename(draft.path(), entry)
    }
}

fn load(entry: &Path, product: &Path) -> io::Result<CompilerRun> {
    let has_succeeded = entry.join(PRODUCT).exists();
    if has_succeeded {
        fs::copy(entry.join(PRODUCT), product)?;
    }
    Ok(CompilerRun { has_succeeded, stderr: fs::read(entry.join(STDERR))? })
}
