//! Turns tokens back into text, and remembers where each came from.

mod order;

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::error::Error;
use crate::link::Library;
use crate::syntax::{Kind, Place, Token, is_macro_input};

/// Minified lines end at the first statement past this width. Some judges' editors choke on more.
const MINIFIED_WIDTH: usize = 200;
/// Characters that become another token, or a comment, when they touch.
const PAIRS: &str = "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- .. .= :: // /* */ ##";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Every comment and blank.
    Verbatim,
    /// The author's lines, without comments and indented by tabs.
    Plain,
    /// Only the blanks that separate tokens.
    Minified,
    /// One blank wherever there were any: a macro can see them through `stringify!`.
    MinifiedInput,
}

/// The text of a bundle.
#[derive(Clone, Default)]
pub struct Text {
    pub source: String,
    /// Where each token starts in `source`, and where it came from.
    origins: Vec<(usize, Place)>,
    after_word: bool,
    in_line_comment: bool,
}

impl Text {
    /// Fails if any of the code cannot be bundled.
    pub fn print(solution: &[Token], libraries: &[Library], minify: bool) -> Result<Self, Error> {
        let mut text = Self::default();
        let (above, below) = solution.split_at(order::place_of(libraries, solution));
        text.list(above, Style::Verbatim)?;
        let mut printed = BTreeMap::new();
        for library in libraries {
            text.end_paragraph();
            text.source += &library.notice.comment(&mut printed);
            text.list(&library.module, if minify { Style::Minified } else { Style::Plain })?;
            text.source.push('\n');
        }
        if !below.is_empty() {
            text.end_paragraph();
            text.list(below, Style::Verbatim)?;
        }
        Ok(text)
    }

    /// The editions that its code was written in, each with one of its packages.
    pub fn editions(&self) -> BTreeMap<Edition, String> {
        let files = self.origins.iter().map(|(_, place)| &place.file);
        let editions: BTreeMap<_, _> = files.map(|file| (file.edition, &file.package)).collect();
        editions.into_iter().map(|(edition, package)| (edition, package.clone())).collect()
    }

    pub fn origin(&self, offset: usize) -> Option<&Place> {
        let after = self.origins.partition_point(|&(start, _)| start <= offset);
        Some(&self.origins.get(after.checked_sub(1)?)?.1)
    }

    fn end_paragraph(&mut self) {
        while !self.source.is_empty() && !self.source.ends_with("\n\n") {
            self.source.push('\n');
        }
        self.in_line_comment = false;
    }

    fn list(&mut self, tokens: &[Token], style: Style) -> Result<(), Error> {
        for (at, token) in tokens.iter().enumerate() {
            self.gap(token, style);
            if let Some(place) = &token.place {
                self.origins.push((self.source.len(), place.clone()));
            }
            if let Kind::Refused(obstacle) = &token.kind {
                let place = token.place.as_ref().map(Place::to_string).unwrap_or_default();
                let dependency = token.place.as_ref().and_then(|at| at.file.comes_with.clone());
                return Err(Error::Refused { place, obstacle: (**obstacle).clone(), dependency });
            }
            self.source += &token.text;
            self.after_word = is_wordy(token);
            self.in_line_comment = token.text.starts_with("//");
            let is_input = style == Style::Minified && is_macro_input(tokens, at);
            self.list(&token.inner, if is_input { Style::MinifiedInput } else { style })?;
        }
        Ok(())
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
    matches!(token.kind, Kind::Word | Kind::Lifetime | Kind::Literal)
}
