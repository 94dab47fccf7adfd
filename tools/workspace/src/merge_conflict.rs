//! Reads a file in which git has marked merge conflicts.

/// The shortest marker that git writes by default.
const OPENING_MARKER: &str = "<<<<<<<";

/// The whole file as it would be if every conflict were decided for one side.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub ours: String,
    pub theirs: String,
}

/// Which part of the file a line is in.
#[derive(Clone, Copy)]
enum Section {
    Shared,
    Ours,
    /// The common ancestor's lines, which the `diff3` and `zdiff3` styles show.
    Base,
    Theirs,
}

/// Returns `None` if the text has no conflict. The lines of both sides end with LF.
pub fn sides(text: &str) -> Option<Sides> {
    if !text.contains(OPENING_MARKER) {
        return None;
    }
    // The base may hold a conflict of its own. Its markers are longer than the first one.
    let first_marker = text.lines().find(|line| line.starts_with(OPENING_MARKER))?;
    let marker_length = run_length(first_marker, '<');

    let mut sides = Sides::default();
    let mut section = Section::Shared;
    for line in text.lines() {
        let is_marker = |symbol| run_length(line, symbol) == marker_length;
        match section {
            Section::Shared if is_marker('<') => section = Section::Ours,
            Section::Ours if is_marker('|') => section = Section::Base,
            Section::Ours | Section::Base if is_marker('=') => section = Section::Theirs,
            Section::Theirs if is_marker('>') => section = Section::Shared,
            Section::Shared => {
                sides.ours.extend([line, "\n"]);
                sides.theirs.extend([line, "\n"]);
            }
            Section::Ours => sides.ours.extend([line, "\n"]),
            Section::Theirs => sides.theirs.extend([line, "\n"]),
            Section::Base => {}
        }
    }
    Some(sides)
}

/// How many times `symbol` is repeated at the start of the line.
fn run_length(line: &str, symbol: char) -> usize {
    line.chars().take_while(|&character| character == symbol).count()
}

#[cfg(test)]
mod tests {
    use super::{Sides, sides};

    #[test]
    fn every_style_gives_the_same_sides() {
        let nested = "||||||| base\n<<<<<<<<< a\nx\n=========\ny\n>>>>>>>>> b\n";
        for base in ["", "||||||| base\nold\n", nested] {
            let text = format!("a\n<<<<<<< HEAD\nb\n{base}=======\nc\n>>>>>>> other\nd\n");
            for text in [text.replace('\n', "\r\n"), text] {
                let expected = Sides { ours: "a\nb\nd\n".into(), theirs: "a\nc\nd\n".into() };
                assert_eq!(sides(&text), Some(expected));
            }
        }
    }

    #[test]
    fn a_marker_must_start_a_line() {
        assert_eq!(sides("a\n# <<<<<<< HEAD\n"), None);
    }
}
