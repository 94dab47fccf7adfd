//! Finds the smallest bundle that builds or, if none does, the cause.

use std::collections::BTreeSet;

use typed_arena::Arena;

use crate::crossing::{Crossing, Mends};
use crate::edition::Edition;
use crate::error::{Error, Obstacle};
use crate::link::{Library, Linked};
use crate::printer::{Style, Text};
use crate::probe;
use crate::prune::{Evidence, Facts, prune};
use crate::rustc::{Complaint, Rustc, SOURCE};
use crate::syntax::{Kind, Place};

/// Later errors mostly follow from the first few.
const MAX_MESSAGES: usize = 5;
/// How often the compiler may miss something before we settle for pruning by names.
const MAX_PROBES: usize = 16;

pub struct Prover<'a> {
    pub rustc: &'a Rustc<'a>,
    pub edition: Edition,
    pub linked: &'a Linked,
    pub proc_macros: BTreeSet<String>,
    pub style: Style,
    pub mends: Mends,
    /// Whether the calls that are made here are those that the judge would make.
    pub trusts_calls: bool,
}

/// The libraries of a text that has become the executable, and notes on it.
pub struct Proof {
    pub libraries: Vec<Library>,
    pub text: Text,
    pub notes: Vec<String>,
}

impl Prover<'_> {
    pub fn prove(&mut self) -> Result<Proof, Error> {
        let expansions = Arena::new();
        let facts = &Facts::of(self.linked, &expansions);
        let by_name = prune(self.linked, facts, &Evidence::default());
        if let Some(token) = by_name.refused
            && let Kind::Refused(obstacle) = token.kind
        {
            return Err(Error::refusal(*obstacle, token.place.as_ref()));
        }
        let by_name = by_name.libraries;
        let libraries = self.prune_by_use(facts, &by_name)?.unwrap_or_else(|| by_name.clone());
        let text = self.print(&libraries, self.style);
        let errors = self.rustc.build(&text.source, self.edition)?;
        let Some(cause) = errors.first() else { return self.accept(libraries, text, None) };

        let coarse = Evidence::keeping_modules_whole();
        let fallbacks = [
            (by_name, "unused impls are kept"),
            (prune(self.linked, facts, &coarse).libraries, "modules are kept whole"),
            (self.linked.libraries.clone(), "nothing is pruned"),
        ];
        let mut last = text.source.len();
        for (libraries, outcome) in fallbacks {
            let larger = self.print(&libraries, self.style);
            if larger.source.len() > last
                && self.rustc.build(&larger.source, self.edition)?.is_empty()
            {
                let cause = describe(&text, cause);
                let note = format!("the fully pruned file did not build, so {outcome} ({cause})");
                return self.accept(libraries, larger, Some(note));
            }
            last = larger.source.len();
        }
        self.diagnose(&text, &errors)
    }

    /// Keeps of the libraries `by_name` what the compiler needs, if the program then makes the very
    /// same calls. On the way, it finds the mends that older libraries need.
    fn prune_by_use(
        &mut self,
        facts: &Facts,
        by_name: &[Library],
    ) -> Result<Option<Vec<Library>>, Error> {
        if by_name.is_empty() {
            return Ok(None);
        }
        let (rustc, edition) = (self.rustc, self.edition);
        let mut text = self.print(by_name, Style::Spread);
        let mut probed = rustc.probe(&text.source, edition)?;
        if probed.is_err() {
            let plain = &self.print(by_name, Style::Plain);
            self.mends = Crossing { rustc, edition, text: plain, libraries: by_name }.mends()?;
            if !self.mends.is_empty() {
                text = self.print(by_name, Style::Spread);
                probed = rustc.probe(&text.source, edition)?;
            }
        }
        let Some(original) = probed.ok().filter(|_| self.trusts_calls) else { return Ok(None) };
        let mut evidence =
            Evidence::of_instances(facts, &probe::instances(&original, &text, SOURCE));
        for _ in 0..MAX_PROBES {
            let libraries = prune(self.linked, facts, &evidence).libraries;
            match rustc.probe(&self.print(&libraries, Style::Spread).source, edition)? {
                Ok(ir) => {
                    let is_same = probe::call_graph(&ir) == probe::call_graph(&original);
                    return Ok(is_same.then_some(libraries));
                }
                Err(errors) => {
                    let quoted: Vec<_> = errors.into_iter().map(|error| error.quoted).collect();
                    if !evidence.learn(facts, &quoted) {
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn print(&self, libraries: &[Library], style: Style) -> Text {
        let (mut solution, mut libraries) = (self.linked.solution.clone(), libraries.to_vec());
        self.mends.apply(&mut solution);
        for library in &mut libraries {
            self.mends.apply(&mut library.module);
        }
        Text::print(&solution, &libraries, style)
    }

    fn accept(
        &self,
        libraries: Vec<Library>,
        text: Text,
        note: Option<String>,
    ) -> Result<Proof, Error> {
        let (rustc, edition) = (self.rustc, self.edition);
        let drifts = Crossing { rustc, edition, text: &text, libraries: &libraries }.notes()?;
        Ok(Proof { libraries, text, notes: note.into_iter().chain(drifts).collect() })
    }

    fn diagnose(&self, text: &Text, errors: &[Complaint]) -> Result<Proof, Error> {
        if let Some(package) = self.proc_macros.first()
            && let Some(error) = errors.iter().find(|error| error.is_unresolved_macro())
        {
            return Err(Error::refusal(Obstacle::ProcMacro(package.clone()), place(text, error)));
        }
        let mut lines: Vec<_> =
            errors.iter().take(MAX_MESSAGES).map(|error| describe(text, error)).collect();
        if errors.len() > MAX_MESSAGES {
            lines.push(format!("and {} more", errors.len() - MAX_MESSAGES));
        }
        let (messages, bundled) = (lines.join("\n"), self.edition);
        let at_fault = errors.first().and_then(|error| place(text, error)).map(|place| &place.file);
        for (written, package) in text.editions() {
            let edition = written.max(Edition::E2018);
            if edition == bundled {
                continue;
            }
            // The edition is to blame if all is well in a crate's own or, at least, that crate is.
            let remaining = self.rustc.lint(&text.source, edition, &[])?;
            let mut remaining = remaining.iter().filter(|complaint| complaint.is_error);
            let own = at_fault.filter(|file| file.edition == written).map(|file| &file.package);
            if remaining.all(|error| {
                own.zip(place(text, error)).is_some_and(|(own, at)| at.file.package != *own)
            }) {
                let package = own.cloned().unwrap_or(package);
                return Err(Error::EditionClash { package, written, bundled, messages });
            }
        }
        Err(Error::Build(messages))
    }
}

fn place<'a>(text: &'a Text, error: &Complaint) -> Option<&'a Place> {
    text.origin(error.offset?)
}

fn describe(text: &Text, error: &Complaint) -> String {
    match place(text, error) {
        Some(place) => format!("{place}: {}", error.message),
        None => error.message.clone(),
    }
}
