//! Finds the smallest bundle that builds or, if none does, the cause.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::compiler::Complaint;
use crate::link::Linked;
use crate::printer::Text;
use crate::prune::{Pruning, prune};
use crate::syntax::Place;
use crate::{Compiler, Edition, Error, Obstacle};

/// Later errors mostly follow from the first few.
const MAX_MESSAGES: usize = 5;

pub struct Prover<'a> {
    pub compiler: &'a Compiler,
    pub edition: Edition,
    pub links: Vec<String>,
    pub proc_macros: BTreeSet<String>,
    pub folder: &'a Path,
}

pub struct Proof {
    pub source: String,
    pub executable: PathBuf,
    /// Says why, if less was pruned than should have been.
    pub fallback: Option<String>,
}

/// A bundle that did not build.
struct Failure {
    text: Text,
    /// Never empty.
    complaints: Vec<Complaint>,
}

impl Prover<'_> {
    pub fn prove(&self, linked: &Linked, minify: bool) -> Result<Proof, Error> {
        let print = |level| Text::print(linked, &prune(linked, level), minify);
        let guess = match self.build(print(Pruning::Guessed)?, self.edition)? {
            Ok(proof) => return Ok(proof),
            Err(failure) => failure,
        };
        let full = print(Pruning::Full)?;
        let failure = if full.source == guess.text.source {
            guess
        } else {
            match self.build(full, self.edition)? {
                Ok(proof) => return Ok(proof),
                Err(failure) => failure,
            }
        };
        let fallbacks =
            [(Pruning::Coarse, "unused methods are kept"), (Pruning::Off, "nothing is pruned")];
        for (level, outcome) in fallbacks {
            // What is refused only now is dead code, and is not the cause.
            let Ok(text) = print(level) else { break };
            if text.source != failure.text.source
                && let Ok(proof) = self.build(text, self.edition)?
            {
                let cause = failure.describe(&failure.complaints[0]);
                let note = format!("the fully pruned file did not build, so {outcome} ({cause})");
                return Ok(Proof { fallback: Some(note), ..proof });
            }
        }
        Err(self.diagnose(&failure)?)
    }

    fn build(&self, text: Text, edition: Edition) -> Result<Result<Proof, Failure>, Error> {
        Ok(match self.compiler.build(&text.source, edition, &self.links, self.folder)? {
            Ok(executable) => Ok(Proof { source: text.source, executable, fallback: None }),
            Err(complaints) => Err(Failure { text, complaints }),
        })
    }

    fn diagnose(&self, failure: &Failure) -> Result<Error, Error> {
        let messages = failure.messages();
        let Some(place) = failure.place(&failure.complaints[0]) else {
            return Ok(Error::Build(messages));
        };
        if let Some(package) = self.proc_macros.first()
            && let Some(complaint) = failure.complaints.iter().find(|c| c.is_unresolved_macro())
        {
            let place = failure.describe(complaint);
            return Ok(Error::Refused { place, obstacle: Obstacle::ProcMacro(package.clone()) });
        }
        // The edition is to blame if the crate at fault is content with its own.
        let (package, written) = (&place.file.package, place.file.edition);
        if written != self.edition {
            let retry = self.build(failure.text.clone(), written.max(Edition::E2018))?;
            let is_content = retry.err().is_none_or(|retry| {
                let mut places = retry.complaints.iter().map(|complaint| retry.place(complaint));
                places.all(|place| place.is_some_and(|place| place.file.package != *package))
            });
            if is_content {
                let (package, bundled) = (package.clone(), self.edition);
                return Ok(Error::EditionClash { package, written, bundled, messages });
            }
        }
        Ok(Error::Build(messages))
    }
}

impl Failure {
    fn place(&self, complaint: &Complaint) -> Option<&Place> {
        self.text.origin(complaint.offset?)
    }

    fn describe(&self, complaint: &Complaint) -> String {
        match self.place(complaint) {
            Some(place) => format!("{place}: {}", complaint.message),
            None => complaint.message.clone(),
        }
    }

    fn messages(&self) -> String {
        let first = self.complaints.iter().take(MAX_MESSAGES);
        let mut lines: Vec<_> = first.map(|complaint| self.describe(complaint)).collect();
        if self.complaints.len() > MAX_MESSAGES {
            lines.push(format!("and {} more", self.complaints.len() - MAX_MESSAGES));
        }
        lines.join("\n")
    }
}
