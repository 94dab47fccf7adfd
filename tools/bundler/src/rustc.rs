//! Runs the judge's compiler on a bundle, and reads what it says.

use std::env::consts::EXE_EXTENSION;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, iter, mem};

use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use crate::cargo::{Project, crate_name, output_of};
use crate::compiler::Compiler;
use crate::edition::Edition;
use crate::error::Error;

/// The compiler that Cargo uses too.
const DEFAULT: &str = "rustc";
const SOURCE: &str = "main.rs";

pub struct Rustc<'a> {
    pub program: PathBuf,
    flags: Vec<String>,
    /// Holds no source file but the bundle.
    folder: &'a Path,
}

/// One error or warning.
#[derive(Default)]
pub struct Complaint {
    pub is_error: bool,
    /// Such as `E0308`, or the name of a lint.
    pub code: Option<String>,
    pub message: String,
    /// Where it is in the bundle, in bytes.
    pub offset: Option<usize>,
}

impl<'a> Rustc<'a> {
    pub fn new(compiler: &Compiler, folder: &'a Path) -> Self {
        // It runs in another folder, where a relative path would mean something else.
        let is_path = compiler.rustc.components().count() > 1;
        let absolute = path::absolute(&compiler.rustc).ok().filter(|_| is_path);
        let program = absolute.unwrap_or_else(|| compiler.rustc.clone());
        Self { program, flags: compiler.flags.clone(), folder }
    }

    /// Makes `libraries` available, as a judge that provides them would. Gives notes that say so.
    pub fn link(
        &mut self,
        libraries: &[Artifact],
        project: &Project,
    ) -> Result<Vec<String>, Error> {
        if libraries.is_empty() {
            return Ok(Vec::new());
        }
        let names = libraries.iter().map(|library| crate_name(&library.target));
        let mut notes: Vec<_> =
            names.map(|name| format!("`{name}` is left for the judge to link")).collect();
        let other = Some(&*self.program).filter(|&program| program != Path::new(DEFAULT));
        let links = match project.link_flags(libraries, other) {
            // Cargo passes flags that a much older compiler does not know.
            Err(Error::Cargo(_)) if other.is_some() => {
                // One that is missing is another matter.
                output_of(Command::new(&self.program).arg("--version"))?;
                let wanted = mem::replace(&mut self.program, DEFAULT.into());
                notes.push(format!(
                    "Cargo cannot build the judge's crates with {}, so `{DEFAULT}` was used",
                    wanted.display()
                ));
                project.link_flags(libraries, None)?
            }
            links => links?,
        };
        self.flags.extend(links);
        Ok(notes)
    }

    /// The errors that `source` has. If there are none, it has become the executable.
    pub fn build(&self, source: &str, edition: Edition) -> Result<Vec<Complaint>, Error> {
        let output = output_of(&mut self.command(source, edition)?)?;
        if output.status.success() {
            return Ok(Vec::new());
        }
        let mut errors = Complaint::parse_all(&output.stderr);
        errors.retain(|error| error.is_error && !error.message.starts_with("aborting due to"));
        if errors.is_empty() {
            let rustc = self.program.display();
            errors.push(Complaint::plain(&format!("{rustc} ended with {}", output.status)));
        }
        Ok(errors)
    }

    /// What the compiler says of `source` with these `lints` on, even where it allows them.
    pub fn lint(
        &self,
        source: &str,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Vec<Complaint>, Error> {
        let mut command = self.command(source, edition)?;
        command
            .arg("--emit=metadata")
            .args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        Ok(Complaint::parse_all(&output_of(&mut command)?.stderr))
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(SOURCE).with_extension(EXE_EXTENSION)
    }

    fn command(&self, source: &str, edition: Edition) -> Result<Command, Error> {
        let file = self.folder.join(SOURCE);
        fs::write(&file, source).map_err(Error::file(file))?;
        let mut command = Command::new(&self.program);
        command.current_dir(self.folder).args([SOURCE, "--error-format=json"]);
        command.arg(format!("--edition={edition}")).args(&self.flags);
        Ok(command)
    }
}

impl Complaint {
    /// Whether it is what the compiler says when a procedural macro has been left out.
    pub fn is_unresolved_macro(&self) -> bool {
        match self.code.as_deref() {
            Some(code) => matches!(code, "E0432" | "E0433"),
            None => self.message.starts_with("cannot find"),
        }
    }

    fn parse_all(stderr: &[u8]) -> Vec<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let lines = stderr.lines().filter(|line| !line.is_empty());
        // A wrong flag, or a crash, is reported in plain text.
        lines
            .map(|line| serde_json::from_str(line).map_or_else(|_| Self::plain(line), Self::of))
            .collect()
    }

    fn plain(line: &str) -> Self {
        let message = line.trim_start_matches("error: ").to_owned();
        Self { is_error: true, message, ..Self::default() }
    }

    fn of(Diagnostic { level, mut message, code, spans, .. }: Diagnostic) -> Self {
        let primary = spans.iter().find(|span| span.is_primary);
        if let Some(label) = primary.and_then(|span| span.label.as_ref()) {
            message = format!("{message}: {label}");
        }
        // What happens inside one of std's macros belongs to the line that calls it.
        let offset = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
            .find(|span| span.file_name == SOURCE)
            .map(|span| span.byte_start as usize);
        let is_error = matches!(level, DiagnosticLevel::Error | DiagnosticLevel::Ice);
        Self { is_error, code: code.map(|c| c.code), message, offset }
    }
}
