//! Runs the judge's compiler on a bundle, and reads what it says.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, iter, mem};

use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel};

use crate::cargo::{Project, crate_name, output_of};
use crate::compiler::Compiler;
use crate::edition::Edition;
use crate::error::Error;
use crate::probe;
use crate::syntax::words_of;

pub const SOURCE: &str = "main.rs";

pub struct Rustc<'a> {
    pub program: PathBuf,
    /// The one that probes. It must be recent, which the judge's need not be.
    prober: PathBuf,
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
    /// The words of all the code that it quotes.
    pub quoted: BTreeSet<String>,
    /// The change that the compiler is sure of.
    pub edits: Vec<(Range<usize>, String)>,
}

impl<'a> Rustc<'a> {
    pub fn new(compiler: &Compiler, project: &Project, folder: &'a Path) -> Result<Self, Error> {
        let own = project.rustc()?;
        // It runs in another folder, where a relative path would mean something else.
        let program = match &compiler.rustc {
            Some(path) if path.components().count() > 1 => {
                path::absolute(path).map_err(Error::file(path))?
            }
            Some(name) => name.clone(),
            None => own.clone(),
        };
        Ok(Self { program, prober: own, flags: compiler.flags.clone(), folder })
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
        let links = match project.link_flags(libraries, &self.program) {
            // Cargo passes flags that a much older compiler does not know.
            Err(Error::Cargo(_)) if self.program != self.prober => {
                let wanted = mem::replace(&mut self.program, self.prober.clone());
                notes.push(format!(
                    "Cargo cannot build the judge's crates with {}, so your usual compiler was used",
                    wanted.display()
                ));
                project.link_flags(libraries, &self.program)?
            }
            links => links?,
        };
        // Only the compiler that built a library can link it.
        self.prober.clone_from(&self.program);
        self.flags.extend(links);
        Ok(notes)
    }

    /// The errors that `source` has. If there are none, it has become the executable.
    pub fn build(&self, source: &str, edition: Edition) -> Result<Vec<Complaint>, Error> {
        errors_of(&mut self.command(&self.program, source, edition)?)
    }

    /// The IR of `source`, or else its errors.
    pub fn probe(
        &self,
        source: &str,
        edition: Edition,
    ) -> Result<Result<String, Vec<Complaint>>, Error> {
        let errors = errors_of(self.command(&self.prober, source, edition)?.args(probe::FLAGS))?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        let file = self.folder.join(SOURCE).with_extension("ll");
        fs::read_to_string(&file).map(Ok).map_err(Error::file(file))
    }

    /// What `source` uses of std that came after `version`. `None` if there is no clippy to tell.
    pub fn newer_than(
        &self,
        version: &str,
        source: &str,
        edition: Edition,
    ) -> Result<Option<Vec<Complaint>>, Error> {
        const LINT: &str = "clippy::incompatible_msrv";
        let settings = self.folder.join("clippy.toml");
        fs::write(&settings, format!("msrv = {version:?}")).map_err(Error::file(settings))?;
        let clippy = self.program.with_file_name("clippy-driver");
        let mut command = self.command(&clippy, source, edition)?;
        command.env("CLIPPY_CONF_DIR", self.folder).args(["--emit=metadata", "--cap-lints=allow"]);
        let output = command.args(["--force-warn", LINT]).output();
        let found = output
            .ok()
            .filter(|output| output.status.success())
            .map(|output| Complaint::parse_all(&output.stderr));
        Ok(found
            .map(|all| all.into_iter().filter(|one| one.code.as_deref() == Some(LINT)).collect()))
    }

    /// What the compiler says of `source` with these `lints` on, even where it allows them.
    pub fn lint(
        &self,
        source: &str,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Vec<Complaint>, Error> {
        let mut command = self.command(&self.prober, source, edition)?;
        command
            .arg("--emit=metadata")
            .args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        Ok(Complaint::parse_all(&output_of(&mut command)?.stderr))
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(SOURCE).with_extension(EXE_EXTENSION)
    }

    fn command(&self, program: &Path, source: &str, edition: Edition) -> Result<Command, Error> {
        let file = self.folder.join(SOURCE);
        fs::write(&file, source).map_err(Error::file(file))?;
        let mut command = Command::new(program);
        command.current_dir(self.folder).args([SOURCE, "--error-format=json"]);
        command.arg(format!("--edition={edition}")).args(&self.flags);
        Ok(command)
    }
}

fn errors_of(command: &mut Command) -> Result<Vec<Complaint>, Error> {
    let output = output_of(command)?;
    if output.status.success() {
        return Ok(Vec::new());
    }
    let mut errors = Complaint::parse_all(&output.stderr);
    errors.retain(|error| error.is_error && !error.message.starts_with("aborting due to"));
    if errors.is_empty() {
        let rustc = command.get_program().display();
        errors.push(Complaint::plain(&format!("{rustc} ended with {}", output.status)));
    }
    Ok(errors)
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

    fn of(Diagnostic { level, mut message, code, spans, children, .. }: Diagnostic) -> Self {
        // Lists of what does exist, or is spelt alike, say nothing of what is missing.
        let is_beside_the_point = |text: &str| {
            ["other types implement", "implements trait", "similar name", "implemented for `"]
                .iter()
                .any(|phrase| text.contains(phrase))
                && !text.contains("not implemented")
        };
        let labels = spans.iter().filter_map(|span| span.label.as_ref());
        let texts = labels.chain(children.iter().map(|child| &child.message)).chain([&message]);
        let texts = texts.filter(|text| !is_beside_the_point(text));
        let snippets = texts.flat_map(|text| text.split('`').skip(1).step_by(2));
        let quoted = snippets.flat_map(words_of).map(str::to_owned).collect();

        let sure = children.iter().flat_map(|child| &child.spans).filter(|span| {
            span.file_name == SOURCE
                && span.suggestion_applicability == Some(Applicability::MachineApplicable)
        });
        let edits = sure.filter_map(|span| {
            Some((
                span.byte_start as usize..span.byte_end as usize,
                span.suggested_replacement.clone()?,
            ))
        });
        let edits = edits.collect();

        let primary = spans.iter().find(|span| span.is_primary);
        if let Some(label) = primary.and_then(|span| span.label.as_ref()) {
            message = format!("{message}: {label}");
        }
        // What happens inside one of std's macros belongs to the line that calls it.
        let offset = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
            .find(|span| span.file_name == SOURCE)
            .map(|span| span.byte_start as usize);
        let is_error = matches!(level, DiagnosticLevel::Error | DiagnosticLevel::Ice);
        Self { is_error, code: code.map(|c| c.code), message, offset, quoted, edits }
    }
}
