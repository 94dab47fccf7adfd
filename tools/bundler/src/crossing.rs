//! Code that is bundled in another edition than its own: mending it, and noting what may differ.
//!
//! Both go by the lints that `cargo fix --edition` uses.

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::error::Error;
use crate::link::Library;
use crate::printer::{Style, Text};
use crate::rustc::{Complaint, Rustc};
use crate::syntax::{Serial, Token, quote};

const MAX_NOTES: usize = 5;

/// The lints that find code which no longer builds from an edition on, and say how to respell it.
const BREAKS: &[(&str, Edition)] = &[
    ("bare_trait_objects", Edition::E2021),
    ("ellipsis_inclusive_range_patterns", Edition::E2021),
    ("rust_2021_prelude_collisions", Edition::E2021),
    ("deprecated_safe_2024", Edition::E2024),
    ("impl_trait_overcaptures", Edition::E2024),
    ("missing_unsafe_on_extern", Edition::E2024),
    ("rust_2024_incompatible_pat", Edition::E2024),
    ("unsafe_attr_outside_unsafe", Edition::E2024),
];

/// The lints that find code which builds both before and from an edition on, but acts differently.
/// They also flag code where the difference cannot matter, so what they find is only noted.
const DRIFTS: &[(&str, Edition)] = &[
    ("array_into_iter", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
    ("if_let_rescope", Edition::E2024),
    ("tail_expr_drop_order", Edition::E2024),
];

/// A text, and the libraries in it, to be built as `edition`.
pub struct Crossing<'a> {
    pub rustc: &'a Rustc<'a>,
    pub edition: Edition,
    pub text: &'a Text,
    pub libraries: &'a [Library],
}

/// New spellings of tokens.
#[derive(Default)]
pub struct Mends(BTreeMap<Serial, String>);

impl Crossing<'_> {
    pub fn mends(&self) -> Result<Mends, Error> {
        let mut mends = BTreeMap::new();
        for written in self.text.editions().into_keys().filter(|&written| written < self.edition) {
            let Some((text, found)) = self.lint(written, BREAKS)? else { continue };
            let mut edits: Vec<_> = found.iter().flat_map(|complaint| &complaint.edits).collect();
            // A macro's template is reported once for each call. Later edits go first, so that
            // those in one token do not move each other.
            edits.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
            edits.dedup();
            for (range, new) in edits {
                let mut new = new.as_str();
                for (serial, token) in text.tokens_at(range) {
                    let spelling: &mut String =
                        mends.entry(serial).or_insert_with(|| text.source[token.clone()].into());
                    let within = |offset: usize| offset.clamp(token.start, token.end) - token.start;
                    spelling.replace_range(
                        within(range.start)..within(range.end),
                        std::mem::take(&mut new),
                    );
                }
            }
        }
        Ok(Mends(mends))
    }

    pub fn notes(&self) -> Result<Vec<String>, Error> {
        let (mut notes, edition) = (Vec::new(), self.edition);
        for (written, package) in self.text.editions() {
            let Some((text, found)) = self.lint(written, DRIFTS)? else {
                notes.push(format!(
                    "`{package}` is written in edition {written}; whether it acts the same in edition \
                     {edition} could not be checked"
                ));
                continue;
            };
            notes.extend(found.iter().take(MAX_NOTES).filter_map(|complaint| {
                let (place, lint) = (text.origin(complaint.offset?)?, complaint.code.as_ref()?);
                Some(format!(
                    "{place}: `{}` is written in edition {written}, and this may act differently in \
                     edition {edition} ({lint})",
                    place.file.package
                ))
            }));
        }
        notes.dedup();
        Ok(notes)
    }

    /// What the `lints` find in the code that is `written` in an edition, and the text that they
    /// were run on. `None` if none could be built.
    fn lint(
        &self,
        written: Edition,
        lints: &[(&str, Edition)],
    ) -> Result<Option<(Text, Vec<Complaint>)>, Error> {
        let (older, newer) = (written.min(self.edition), written.max(self.edition));
        let crossed = lints.iter().filter(|(_, since)| older < *since && *since <= newer);
        let lints: Vec<_> = crossed.map(|(lint, _)| *lint).collect();
        if lints.is_empty() {
            return Ok(Some(Default::default()));
        }
        // The lints work only in the older edition, where newer code may well not build.
        let older = older.max(Edition::E2018);
        let libraries = self.libraries.iter().filter(|library| library.edition <= older);
        let alone = Text::print(
            &quote("extern crate alloc; fn main() {}"),
            &libraries.cloned().collect::<Vec<_>>(),
            Style::Plain,
        );
        for text in [self.text.clone(), alone] {
            let mut found = self.rustc.lint(&text.source, older, &lints)?;
            if found.iter().all(|complaint| !complaint.is_error) {
                found.retain(|Complaint { code, offset, .. }| {
                    code.as_deref().is_some_and(|code| lints.contains(&code))
                        && offset
                            .and_then(|at| text.origin(at))
                            .is_some_and(|at| at.file.edition == written)
                });
                found.sort_by_key(|complaint| complaint.offset);
                return Ok(Some((text, found)));
            }
        }
        Ok(None)
    }
}

impl Mends {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, tokens: &mut [Token]) {
        for token in tokens {
            if let Some(spelling) = self.0.get(&token.serial) {
                token.text.clone_from(spelling);
            }
            self.apply(&mut token.inner);
        }
    }
}
