//! Finds whose fault it is that a bundle does not build.

use crate::diagnostic::Diagnostic;
use crate::edition::Edition;
use crate::error::Error;
use crate::printer::BundleText;
use crate::rustc::Rustc;

/// Later errors mostly follow from the first few, so only this many are shown.
const MAX_ERRORS_SHOWN: usize = 5;

/// The error that best explains why `text` does not build. Fails if rustc cannot be run.
pub fn diagnose(
    rustc: &Rustc,
    edition: Edition,
    text: &BundleText,
    errors: &[Diagnostic],
) -> Result<Error, Error> {
    let messages = summarize(text, errors);
    let first_location = errors.first().and_then(|error| error.location(text));
    for (written, some_package) in text.source_map.editions() {
        let failing_package = first_location
            .filter(|location| location.file.edition == written)
            .map(|location| location.file.package.as_str());
        if written.max(Edition::E2018) != edition
            && builds_in_own_edition(rustc, text, written, failing_package)?
        {
            let package = failing_package.unwrap_or(some_package).to_owned();
            return Ok(Error::EditionClash { package, written, bundled: edition, messages });
        }
    }
    // Cargo has built the program, so only the judge's compiler and flags can excuse an error.
    let is_our_fault = rustc.fails_without_judges_settings(&text.source, edition)?;
    Ok(if is_our_fault { Error::BundlerFault(messages) } else { Error::Build(messages) })
}

/// Whether switching to edition `written` removes all errors or, if there is a
/// `failing_package`, at least the errors in that package.
fn builds_in_own_edition(
    rustc: &Rustc,
    text: &BundleText,
    written: Edition,
    failing_package: Option<&str>,
) -> Result<bool, Error> {
    let edition = written.max(Edition::E2018);
    let is_elsewhere = |error: &Diagnostic| match (failing_package, error.location(text)) {
        (Some(package), Some(location)) => location.file.package != package,
        _ => false,
    };
    let diagnostics = rustc.check(&text.source, edition, &[])?;
    Ok(diagnostics.iter().filter(|diagnostic| diagnostic.is_error).all(is_elsewhere))
}

fn summarize(text: &BundleText, errors: &[Diagnostic]) -> String {
    let mut lines: Vec<_> =
        errors.iter().take(MAX_ERRORS_SHOWN).map(|error| error.describe(text)).collect();
    if errors.len() > MAX_ERRORS_SHOWN {
        lines.push(format!("and {} more", errors.len() - MAX_ERRORS_SHOWN));
    }
    lines.join("\n")
}
