//! Finds the smallest bundle that builds or, if none does, the cause.

use std::collections::BTreeSet;

use crate::link::Linked;
use crate::printer::Text;
use crate::prune::{Pruning, prune};
use crate::rustc::{Complaint, Rustc};
use crate::syntax::Place;
use crate::{Edition, Error, Obstacle};

/// Later errors mostly follow from the first few.
const MAX_MESSAGES: usize = 5;

/// The lints that find code which builds both before and from an edition on, but acts differently.
const DRIFTS: [(&str, Edition); 5] = [
    ("array_into_iter", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
    ("if_let_rescope", Edition::E2024),
    ("tail_expr_drop_order", Edition::E2024),
];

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
        let mut best = self.attempt(print(Pruning::Guessed)?, self.edition)?;
        if !best.errors.is_empty() {
            let text = print(Pruning::Full)?;
            if text.source != best.text.source {
                best = self.attempt(text, self.edition)?;
            }
        }
        let Some(cause) = best.errors.first() else { return self.accept(best.text, None) };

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
                return self.accept(text, Some(note));
            }
        }
        Err(self.diagnose(&best)?)
    }

    fn attempt(&self, text: Text, edition: Edition) -> Result<Attempt, Error> {
        Ok(Attempt { errors: self.rustc.build(&text.source, edition)?, text })
    }

    fn accept(&self, text: Text, note: Option<String>) -> Result<(String, Vec<String>), Error> {
        let mut notes = Vec::from_iter(note);
        for written in text.editions() {
            notes.extend(self.drifts(&text, written)?);
        }
        Ok((text.source, notes))
    }

    /// Notes on the code `written` in another edition that may act differently in the bundle's.
    /// They are not errors, as the lints also flag code where the difference cannot matter.
    fn drifts(&self, text: &Text, written: Edition) -> Result<Vec<String>, Error> {
        let (older, newer) = (written.min(self.edition), written.max(self.edition));
        let crossed = DRIFTS.iter().filter(|(_, since)| older < *since && *since <= newer);
        let lints: Vec<_> = crossed.map(|(lint, _)| *lint).collect();
        if lints.is_empty() {
            return Ok(Vec::new());
        }
        let mut warnings = self.rustc.lint(&text.source, older.max(Edition::E2018), &lints)?;
        warnings.sort_by_key(|warning| warning.offset);
        let notes = warnings.iter().filter_map(|warning| {
            let lint = warning.code.as_deref().filter(|code| lints.contains(code))?;
            let place = text.origin(warning.offset?).filter(|at| at.file.edition == written)?;
            Some(format!(
                "{place}: `{}` is written in edition {written}, and this may act differently in \
                 edition {} ({lint})",
                place.file.package, self.edition
            ))
        });
        let mut notes: Vec<_> = notes.collect();
        notes.dedup();
        notes.truncate(MAX_MESSAGES);
        Ok(notes)
    }

    fn diagnose(&self, failure: &Attempt) -> Result<Error, Error> {
        if let Some(package) = self.proc_macros.first()
            && let Some(error) = failure.errors.iter().find(|error| error.is_unresolved_macro())
        {
            let obstacle = Obstacle::ProcMacro(package.clone());
            return Ok(Error::Refused { place: failure.describe(error), obstacle });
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
