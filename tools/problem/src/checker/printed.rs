//! Finds scores and other reports in the text that a checker has printed.

/// What a checker, an interactor or a tester wrote. An interactor's stdout is the dialogue, and is
/// left empty here.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Printed {
    pub fn new(stdout: &[u8], stderr: &[u8]) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { stdout: text(stdout), stderr: text(stderr) }
    }

    /// The lines of stdout and then those of stderr, without blanks around them.
    pub(super) fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.stdout.lines().chain(self.stderr.lines()).map(str::trim)
    }

    /// The first line of stdout, if that is a number. This is how CMS reports.
    pub(super) fn leading_number(&self) -> Option<f64> {
        finite_number(self.stdout.trim_start().lines().next()?)
    }

    /// Whether a number comes first on stdout, or is all that was printed.
    pub(super) fn is_a_number(&self) -> bool {
        self.leading_number().is_some()
            || self.stdout.trim().is_empty() && finite_number(&self.stderr).is_some()
    }

    /// The number in the last line that reads `Score = N`. One on stderr wins, because a tester
    /// may copy the solution's own lines to stdout.
    pub(super) fn score_line(&self) -> Option<f64> {
        self.lines().rev().find_map(|line| {
            let (word, number) = line.split_once('=')?;
            finite_number(number).filter(|_| word.trim_end().eq_ignore_ascii_case("score"))
        })
    }

    /// The number that follows the first occurrence of `words`.
    pub(super) fn number_after(&self, words: &str) -> Option<f64> {
        let (_, rest) = self.stderr.split_once(words).or(self.stdout.split_once(words))?;
        finite_number(rest.split([' ', ')', '\r', '\n']).next()?)
    }

    /// Whether the program has explained its arguments, as one does that was given the wrong ones.
    pub(super) fn has_usage(&self) -> bool {
        let starts_with_usage = |text: &str| {
            text.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("usage:"))
        };
        starts_with_usage(&self.stdout) || starts_with_usage(&self.stderr)
    }

    /// Whether Python has reported an uncaught exception.
    pub(super) fn has_traceback(&self) -> bool {
        self.lines().any(|line| line.starts_with("File \"") && line.contains(", line "))
    }
}

pub(super) fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
