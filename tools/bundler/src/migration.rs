//! Migrates code that is bundled in another edition than its own.
//!
//! This relies on the lints that `cargo fix --edition` uses. Code that would no longer build is
//! fixed, and code that might behave differently gets a note.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Suggestion};
use crate::edition::Edition;
use crate::error::Error;
use crate::link::Library;
use crate::printer::{BundleText, Style, print_bundle};
use crate::rustc::Rustc;
use crate::syntax::{Token, TokenId, quote};

const MAX_NOTES_PER_EDITION: usize = 5;

/// The name of a lint, and the first edition that has the change which it warns about.
type EditionLint = (&'static str, Edition);

/// These lints find code that no longer builds in the new edition, and suggest a fix.
const BUILD_LINTS: &[EditionLint] = &[
    ("bare_trait_objects", Edition::E2021),
    ("ellipsis_inclusive_range_patterns", Edition::E2021),
    ("rust_2021_prelude_collisions", Edition::E2021),
    ("deprecated_safe_2024", Edition::E2024),
    ("impl_trait_overcaptures", Edition::E2024),
    ("missing_unsafe_on_extern", Edition::E2024),
    ("rust_2024_incompatible_pat", Edition::E2024),
    ("unsafe_attr_outside_unsafe", Edition::E2024),
];

/// These lints find code that builds in both editions but behaves differently. They also flag code
/// where the difference cannot matter, so their warnings are only notes.
const BEHAVIOUR_LINTS: &[EditionLint] = &[
    ("array_into_iter", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
    ("if_let_rescope", Edition::E2024),
    ("tail_expr_drop_order", Edition::E2024),
];

/// A bundle that is to be built as `edition`.
pub struct Migration<'a> {
    pub rustc: &'a Rustc<'a>,
    pub edition: Edition,
    pub text: &'a BundleText,
    /// The libraries that `text` was printed from.
    pub libraries: &'a [Library],
}

#[derive(Default)]
struct LintReport {
    /// The text that the offsets of the warnings refer to.
    text: BundleText,
    warnings: Vec<Diagnostic>,
}

impl Migration<'_> {
    /// The changes that code from older editions needs in order to build.
    pub fn fixes(&self) -> Result<EditionFixes, Error> {
        let mut fixes = EditionFixes::default();
        for written in self.text.source_map.editions().into_keys() {
            if written >= self.edition {
                continue;
            }
            let Some(report) = self.run_lints(written, BUILD_LINTS)? else { continue };
            let mut suggestions: Vec<_> =
                report.warnings.iter().flat_map(|warning| &warning.suggestions).collect();
            // Later edits go first, so that edits within one token do not move each other.
            suggestions.sort_by_key(|Suggestion { range, .. }| Reverse((range.start, range.end)));
            // Code in the definition of a macro is reported once for each call.
            suggestions.dedup();
            for suggestion in suggestions {
                fixes.add(suggestion, &report.text);
            }
        }
        Ok(fixes)
    }

    /// Notes for the user about code that may behave differently in the edition of the bundle.
    pub fn behaviour_notes(&self) -> Result<Vec<String>, Error> {
        let edition = self.edition;
        let mut notes = Vec::new();
        for (written, package) in self.text.source_map.editions() {
            let Some(report) = self.run_lints(written, BEHAVIOUR_LINTS)? else {
                notes.push(format!(
                    "`{package}` is written in edition {written}; whether it acts the same in \
                     edition {edition} could not be checked"
                ));
                continue;
            };
            for warning in report.warnings.iter().take(MAX_NOTES_PER_EDITION) {
                if let Some(location) = warning.location(&report.text)
                    && let Some(lint) = &warning.code
                {
                    notes.push(format!(
                        "{location}: `{}` is written in edition {written}, and this may act \
                         differently in edition {edition} ({lint})",
                        location.file.package
                    ));
                }
            }
        }
        notes.dedup();
        Ok(notes)
    }

    /// Runs those of the `lints` that apply to the code from edition `written`.
    /// `None` if that code could not be compiled.
    fn run_lints(
        &self,
        written: Edition,
        lints: &[EditionLint],
    ) -> Result<Option<LintReport>, Error> {
        let older = written.min(self.edition);
        let newer = written.max(self.edition);
        let applicable = lints.iter().filter(|&&(_, since)| older < since && since <= newer);
        let lints: Vec<_> = applicable.map(|&(lint, _)| lint).collect();
        if lints.is_empty() {
            return Ok(Some(LintReport::default()));
        }
        // The lints only work in the older edition. If the bundle's newer code does not build
        // there, the older libraries are checked without it.
        let lint_edition = older.max(Edition::E2018);
        for text in [self.text.clone(), self.print_libraries_up_to(lint_edition)] {
            let mut warnings = self.rustc.check(&text.source, lint_edition, &lints)?;
            if warnings.iter().any(|warning| warning.is_error) {
                continue;
            }
            warnings.retain(|warning| {
                let edition = warning.location(&text).map(|location| location.file.edition);
                edition == Some(written)
                    && warning.code.as_deref().is_some_and(|code| lints.contains(&code))
            });
            warnings.sort_by_key(|warning| warning.offset);
            return Ok(Some(LintReport { text, warnings }));
        }
        Ok(None)
    }

    /// A bundle with an empty `main`, and only the libraries of `edition` or an older one.
    fn print_libraries_up_to(&self, edition: Edition) -> BundleText {
        let libraries = self.libraries.iter().filter(|library| library.edition <= edition);
        let libraries: Vec<_> = libraries.cloned().collect();
        print_bundle(&quote("extern crate alloc; fn main() {}"), &libraries, Style::Plain)
    }
}

/// The compiler's suggestions, stored by token so that they apply to any pruning of the bundle.
#[derive(Default)]
pub struct EditionFixes {
    new_texts: BTreeMap<TokenId, String>,
}

impl EditionFixes {
    pub fn is_empty(&self) -> bool {
        self.new_texts.is_empty()
    }

    pub fn apply(&self, tokens: &mut [Token]) {
        for token in tokens {
            if let Some(text) = self.new_texts.get(&token.id) {
                token.text.clone_from(text);
            }
            self.apply(&mut token.inner);
        }
    }

    /// The first token in the suggestion's range gets the replacement. The others only lose text.
    fn add(&mut self, suggestion: &Suggestion, text: &BundleText) {
        let mut replacement = suggestion.replacement.as_str();
        for token in text.source_map.tokens_in(&suggestion.range) {
            let original = &text.source[token.range.clone()];
            let new_text = self.new_texts.entry(token.id).or_insert_with(|| original.to_owned());
            let in_token = |offset: usize| {
                offset.clamp(token.range.start, token.range.end) - token.range.start
            };
            let range = in_token(suggestion.range.start)..in_token(suggestion.range.end);
            new_text.replace_range(range, replacement);
            replacement = "";
        }
    }
}
