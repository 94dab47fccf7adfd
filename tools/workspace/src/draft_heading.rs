//! The comment at the top of a drafted `input.shape`, by which an unedited draft is known.

use crate::files;

const WARNING: &str = "\
# Drafted from the samples. Its structure and its bounds are guesses: check both by the statement.";
/// The whole heading in format version 2, which had no fingerprint.
const OLD_HEADING: &str =
    "# Drafted from the samples. Each bound is a guess: replace it with the statement's.";

/// The text of the file for this draft.
pub fn with_heading(draft: &str) -> String {
    format!("{WARNING}\n{}\n{}\n", mark(draft), rules(draft).join("\n"))
}

/// Whether the file's text still says what was drafted. Comments and line ends do not count.
///
/// A draft with the old heading can only be compared with what `draft_again` makes of the cases.
pub fn is_unedited(text: &str, draft_again: impl FnOnce() -> Option<String>) -> bool {
    let has_line = |wanted: &str| text.lines().any(|line| line.trim() == wanted);
    if has_line(OLD_HEADING) {
        return draft_again().is_some_and(|draft| rules(&draft) == rules(text));
    }
    has_line(&mark(text))
}

fn mark(text: &str) -> String {
    let fingerprint = files::fingerprint(rules(text).join("\n").as_bytes()) % (1 << 32);
    format!("# If it is right as it stands, delete this line. (draft {fingerprint:08x})")
}

/// The lines that are neither empty nor a comment.
fn rules(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty() && !line.trim_start().starts_with('#')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAFT: &str = "n in 1..=9\na[n] in 1..=9\n";

    #[test]
    fn a_draft_is_unedited_until_a_rule_changes_or_its_mark_is_deleted() {
        let text = with_heading(DRAFT);
        assert!(is_unedited(&text, || None));
        assert!(is_unedited(&(text.replace('\n', " \r\n") + "\n# A note."), || None));
        assert!(!is_unedited(&text.replace("n in 1", "n in 2"), || None));
        assert!(!is_unedited(&format!("{WARNING}\n{DRAFT}"), || Some(DRAFT.into())));
    }

    #[test]
    fn a_draft_with_the_old_heading_is_unedited_if_it_would_be_drafted_again() {
        let text = format!("{OLD_HEADING}\n{DRAFT}");
        assert!(is_unedited(&text, || Some(DRAFT.into())));
        assert!(!is_unedited(&text.replace("n in 1", "n in 2"), || Some(DRAFT.into())));
    }
}
