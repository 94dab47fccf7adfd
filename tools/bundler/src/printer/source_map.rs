//! Maps positions in a printed bundle back to tokens, and to the original files.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::edition::Edition;
use crate::syntax::{Location, Token, TokenId};

#[derive(Clone, Default)]
pub struct SourceMap {
    /// In the order of the text.
    tokens: Vec<PrintedToken>,
}

#[derive(Clone)]
pub struct PrintedToken {
    /// Where the token is in the bundle, in bytes.
    pub range: Range<usize>,
    pub id: TokenId,
    location: Option<Location>,
}

impl SourceMap {
    pub fn push(&mut self, offset: usize, token: &Token) {
        self.tokens.push(PrintedToken {
            range: offset..offset + token.text.len(),
            id: token.id,
            location: token.location.clone(),
        });
    }

    /// The editions that the bundle's code was written in, each with one package that uses it.
    pub fn editions(&self) -> BTreeMap<Edition, &str> {
        let locations = self.tokens.iter().filter_map(|token| token.location.as_ref());
        locations.map(|location| (location.file.edition, location.file.package.as_str())).collect()
    }

    /// Where the code at `offset` came from. Code that the bundler wrote counts as part of the
    /// code before it.
    pub fn location(&self, offset: usize) -> Option<&Location> {
        let end = self.tokens.partition_point(|token| token.range.start <= offset);
        self.tokens[..end].iter().rev().find_map(|token| token.location.as_ref())
    }

    /// The tokens that `range` overlaps or, if it is empty, one token that it touches.
    pub fn tokens_in(&self, range: &Range<usize>) -> &[PrintedToken] {
        let range_end = range.end.max(range.start + 1);
        let end = self.tokens.partition_point(|token| token.range.start < range_end);
        let start = self.tokens.partition_point(|token| token.range.end <= range.start);
        &self.tokens[start.min(end.saturating_sub(1))..end]
    }

    /// The first token that starts at or after `offset`.
    pub fn first_token_from(&self, offset: usize) -> Option<TokenId> {
        let index = self.tokens.partition_point(|token| token.range.start < offset);
        Some(self.tokens.get(index)?.id)
    }
}
