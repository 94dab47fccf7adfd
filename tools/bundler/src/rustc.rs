//! Runs rustc and clippy on a bundle, with the judge's flags.

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use cargo_metadata::Artifact;

use crate::cargo::{Project, crate_name, output_of};
use crate::compiler::Compiler;
use crate::compiler_cache::CompilerCache;
use crate::diagnostic::Diagnostic;
use crate::edition::Edition;
use crate::error::Error;
use crate::llvm_ir;

/// The name under which a bundle is compiled.
pub const BUNDLE_FILE: &str = "main.rs";

pub struct Rustc<'a> {
    /// The compiler that builds the executable.
    pub build_compiler: PathBuf,
    /// The compiler that emits IR and runs lints. It must be recent, and the judge's may not be.
    check_compiler: PathBuf,
    judges_flags: Vec<String>,
    /// These make the crates that the judge provides available.
    link_flags: Vec<String>,
    /// The working folder. The bundle is the only source file in it, as on a judge.
    folder: &'a Path,
    pub cache: CompilerCache,
}

pub enum IrOutcome {
    Emitted(String),
    Failed(Vec<Diagnostic>),
}

impl<'a> Rustc<'a> {
    pub fn new(compiler: &Compiler, project: &Project, folder: &'a Path) -> Result<Self, Error> {
        let check_compiler = project.rustc()?;
        let build_compiler = match &compiler.rustc {
            // The compiler runs in another folder, where a relative path would not lead to it.
            Some(path) if path.components().count() > 1 => {
                path::absolute(path).map_err(Error::file(path))?
            }
            Some(name) => name.clone(),
            None => check_compiler.clone(),
        };
        Ok(Self {
            build_compiler,
            check_compiler,
            judges_flags: compiler.flags.clone(),
            link_flags: Vec::new(),
            folder,
            cache: CompilerCache::new(
                project
                    .target_folder()
                    .join("cache")
                    .join(project.package.name.as_str())
                    .join(&project.binary),
            ),
        })
    }

    /// Makes `libraries` available, as a judge that provides them would. Returns notes on that.
    pub fn add_provided(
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
        let link_flags = match project.link_flags(libraries, &self.build_compiler) {
            // Cargo passes flags that a much older compiler does not know.
            Err(Error::Cargo(_)) if self.build_compiler != self.check_compiler => {
                notes.push(format!(
                    "Cargo cannot build the judge's crates with {}, so your usual compiler was \
                     used",
                    self.build_compiler.display()
                ));
                self.build_compiler.clone_from(&self.check_compiler);
                project.link_flags(libraries, &self.build_compiler)?
            }
            outcome => outcome?,
        };
        // Only the compiler that built a library can link it.
        self.check_compiler.clone_from(&self.build_compiler);
        self.link_flags = link_flags;
        Ok(notes)
    }

    /// Builds `source` and returns its errors. If there are none, [`Self::executable`] exists.
    pub fn build(&self, source: &str, edition: Edition) -> Result<Vec<Diagnostic>, Error> {
        let mut command = self.command(&self.build_compiler, source, edition)?;
        self.run_for_errors(&mut command, source, &self.executable())
    }

    pub fn executable(&self) -> PathBuf {
        self.folder.join(BUNDLE_FILE).with_extension(EXE_EXTENSION)
    }

    pub fn emit_ir(&self, source: &str, edition: Edition) -> Result<IrOutcome, Error> {
        let mut command = self.command(&self.check_compiler, source, edition)?;
        let file = self.folder.join(BUNDLE_FILE).with_extension("ll");
        let errors = self.run_for_errors(command.args(llvm_ir::FLAGS), source, &file)?;
        if !errors.is_empty() {
            return Ok(IrOutcome::Failed(errors));
        }
        let ir = fs::read_to_string(&file).map_err(Error::file(file))?;
        Ok(IrOutcome::Emitted(ir))
    }

    /// Type-checks `source` with `lints` turned on, even where the code allows them.
    pub fn check(
        &self,
        source: &str,
        edition: Edition,
        lints: &[&str],
    ) -> Result<Vec<Diagnostic>, Error> {
        let mut command = self.command(&self.check_compiler, source, edition)?;
        command.arg("--emit=metadata");
        command.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        Ok(Diagnostic::parse_all(&output_of(&mut command)?.stderr, BUNDLE_FILE))
    }

    /// Asks clippy where `source` uses parts of std that are newer than Rust `version`.
    /// `None` if clippy cannot be run.
    pub fn check_msrv(
        &self,
        source: &str,
        edition: Edition,
        version: &str,
    ) -> Result<Option<Vec<Diagnostic>>, Error> {
        const LINT: &str = "clippy::incompatible_msrv";
        let settings = self.folder.join("clippy.toml");
        fs::write(&settings, format!("msrv = {version:?}")).map_err(Error::file(settings))?;
        let clippy = self.build_compiler.with_file_name("clippy-driver");
        let mut command = self.command(&clippy, source, edition)?;
        command.env("CLIPPY_CONF_DIR", self.folder);
        command.args(["--emit=metadata", "--cap-lints=allow", "--force-warn", LINT]);
        let output = match command.output() {
            Ok(output) if output.status.success() => output,
            _ => return Ok(None),
        };
        let mut warnings = Diagnostic::parse_all(&output.stderr, BUNDLE_FILE);
        warnings.retain(|warning| warning.code.as_deref() == Some(LINT));
        Ok(Some(warnings))
    }

    /// Whether `source` has errors even for Cargo's own compiler, and without the judge's flags.
    pub fn fails_without_judges_settings(
        &self,
        source: &str,
        edition: Edition,
    ) -> Result<bool, Error> {
        let mut command = self.plain_command(&self.check_compiler, source, edition)?;
        Ok(!output_of(command.args(["--emit=metadata", "--cap-lints=allow"]))?.status.success())
    }

    /// Writes `source` to the working folder, and returns a command that compiles it as the judge does.
    fn command(&self, program: &Path, source: &str, edition: Edition) -> Result<Command, Error> {
        let mut command = self.plain_command(program, source, edition)?;
        command.args(&self.judges_flags);
        Ok(command)
    }

    fn plain_command(
        &self,
        program: &Path,
        source: &str,
        edition: Edition,
    ) -> Result<Command, Error> {
        let file = self.folder.join(BUNDLE_FILE);
        fs::write(&file, source).map_err(Error::file(file))?;
        let mut command = Command::new(program);
        command.current_dir(self.folder).args([BUNDLE_FILE, "--error-format=json"]);
        command.arg(format!("--edition={edition}")).args(&self.link_flags);
        Ok(command)
    }

    /// Runs a compiler that writes `product`. The result is empty only if it succeeded.
    fn run_for_errors(
        &self,
        command: &mut Command,
        source: &str,
        product: &Path,
    ) -> Result<Vec<Diagnostic>, Error> {
        let run = self.cache.run(command, source, product)?;
        if run.has_succeeded {
            return Ok(Vec::new());
        }
        let mut errors = Diagnostic::parse_all(&run.stderr, BUNDLE_FILE);
        errors.retain(|error| error.is_error && !error.message.starts_with("aborting due to"));
        if errors.is_empty() {
            let rustc = command.get_program().display();
            errors.push(Diagnostic::plain_error(&format!("{rustc} failed without a message")));
        }
        Ok(errors)
    }
}
