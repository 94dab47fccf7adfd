//! A layout says how the lines of an input are arranged, but not which values they may hold.
//!
//! For example, a layout can say "a line of two fields, and then as many lines of three fields as
//! the second field says". It is a flat list of steps, in which `Repeat` and `End` enclose a block.
//! So the start of a layout is a layout too, and the search can build one step by step.

use super::count::Count;

/// A line with more tokens than this can only be a list.
pub const MAX_FIELDS: usize = 8;

/// The tokens of one line of a sample. A line is never empty.
pub type Line<'a> = Vec<&'a str>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step<'a> {
    /// A line of this many fields, which a list may follow.
    Line {
        fields: usize,
        list: Option<Length>,
    },
    /// A line whose first token says which kind of line it is, as in queries of several types.
    Tagged,
    Repeat(Rows<'a>),
    /// Ends the block of the nearest open `Repeat`.
    End,
}

/// The length of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Stated(Count),
    UpToLineEnd,
}

/// How often a block is repeated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows<'a> {
    Stated(Count),
    /// The rows end at a line such as `0 0`.
    UpToMarker(&'a [&'a str]),
    UpToInputEnd,
}

impl Step<'_> {
    pub fn fields(fields: usize) -> Self {
        Self::Line { fields, list: None }
    }

    /// The formula for the step's number of rows, or for the length of its list.
    pub fn count(self) -> Option<Count> {
        match self {
            Self::Repeat(Rows::Stated(count))
            | Self::Line { list: Some(Length::Stated(count)), .. } => Some(count),
            _ => None,
        }
    }
}

/// The positions of the `Repeat`s whose blocks have not ended, from the outermost.
pub fn open_repeats(steps: &[Step]) -> Vec<usize> {
    let mut open = Vec::new();
    for (position, step) in steps.iter().enumerate() {
        match step {
            Step::Repeat(_) => open.push(position),
            Step::End => drop(open.pop()),
            Step::Line { .. } | Step::Tagged => {}
        }
    }
    open
}

/// Whether the step at `position` is a `Repeat` of a single line.
pub fn repeats_one_line(steps: &[Step], position: usize) -> bool {
    matches!(steps[position..], [Step::Repeat(_), _, Step::End, ..])
}

/// Whether the layout is a lone count and then one block that is repeated so often, as the tests of
/// an input are.
pub fn has_form_of_tests(steps: &[Step]) -> bool {
    steps.starts_with(&[Step::fields(1), Step::Repeat(Rows::Stated(Count::of(0)))])
        && open_repeats(&steps[..steps.len() - 1]) == [1]
}
