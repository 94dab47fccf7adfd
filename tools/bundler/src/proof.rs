//! Finds the smallest bundle that builds or, if none does, the cause.

use std::collections::BTreeSet;

use crate::drift;
use crate::edition::Edition;
use crate::error::{Error, Obstacle};
use crate::link::Linked;
use crate::printer::Text;
use crate::prune::{Pruning, prune};
use crate::rustc::{Complaint, Rustc};
use crate::syntax::Place;

/// Later errors mostly follow from the first few.
const MAX_MESSAGES: usize = 5;

pub struct Prover<'a> {
    pub rustc: &'a Rustc<'a>,
    pub edition: Edition,
    pub proc_macros: BTreeSet<String>,
}

/// A text, and the errors that the compiler found in it.
struct Attempt {
    text: Text,
    errors: Vec<Complaint>,
}

impl Prover<'_> {
    /// The text that has become the executable, and notes on it.
    pub fn prove(&self, linked: &Linked, minify: bool) -> Result<(String, Vec<String>), Error> {
        let print = |level| Text::print(&linked.solution, &prune(linked, level), minify);
        let accept = |text: Text, level, note: Option<String>| {
            let drifts = drift::notes(self.rustc, self.edition, &text, || prune(linked, level))?;
            Ok((text.source, note.into_iter().chain(drifts).collect()))
        };
        let mut level = Pruning::Guessed;
        let mut best = self.attempt(print(level)?, self.edition)?;
        if !best.errors.is_empty() {
            level = Pruning::Full;
            let text = print(level)?;
            if text.source != best.text.source {
                best = self.attempt(text, self.edition)?;
            }
        }
        let Some(cause) = best.errors.first() else { return accept(best.text, level, None) };

        let fallbacks =
            [(Pruning::Coarse, "unused methods are kept"), (Pruning::Off, "nothing is pruned")];
        for (level, outcome) in fallbacks {
            // What is refused only now is dead code, and is not the cause.
            let Ok(text) = print(level) else { break };
            if text.source != best.text.source
                && self.rustc.build(&text.source, self.edition)?.is_empty()
            {
                let cause = best.describe(cause);
                let note = format!("the fully pruned file did not build, so {outcome} ({cause})");
                return accept(text, level, Some(note));
            }
        }
        Err(self.diagnose(&best)?)
    }

    fn attempt(&self, text: Text, edition: Edition) -> Result<Attempt, Error> {
        Ok(Attempt { errors: self.rustc.build(&text.source, edition)?, text })
    }

    fn diagnose(&self, failure: &Attempt) -> Result<Error, Error> {
        if let Some(package) = self.proc_macros.first()
            && let Some(error) = failure.errors.iter().find(|error| error.is_unresolved_macro())
        {
            let obstacle = Obstacle::ProcMacro(package.clone());
            return Ok(Error::Refused {
                place: failure.describe(error),
                obstacle,
                dependency: None,
            });
        }
        let messages = failure.messages();
        let first = failure.errors.first().and_then(|error| failure.place(error));
        // The edition is to blame if the crate at fault is content with its own.
        if let Some(Place { file, .. }) = first.filter(|place| place.file.edition != self.edition) {
            let retry = self.attempt(failure.text.clone(), file.edition.max(Edition::E2018))?;
            let mut places = retry.errors.iter().map(|error| retry.place(error));
            if places.all(|place| place.is_some_and(|place| place.file.package != file.package)) {
                let (package, written, bundled) =
                    (file.package.clone(), file.edition, self.edition);
                return Ok(Error::EditionClash { package, written, bundled, messages });
            }
        }
        // Or if a library's edition changed what it asks of its callers, as `impl Trait` does.
        for (written, package) in failure.text.editions() {
            let edition = written.max(Edition::E2018);
            if edition != self.edition
                && self.rustc.build(&failure.text.source, edition)?.is_empty()
            {
                return Ok(Error::EditionClash {
                    package,
                    written,
                    bundled: self.edition,
                    messages,
                });
            }
        }
        Ok(Error::Build(messages))
    }
}

impl Attempt {
    fn place(&self, error: &Complaint) -> Option<&Place> {
        self.text.origin(error.offset?)
    }

    fn describe(&self, error: &Complaint) -> String {
        match self.place(error) {
            Some(place) => format!("{place}: {}", error.message),
            None => error.message.clone(),
        }
    }

    fn messages(&self) -> String {
        let first = self.errors.iter().take(MAX_MESSAGES);
        let mut lines: Vec<_> = first.map(|error| self.describe(error)).collect();
        if self.errors.len() > MAX_MESSAGES {
            lines.push(format!("and {} more", self.errors.len() - MAX_MESSAGES));
        }
        lines.join("\n")
    }
}
