//! The part of an impl before its body.

use crate::syntax::{Item, Kind, Token, Tokens};

pub struct Header<'a> {
    pub generics: &'a [Token],
    /// Empty for an inherent impl.
    pub trait_path: &'a [Token],
    pub self_type: &'a [Token],
}

impl<'a> Header<'a> {
    pub fn of(item: &Item<'a>) -> Self {
        let tokens = &item.rest[..item.rest.len() - 1];
        let outside: Vec<_> = outside_angles(tokens).collect();
        let start = if tokens.text(0) == "<" { *outside.first().unwrap_or(&0) } else { 0 };
        let end = outside.iter().copied().find(|&at| tokens[at].is("where"));
        let end = end.unwrap_or(tokens.len());
        let is_binder = |at: usize| tokens.get(at + 2).is_some_and(|t| t.kind == Kind::Lifetime);
        let is_for =
            |at| tokens.text(at) == "for" && !(tokens.text(at + 1) == "<" && is_binder(at));
        let (trait_path, self_type) = match outside.iter().find(|&&at| at < end && is_for(at)) {
            Some(&at) => (&tokens[start..at], &tokens[at + 1..end]),
            None => (&[][..], &tokens[start..end]),
        };
        Self { generics: &tokens[..start], trait_path, self_type }
    }

    pub fn trait_name(&self) -> Option<&'a str> {
        outside_angles(self.trait_path).filter_map(|at| self.trait_path[at].word()).last()
    }
}

/// The positions that are neither angle brackets nor between them.
fn outside_angles(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        depth += i32::from(tokens[at].is("<")) - i32::from(tokens[at].is(">"));
        depth == 0 && !tokens[at].is(">")
    })
}
