//! Shows a little of a text, and where two outputs differ. The work is bounded by what is shown.

use super::{BAD, FAINT, GOOD, STRONG, count, visible};
use anstyle::{Effects, Style};
use judge::{Comparison, Difference, Hint, Layout};
use unicode_width::UnicodeWidthStr;

/// How many bytes of a line are shown, and how many of those come before a difference.
const WIDTH: usize = 100;
const LEAD: usize = 40;
/// A difference this far into a line is pointed at.
const POINTER_FROM: usize = 10;
const LINES_BEFORE: usize = 2;
const LINES_FROM: usize = 3;

/// A heading, and the text under it: its start and its end if it has over `most` lines.
pub fn excerpt(heading: &str, text: &[u8], most: usize) -> Vec<String> {
    let text = text.trim_ascii_end();
    if text.is_empty() {
        return vec![format!("{STRONG}{heading}:{STRONG:#} {FAINT}(empty){FAINT:#}")];
    }
    let lines = || text.split(|&byte| byte == b'\n');
    let show = |line: &[u8]| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        format!("  {}", clipped(line, 0, 3 * WIDTH))
    };
    let mut shown = vec![format!("{STRONG}{heading}:{STRONG:#}")];
    if lines().nth(most).is_none() {
        shown.extend(lines().map(show));
    } else {
        let last: Vec<_> = lines().rev().take(most / 2).collect();
        shown.extend(lines().take(most / 2).map(show));
        shown.push(format!("  {FAINT}...{FAINT:#}"));
        shown.extend(last.into_iter().rev().map(show));
    }
    shown
}

/// The place of the first difference, the lines around it, and a hint if there is one.
pub fn difference(
    expected: &[u8],
    actual: &[u8],
    at: Difference,
    comparison: Comparison,
) -> Vec<String> {
    let layout = comparison.layout;
    let (want, got) = (Place::new(expected, at.expected), Place::new(actual, at.actual));
    let column = String::from_utf8_lossy(&actual[got.line_start..at.actual]).chars().count() + 1;
    let what = if actual[at.actual..].trim_ascii().is_empty()
        && !expected[at.expected..].trim_ascii().is_empty()
    {
        "the output ends early"
    } else {
        "first difference"
    };
    let mut shown = vec![format!(
        "{STRONG}{what} at line {}, column {column}{STRONG:#} ({GOOD}- expected{GOOD:#}, {BAD}+ output{BAD:#})",
        got.line,
    )];
    let before: Vec<_> = actual[..got.line_start]
        .split_inclusive(|&b| b == b'\n')
        .rev()
        .take(LINES_BEFORE)
        .collect();
    for (back, line) in before.iter().enumerate().rev() {
        let line = clipped(line.trim_ascii_end(), 0, WIDTH);
        shown.push(format!("  {FAINT}{:>6} | {line}{FAINT:#}", got.line - back - 1));
    }
    shown.extend(want.lines('-', GOOD, layout));
    let mut output = got.lines('+', BAD, layout);
    output.splice(1..1, got.pointer(BAD));
    shown.extend(output);
    if actual.is_empty() {
        shown.push(format!("{STRONG}hint:{STRONG:#} nothing was printed; `process::exit` drops what `io` has buffered"));
    }
    shown.extend(Hint::between(expected, actual, comparison).map(|hint| {
        let hint = match hint {
            Hint::WhiteSpace => {
                "only white space differs; if the judge allows that, set compare = \"tokens\""
            }
            Hint::LetterCase => "only letter case differs",
            Hint::NotFinite => "with a float-tolerance, NaN and inf never pass",
            Hint::FloatError if comparison.tolerance.is_some() => {
                "the numbers are close, but not within float-tolerance; print more digits?"
            }
            Hint::FloatError => {
                "the numbers are close; if the judge allows an error, set float-tolerance"
            }
        };
        format!("{STRONG}hint:{STRONG:#} {hint}")
    }));
    shown
}

/// Where an offset lies in a text.
struct Place<'a> {
    text: &'a [u8],
    offset: usize,
    line_start: usize,
    line: usize,
}

impl<'a> Place<'a> {
    fn new(text: &'a [u8], offset: usize) -> Self {
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        let line = 1 + memchr::memchr_iter(b'\n', &text[..offset]).count();
        Self { text, offset, line_start, line }
    }

    /// How much of the line's start is not shown.
    fn skipped(&self) -> usize {
        (self.offset - self.line_start).saturating_sub(LEAD)
    }

    /// A mark to go under the first of [`Self::lines`], if the place is far into it.
    fn pointer(&self, style: Style) -> Option<String> {
        let (style, before) =
            (style.effects(Effects::new()), &self.text[self.line_start..self.offset]);
        let width = clipped(before, self.skipped(), WIDTH).width();
        (before.len() >= POINTER_FROM).then(|| format!("{:11}{:width$}{style}^{style:#}", "", ""))
    }

    fn lines(&self, sign: char, style: Style, layout: Layout) -> Vec<String> {
        let style = style.effects(Effects::new());
        let lines = self.text[self.line_start..].split_inclusive(|&byte| byte == b'\n');
        let mut shown: Vec<_> = (self.line..)
            .zip(lines.take(LINES_FROM))
            .map(|(number, line)| {
                let body = line.strip_suffix(b"\n").unwrap_or(line);
                let end = if body.len() == line.len() { " (no newline)" } else { "" };
                let body =
                    body.strip_suffix(b"\r").filter(|_| layout != Layout::Exact).unwrap_or(body);
                let text =
                    clipped(body, if number == self.line { self.skipped() } else { 0 }, WIDTH);
                let solid = text.trim_end_matches(' ');
                let trailing = "·".repeat(text.len() - solid.len());
                format!(
                    "{style}{sign} {number:>6} | {solid}{trailing}{style:#}{FAINT}{end}{FAINT:#}"
                )
            })
            .collect();
        if shown.is_empty() {
            let lines = count(self.line - 1, "line");
            shown.push(format!(
                "{style}{sign}{style:#} {FAINT}{:>6} | (ends after {lines}){FAINT:#}",
                ""
            ));
        }
        shown
    }
}

/// About `width` bytes of a line from `start`, cut between characters, with `...` for the rest.
fn clipped(line: &[u8], start: usize, width: usize) -> String {
    let boundary = |at: usize| {
        let is_start = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        (at..at + 4).find(is_start).unwrap_or(at).min(line.len())
    };
    let (start, end) = (boundary(start), boundary(start + width));
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
}
