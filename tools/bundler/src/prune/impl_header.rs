//! Splits the header of an impl: `impl<generics> trait_path for self_type where …`.

use crate::syntax::{Item, Token, TokenKind, TokenSlice};

pub struct ImplHeader<'a> {
    pub generics: &'a [Token],
    /// Empty for an inherent impl.
    pub trait_path: &'a [Token],
    pub self_type: &'a [Token],
}

impl<'a> ImplHeader<'a> {
    pub fn parse(item: &Item<'a>) -> Self {
        let tokens = &item.rest[..item.rest.len() - 1];
        let outside = outside_angle_brackets(tokens);
        let start = if tokens.text_at(0) == "<" { *outside.first().unwrap_or(&0) } else { 0 };
        let where_keyword = outside.iter().copied().find(|&at| tokens[at].is("where"));
        let end = where_keyword.unwrap_or(tokens.len());
        let generics = &tokens[..start];
        match outside.into_iter().find(|&at| at < end && is_trait_for(tokens, at)) {
            Some(at) => {
                Self { generics, trait_path: &tokens[start..at], self_type: &tokens[at + 1..end] }
            }
            None => Self { generics, trait_path: &[], self_type: &tokens[start..end] },
        }
    }

    pub fn trait_name(&self) -> Option<&'a str> {
        let outside = outside_angle_brackets(self.trait_path);
        outside.into_iter().rev().find_map(|at| self.trait_path[at].ident())
    }

    /// The generic arguments of the trait, starting at their `<`.
    pub fn trait_arguments(&self) -> &'a [Token] {
        let start = self.trait_path.iter().position(|token| token.is("<"));
        start.map_or(&[], |start| &self.trait_path[start..])
    }
}

/// Whether `tokens[at]` is the `for` of `Trait for Type`, rather than that of `for<'a>`.
fn is_trait_for(tokens: &[Token], at: usize) -> bool {
    let binds_lifetime = tokens.text_at(at + 1) == "<"
        && tokens.get(at + 2).is_some_and(|token| token.kind == TokenKind::Lifetime);
    tokens[at].is("for") && !binds_lifetime
}

/// The indices of the tokens that are neither angle brackets nor between them.
fn outside_angle_brackets(tokens: &[Token]) -> Vec<usize> {
    let mut outside = Vec::new();
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += token.angle_depth_change();
        if depth == 0 && !token.is(">") {
            outside.push(at);
        }
    }
    outside
}
