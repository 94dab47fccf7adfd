//! The errors and warnings of rustc, reduced to what the bundler needs.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;

use cargo_metadata::diagnostic::{Applicability, Diagnostic as JsonDiagnostic, DiagnosticLevel};

use crate::printer::BundleText;
use crate::syntax::{Location, words_in_text};

/// One error or warning about a bundle.
#[derive(Default)]
pub struct Diagnostic {
    pub is_error: bool,
    /// An error code such as `E0308`, or the name of a lint.
    pub code: Option<String>,
    pub message: String,
    /// The position in the bundle, in bytes.
    pub offset: Option<usize>,
    /// The names that the message, its labels and its notes put between backticks.
    pub quoted_names: BTreeSet<String>,
    /// The suggestions that rustc marks as safe to apply automatically.
    pub suggestions: Vec<Suggestion>,
}

#[derive(PartialEq)]
pub struct Suggestion {
    /// The bytes of the bundle to replace.
    pub range: Range<usize>,
    pub replacement: String,
}

impl Diagnostic {
    /// Parses the output of `--error-format=json` for a bundle that was compiled as `file_name`.
    pub fn parse_all(stderr: &[u8], file_name: &str) -> Vec<Self> {
        let parse = |line: &str| match serde_json::from_str(line) {
            Ok(json) => Self::from_json(json, file_name),
            // rustc reports a wrong flag, or a crash, in plain text.
            Err(_) => Self::plain_error(line),
        };
        String::from_utf8_lossy(stderr).lines().filter(|line| !line.is_empty()).map(parse).collect()
    }

    pub fn plain_error(line: &str) -> Self {
        let message = line.trim_start_matches("error: ").to_owned();
        Self { is_error: true, message, ..Self::default() }
    }

    fn from_json(json: JsonDiagnostic, file_name: &str) -> Self {
        let primary = json.spans.iter().find(|span| span.is_primary);
        let message = match primary.and_then(|span| span.label.as_ref()) {
            Some(label) => format!("{}: {label}", json.message),
            None => json.message.clone(),
        };
        // An error inside one of std's macros is reported at the call in the bundle.
        let offset = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span))
            .find(|span| span.file_name == file_name)
            .map(|span| span.byte_start as usize);
        Self {
            is_error: matches!(json.level, DiagnosticLevel::Error | DiagnosticLevel::Ice),
            message,
            offset,
            quoted_names: quoted_names(&json),
            suggestions: safe_suggestions(&json, file_name),
            code: json.code.map(|code| code.code),
        }
    }

    /// The original file and line. `text` is the bundle that was compiled.
    pub fn location<'a>(&self, text: &'a BundleText) -> Option<&'a Location> {
        text.source_map.location(self.offset?)
    }

    /// The message, after the original file and line if they are known.
    pub fn describe(&self, text: &BundleText) -> String {
        match self.location(text) {
            Some(location) => format!("{location}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

fn quoted_names(json: &JsonDiagnostic) -> BTreeSet<String> {
    let labels = json.spans.iter().filter_map(|span| span.label.as_ref());
    let notes = json.children.iter().map(|child| &child.message);
    let mut names = BTreeSet::new();
    for text in labels.chain(notes).chain([&json.message]) {
        if lists_alternatives(text) {
            continue;
        }
        for quoted in text.split('`').skip(1).step_by(2) {
            names.extend(words_in_text(quoted).map(str::to_owned));
        }
    }
    names
}

/// Whether `text` lists items that exist or have similar names. Those are not the missing item.
fn lists_alternatives(text: &str) -> bool {
    const PHRASES: [&str; 4] =
        ["other types implement", "implements trait", "similar name", "implemented for `"];
    PHRASES.iter().any(|phrase| text.contains(phrase)) && !text.contains("not implemented")
}

fn safe_suggestions(json: &JsonDiagnostic, file_name: &str) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for span in json.children.iter().flat_map(|child| &child.spans) {
        if span.file_name == file_name
            && span.suggestion_applicability == Some(Applicability::MachineApplicable)
            && let Some(replacement) = &span.suggested_replacement
        {
            let range = span.byte_start as usize..span.byte_end as usize;
            suggestions.push(Suggestion { range, replacement: replacement.clone() });
        }
    }
    suggestions
}
