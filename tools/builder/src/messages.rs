//! What one run of Cargo says that it built, and what the compiler had to say.

use crate::error::Error;
use crate::sources::read_dep_info;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, PackageId};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Default)]
pub struct Messages {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub diagnostics: Vec<CompilerMessage>,
}

impl Messages {
    /// Runs a Cargo command that prints JSON. Fails only if Cargo does for a reason of its own.
    pub(crate) fn collect(cargo: &mut Command) -> Result<Self, Error> {
        let output = cargo.output().map_err(Error::Start)?;
        let mut messages = Self::default();
        for message in Message::parse_stream(&output.stdout[..]) {
            match message {
                Ok(Message::CompilerArtifact(artifact)) => messages.artifacts.push(artifact),
                Ok(Message::BuildScriptExecuted(script)) => messages.scripts.push(script),
                Ok(Message::CompilerMessage(diagnostic)) => messages.diagnostics.push(diagnostic),
                // Other kinds of message, and whatever procedural macros print, UTF-8 or not.
                _ => {}
            }
        }
        if !output.status.success() && messages.errors().next().is_none() {
            return Err(Error::Refused(String::from_utf8_lossy(&output.stderr).trim_end().into()));
        }
        Ok(messages)
    }

    pub fn errors(&self) -> impl Iterator<Item = &CompilerMessage> {
        self.diagnostics.iter().filter(|diagnostic| {
            matches!(diagnostic.message.level, DiagnosticLevel::Error | DiagnosticLevel::Ice)
        })
    }

    /// The files that went into an artifact. For a program, that includes its local libraries'.
    /// `root` is the folder of the Cargo workspace.
    pub fn source_files(artifact: &Artifact, root: &Path) -> BTreeSet<PathBuf> {
        let mut files = BTreeSet::from([artifact.target.src_path.clone().into()]);
        let outputs = artifact.executable.iter().chain(&artifact.filenames);
        for output in outputs {
            // The list for `libNAME.rlib` is `NAME.d`, and that for a program has the program's name.
            let name = output.file_name().unwrap_or_default();
            let name = match artifact.executable {
                Some(_) => name,
                None => name.strip_prefix("lib").unwrap_or(name),
            };
            let dep_info = output.with_file_name(name).with_extension("d");
            files.extend(read_dep_info(dep_info.as_std_path()).iter().map(|file| root.join(file)));
        }
        files
    }
}

/// Whether a package is a folder that the user may edit, and not a download.
pub fn is_local(package: &PackageId) -> bool {
    package.repr.contains("path+file:")
}
