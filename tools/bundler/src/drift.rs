//! Finds code that builds in the bundle's edition, but may act otherwise than in its own.
//!
//! What it finds are notes, not errors: the lints also flag code where the difference cannot matter.

use crate::edition::Edition;
use crate::error::Error;
use crate::link::Library;
use crate::printer::Text;
use crate::rustc::Rustc;
use crate::syntax::{Place, quote};

const MAX_NOTES: usize = 5;

/// The lints that find code which builds both before and from an edition on, but acts differently.
const DRIFTS: [(&str, Edition); 5] = [
    ("array_into_iter", Edition::E2021),
    ("rust_2021_incompatible_closure_captures", Edition::E2021),
    ("boxed_slice_into_iter", Edition::E2024),
    ("if_let_rescope", Edition::E2024),
    ("tail_expr_drop_order", Edition::E2024),
];

/// Notes on `bundle`, which has been built as `edition` and holds the `libraries`.
pub fn notes(
    rustc: &Rustc,
    edition: Edition,
    bundle: &Text,
    libraries: impl Fn() -> Vec<Library>,
) -> Result<Vec<String>, Error> {
    let mut notes = Vec::new();
    for (written, package) in bundle.editions() {
        let (older, newer) = (written.min(edition), written.max(edition));
        let crossed = DRIFTS.iter().filter(|(_, since)| older < *since && *since <= newer);
        let lints: Vec<_> = crossed.map(|(lint, _)| *lint).collect();
        if lints.is_empty() {
            continue;
        }
        // The lints work only in the older edition, where newer code may well not build.
        let lint = |text: &Text| suspects(rustc, text, older, &lints, written);
        let suspects = match lint(bundle)? {
            None => {
                let mut libraries = libraries();
                libraries.retain(|library| library.edition <= older.max(Edition::E2018));
                lint(&Text::print(&quote("fn main() {}"), &libraries, false)?)?
            }
            found => found,
        };
        let Some(suspects) = suspects else {
            notes.push(format!(
                "`{package}` is written in edition {written}; whether it acts the same in edition \
                 {edition} could not be checked"
            ));
            continue;
        };
        notes.extend(suspects.iter().take(MAX_NOTES).map(|(place, lint)| {
            format!(
                "{place}: `{}` is written in edition {written}, and this may act differently in \
                 edition {edition} ({lint})",
                place.file.package
            )
        }));
    }
    notes.dedup();
    Ok(notes)
}

/// Where the `lints` flag code that is `written` in an edition. `None` if the text does not build.
fn suspects(
    rustc: &Rustc,
    text: &Text,
    edition: Edition,
    lints: &[&str],
    written: Edition,
) -> Result<Option<Vec<(Place, String)>>, Error> {
    let mut complaints = rustc.lint(&text.source, edition.max(Edition::E2018), lints)?;
    if complaints.iter().any(|complaint| complaint.is_error) {
        return Ok(None);
    }
    complaints.sort_by_key(|warning| warning.offset);
    let suspects = complaints.into_iter().filter_map(|warning| {
        let place = text.origin(warning.offset?).filter(|at| at.file.edition == written)?;
        Some((place.clone(), warning.code.filter(|code| lints.contains(&code.as_str()))?))
    });
    Ok(Some(suspects.collect()))
}
