//! Attributes and doc comments.

use std::iter;
use std::ops::Range;

use super::token::{Token, TokenKind, TokenSlice};

/// `#[…]`, `#![…]` or a doc comment.
pub struct Attribute<'a> {
    pub tokens: &'a [Token],
    /// The tokens between the square brackets.
    pub content: &'a [Token],
    pub is_inner: bool,
}

impl<'a> Attribute<'a> {
    /// The attribute that `tokens` start with.
    pub fn parse(tokens: &'a [Token]) -> Option<Self> {
        let first = tokens.first()?;
        if first.kind == TokenKind::DocComment {
            let is_inner = first.text[2..].starts_with('!');
            return Some(Self { tokens: &tokens[..1], content: &[], is_inner });
        }
        let is_inner = tokens.text_at(1) == "!";
        let bracket = if is_inner { 2 } else { 1 };
        if !first.is("#") || tokens.text_at(bracket) != "[" {
            return None;
        }
        Some(Self { tokens: &tokens[..=bracket], content: tokens[bracket].body(), is_inner })
    }

    /// The outer attributes that `tokens` start with.
    pub fn outer(tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        Self::leading(tokens).take_while(|attribute| !attribute.is_inner)
    }

    /// The inner attributes that `tokens` start with.
    pub fn inner(tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        Self::leading(tokens).take_while(|attribute| attribute.is_inner)
    }

    fn leading(mut tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let attribute = Self::parse(tokens)?;
            tokens = &tokens[attribute.tokens.len()..];
            Some(attribute)
        })
    }

    /// How many tokens the outer attributes at the start of `tokens` take.
    pub fn outer_length(tokens: &'a [Token]) -> usize {
        Self::outer(tokens).map(|attribute| attribute.tokens.len()).sum()
    }

    /// The range of the outer attributes that end just before `index`.
    pub fn range_before(tokens: &[Token], index: usize) -> Range<usize> {
        let is_one_attribute = |range: Range<usize>| {
            let attribute = Attribute::outer(&tokens[range.start..]).next();
            attribute.is_some_and(|attribute| attribute.tokens.len() == range.len())
        };
        let mut start = index;
        // An outer attribute takes two tokens, or one if it is a doc comment.
        while let Some(earlier) =
            (start.saturating_sub(2)..start).find(|&at| is_one_attribute(at..start))
        {
            start = earlier;
        }
        start..index
    }

    pub fn name(&self) -> &'a str {
        if self.tokens[0].kind == TokenKind::DocComment { "doc" } else { self.content.text_at(0) }
    }

    /// The tokens between the parentheses that follow the name.
    pub fn arguments(&self) -> &'a [Token] {
        self.content.get(1).map_or(&[], Token::body)
    }
}
