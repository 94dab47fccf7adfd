//! Turns tokens back into text, and remembers where each came from.

mod order;

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use crate::edition::Edition;
use crate::link::Library;
use crate::syntax::{Kind, Place, Serial, Token, Tokens, is_macro_input};

/// Minified lines end at the first statement past this width. Some judges' editors choke on more.
const MINIFIED_WIDTH: usize = 200;
/// Characters that become another token, or a comment, when they touch.
const PAIRS: &str = "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- .. .= :: // /* */ ##";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Every comment and blank.
    Verbatim,
    /// The author's lines, without comments and indented by tabs.
    Plain,
    /// Only the blanks that separate tokens.
    Minified,
    /// One blank wherever there were any: a macro can see them through `stringify!`.
    MinifiedInput,
    /// A line for each word, since debug information tells no more than the line.
    Spread,
}

/// The text of a bundle.
#[derive(Clone, Default)]
pub struct Text {
    pub source: String,
    /// The packages of the libraries, and the bytes that each takes.
    pub shares: Vec<(String, usize)>,
    origins: Vec<Origin>,
    can_stringify: bool,
    after_word: bool,
    in_line_comment: bool,
}

/// Where a token is in the text, and where it came from.
#[derive(Clone)]
struct Origin {
    range: Range<usize>,
    serial: Serial,
    place: Option<Place>,
}

impl Text {
    /// The `style` is that of the libraries.
    pub fn print(solution: &[Token], libraries: &[Library], style: Style) -> Self {
        let mut code = libraries.iter().map(|library| &*library.module).chain([solution]);
        let can_stringify = code.any(|tokens| tokens.words().contains(&"stringify"));
        let mut text = Self { can_stringify, ..Self::default() };
        let own_style = if style == Style::Spread { style } else { Style::Verbatim };
        let (above, below) = solution.split_at(order::place_of(libraries, solution));
        text.list(above, own_style);
        let mut printed = BTreeMap::new();
        for library in libraries {
            text.end_paragraph();
            let start = text.source.len();
            text.source += &library.notice.comment(&mut printed);
            text.list(&library.module, style);
            text.source.push('\n');
            text.shares.push((library.notice.package.clone(), text.source.len() - start));
        }
        if !below.is_empty() {
            text.end_paragraph();
            text.list(below, own_style);
        }
        text
    }

    /// The editions that its code was written in, each with one of its packages.
    pub fn editions(&self) -> BTreeMap<Edition, String> {
        let files = self.origins.iter().filter_map(|origin| Some(&origin.place.as_ref()?.file));
        let editions: BTreeMap<_, _> = files.map(|file| (file.edition, &file.package)).collect();
        editions.into_iter().map(|(edition, package)| (edition, package.clone())).collect()
    }

    pub fn origin(&self, offset: usize) -> Option<&Place> {
        let after = self.origins.partition_point(|origin| origin.range.start <= offset);
        self.origins[..after].iter().rev().find_map(|origin| origin.place.as_ref())
    }

    /// The tokens that `range` overlaps or, if it is empty, one that it touches.
    pub fn tokens_at(&self, range: &Range<usize>) -> impl Iterator<Item = (Serial, Range<usize>)> {
        let last = self
            .origins
            .partition_point(|origin| origin.range.start < range.end.max(range.start + 1));
        let first = self.origins.partition_point(|origin| origin.range.end <= range.start);
        let found = &self.origins[first.min(last.saturating_sub(1))..last];
        found.iter().map(|origin| (origin.serial, origin.range.clone()))
    }

    /// For each line, the first token at or after its start.
    pub fn first_tokens(&self) -> Vec<Option<Serial>> {
        let starts = iter::once(0).chain(self.source.match_indices('\n').map(|(at, _)| at + 1));
        let next = |start| self.origins.partition_point(|origin| origin.range.start < start);
        starts.map(|start| Some(self.origins.get(next(start))?.serial)).collect()
    }

    fn end_paragraph(&mut self) {
        while !self.source.is_empty() && !self.source.ends_with("\n\n") {
            self.source.push('\n');
        }
        self.in_line_comment = false;
    }

    fn list(&mut self, tokens: &[Token], style: Style) {
        for (at, token) in tokens.iter().enumerate() {
            self.gap(token, style);
            let range = self.source.len()..self.source.len() + token.text.len();
            self.origins.push(Origin { range, serial: token.serial, place: token.place.clone() });
            self.source += &token.text;
            self.after_word = is_wordy(token);
            self.in_line_comment = token.text.starts_with("//");
            let is_input =
                style == Style::Minified && self.can_stringify && is_macro_input(tokens, at);
            self.list(&token.inner, if is_input { Style::MinifiedInput } else { style });
        }
    }

    fn gap(&mut self, token: &Token, style: Style) {
        let (gap, are_words) = (&token.gap, self.after_word && is_wordy(token));
        match (style, gap.rsplit_once('\n')) {
            (Style::Verbatim, Some(_)) => self.source += gap,
            (Style::Plain, Some((above, line))) => {
                let has_empty_line = above.split('\n').skip(1).any(|line| line.trim().is_empty());
                let is_edge = self.source.ends_with('{') || token.kind == Kind::Close;
                self.source += if has_empty_line && !is_edge { "\n\n" } else { "\n" };
                let blanks = line.chars().take_while(|c| c.is_whitespace());
                let width: usize = blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum();
                self.source += &"\t".repeat(width.div_ceil(4));
            }
            // In `0.into()`, a break after the dot would make a float of it.
            (Style::Spread, _) if token.kind == Kind::Word && !self.source.ends_with('.') => {
                self.source.push('\n');
            }
            _ if self.in_line_comment => self.source.push('\n'),
            _ if gap.is_empty() && !are_words => {}
            (Style::Verbatim, _) if !gap.is_empty() => self.source += gap,
            (Style::Minified, _) if self.is_line_full() => self.source.push('\n'),
            (Style::Minified, _) if !are_words && !self.would_join(token) => {}
            _ => self.source.push(' '),
        }
    }

    fn is_line_full(&self) -> bool {
        let line = self.source.rsplit('\n').next().unwrap_or_default();
        line.len() > MINIFIED_WIDTH && line.ends_with([';', '}'])
    }

    fn would_join(&self, next: &Token) -> bool {
        let ends = self.source.chars().next_back().zip(next.text.chars().next());
        ends.is_some_and(|(last, first)| match (last, first) {
            // `1 .0`, `1. ..`; `name#` and `#"` are reserved.
            ('0'..='9', '.') | ('#', '"') => true,
            (_, '#') if self.after_word => true,
            _ => PAIRS.split(' ').any(|pair| pair.chars().eq([last, first])),
        })
    }
}

fn is_wordy(token: &Token) -> bool {
    matches!(token.kind, Kind::Word | Kind::Lifetime | Kind::Literal | Kind::Refused(_))
}
