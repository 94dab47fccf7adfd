//! Shows a little of a text, and where two outputs differ. The work is bounded by what is shown.

use super::terminal::{BAD, FAINT, GOOD, STRONG};
use super::words::count;
use anstyle::{Effects, Style};
use judge::{Comparison, Difference, Layout};
use similar::{Algorithm, DiffTag};
use unicode_width::UnicodeWidthStr;
use workspace::display::visible;

/// How many bytes of a line are shown, and how many of those come before a difference.
const WIDTH: usize = 100;
const LEAD: usize = 40;
/// A difference this far into a line is pointed at.
const POINTER_FROM: usize = 10;
const LINES_BEFORE: usize = 2;
const LINES_FROM: usize = 3;
/// More than are shown, so that a missing or an extra line is seen for what it is.
const LINES_COMPARED: usize = 12;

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

/// The place of the first difference, and the lines around it.
pub fn difference(
    expected: &[u8],
    actual: &[u8],
    at: Difference,
    comparison: Comparison,
) -> Vec<String> {
    let want = Place::new(expected, at.expected);
    let got = Place::new(actual, at.actual);
    let column = String::from_utf8_lossy(&actual[got.line_start..at.actual]).chars().count() + 1;
    let what =
        if ends_early(expected, actual, at) { "the output ends early" } else { "first difference" };
    let mut shown = vec![format!(
        "{STRONG}{what} at line {}, column {column}{STRONG:#} ({GOOD}- expected{GOOD:#}, {BAD}+ output{BAD:#})",
        got.line,
    )];
    let earlier_lines = actual[..got.line_start].split_inclusive(|&byte| byte == b'\n');
    let before: Vec<_> = earlier_lines.rev().take(LINES_BEFORE).collect();
    for (back, line) in before.iter().enumerate().rev() {
        let line = clipped(line.trim_ascii_end(), 0, WIDTH);
        shown.push(format!("  {FAINT}{:>6} | {line}{FAINT:#}", got.line - back - 1));
    }
    shown.extend(line_diff(&want, &got, comparison));
    shown
}

/// Whether the output stops where a whole word is still expected.
fn ends_early(expected: &[u8], actual: &[u8], at: Difference) -> bool {
    let (matched, rest) = expected.split_at(at.expected);
    let is_between_words = matched.last().is_none_or(u8::is_ascii_whitespace)
        || rest.first().is_some_and(u8::is_ascii_whitespace);
    actual[at.actual..].trim_ascii().is_empty() && !rest.trim_ascii().is_empty() && is_between_words
}

/// The lines of both texts from the first difference on, marked as `diff` would mark them.
fn line_diff<'a>(want: &Place<'a>, got: &Place<'a>, comparison: Comparison) -> Vec<String> {
    let wanted = want.lines();
    let given = got.lines();
    // Each line is replaced by the first expected line that it passes for, so that the diff sees
    // two lines as equal whenever the judge would.
    let keys = |lines: &[&'a [u8]]| -> Vec<_> {
        let key = |line: &&'a [u8]| {
            let passed = wanted.iter().find(|it| comparison.difference(it, line).is_none());
            Some(*passed.unwrap_or(line))
        };
        lines.iter().map(key).collect()
    };
    let wanted_keys = keys(&wanted);
    let mut given_keys = keys(&given);
    // The first two lines are known to differ, if only in what follows them.
    if wanted_keys.first() == given_keys.first()
        && let Some(first) = given_keys.first_mut()
    {
        *first = None;
    }

    let layout = comparison.layout;
    let is_shown = |index: &usize| *index < LINES_FROM;
    let mut shown = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &wanted_keys, &given_keys) {
        let (tag, removed, added) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            shown.extend(
                added.filter(is_shown).map(|at| got.show(at, given[at], ' ', FAINT, layout)),
            );
            continue;
        }
        shown.extend(
            removed.filter(is_shown).map(|at| want.show(at, wanted[at], '-', GOOD, layout)),
        );
        for at in added.filter(is_shown) {
            shown.push(got.show(at, given[at], '+', BAD, layout));
            if at == 0
                && let Some(pointer) = got.pointer(BAD)
            {
                shown.push(pointer);
            }
        }
    }
    if wanted.is_empty() {
        shown.push(want.end('-', GOOD));
    }
    if given.is_empty() {
        shown.push(got.end('+', BAD));
    }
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
        let style = style.effects(Effects::new());
        let before = &self.text[self.line_start..self.offset];
        let width = clipped(before, self.skipped(), WIDTH).width();
        (before.len() >= POINTER_FROM).then(|| format!("{:11}{:width$}{style}^{style:#}", "", ""))
    }

    /// The line that it is in, and the next few.
    fn lines(&self) -> Vec<&'a [u8]> {
        let rest = &self.text[self.line_start..];
        let ends = memchr::memchr_iter(b'\n', rest).map(|newline| newline + 1).chain([rest.len()]);
        let lines = ends.scan(0, |start, end| Some(&rest[std::mem::replace(start, end)..end]));
        lines.take(LINES_COMPARED).filter(|line| !line.is_empty()).collect()
    }

    /// `line` is the one at `index` in [`Self::lines`].
    fn show(&self, index: usize, line: &[u8], sign: char, style: Style, layout: Layout) -> String {
        let style = if sign == ' ' { style } else { style.effects(Effects::new()) };
        let body = line.strip_suffix(b"\n").unwrap_or(line);
        let end = if body.len() == line.len() { " (no newline)" } else { "" };
        let body = body.strip_suffix(b"\r").filter(|_| layout != Layout::Exact).unwrap_or(body);
        let text = clipped(body, if index == 0 { self.skipped() } else { 0 }, WIDTH);
        let number = self.line + index;
        let solid = text.trim_end_matches(' ');
        let trailing = "·".repeat(text.len() - solid.len());
        format!("{style}{sign} {number:>6} | {solid}{trailing}{style:#}{FAINT}{end}{FAINT:#}")
    }

    /// What stands for [`Self::lines`] if there are none.
    fn end(&self, sign: char, style: Style) -> String {
        let style = style.effects(Effects::new());
        let lines = count(self.line - 1, "line");
        format!("{style}{sign}{style:#} {FAINT}{:>6} | (ends after {lines}){FAINT:#}", "")
    }
}

/// About `width` bytes of a line from `start`, cut between characters, with `...` for the rest.
fn clipped(line: &[u8], start: usize, width: usize) -> String {
    let boundary = |at: usize| {
        let is_start = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        (at..at + 4).find(is_start).unwrap_or(at).min(line.len())
    };
    let end = boundary(start + width);
    let start = boundary(start);
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), visible(&line[start..end]), dots(end < line.len()))
}
