//! When an impl stays, and when a member of one does. Nothing ever names an impl itself.

use std::collections::HashSet;

use super::header::{Header, outside_angles};
use super::index::Index;
use super::level::Pruning;
use super::mentions::INTEGERS;
use super::needs::{Fact, Need};
use crate::syntax::{Item, ItemKind, Token, Tokens};

/// Judges the impls at some place in a library.
pub struct Impls<'a> {
    pub index: &'a Index<'a>,
    level: Pruning,
    /// The types and traits of the same module, whose names can mean nothing else there.
    neighbours: HashSet<&'a str>,
}

impl<'a> Impls<'a> {
    /// For the impls that macros write.
    pub fn anywhere(index: &'a Index<'a>, level: Pruning) -> Self {
        Self { index, level, neighbours: HashSet::new() }
    }

    /// For the impls among `items`.
    pub fn beside(&self, items: &[Item<'a>]) -> Self {
        let declared = items.iter().filter(|i| matches!(i.kind, ItemKind::Type | ItemKind::Trait));
        let is_certain = |item: &&Item| item.attribute("cfg").is_none();
        Self { neighbours: declared.filter(is_certain).filter_map(Item::name).collect(), ..*self }
    }

    /// An impl can apply only if its types are in use, and matters only if its trait is.
    pub fn need(&self, item: &Item<'a>) -> Need<'a> {
        let Some(header) = Header::of(item) else { return Need::ALWAYS };
        let types = Need::all(self.own_types(&header).into_iter().map(Fact::Name));
        match self.own_trait(&header) {
            Some(name) => types.and(self.trait_need(name)),
            None if header.trait_path.is_empty() && self.level < Pruning::Coarse => {
                types.and(members_need(item.body(), inherent_need))
            }
            None => types,
        }
    }

    pub fn trait_need(&self, name: &'a str) -> Need<'a> {
        let bodies = self.index.traits.get(name).into_iter().flatten();
        Need::any(bodies.map(|body| members_need(body, trait_member_need))).or(Fact::Name(name))
    }

    /// The trait of an impl, if it is certainly one of the bundle's.
    pub fn own_trait(&self, header: &Header<'a>) -> Option<&'a str> {
        let is_ours = self.is_ours(header.trait_path, header.trait_name_at()?);
        header.trait_name().filter(|name| is_ours && self.index.traits.contains_key(name))
    }

    /// The types that an impl is for or about, and that are certainly the bundle's.
    fn own_types(&self, header: &Header<'a>) -> Vec<&'a str> {
        let mut types = Vec::new();
        for part in [header.trait_path, header.self_type] {
            part.each_list(&mut |list| {
                let ours = (0..list.len()).filter(|&at| self.is_ours(list, at));
                types.extend(ours.filter_map(|at| list[at].word()));
            });
        }
        types.retain(|name| {
            self.index.types.contains(name)
                && !header.is_parameter(name)
                && header.trait_name() != Some(name)
        });
        types
    }

    /// Whether the word at `at` is sure to be no alias, no variable and nothing of std's.
    fn is_ours(&self, list: &[Token], at: usize) -> bool {
        let mut head = at;
        while list.before(head, 1) == "::" && head >= 2 && list[head - 2].word().is_some() {
            head -= 2;
        }
        let (index, name) = (self.index, list.text(at));
        match list.before(at, 1) {
            "$" => false,
            previous if previous != "::" && self.neighbours.contains(name) => true,
            _ => !index.is_alias(name) && !index.foreign.contains(list.text(head)),
        }
    }

    /// Guesses that an impl for a type that the solution never names is not needed.
    ///
    /// A wrong guess must fail to build. So the trait may have no method that takes `self` and
    /// may be no bound of another impl, or a call could move on to another receiver. And numbers
    /// keep their impls together, or a literal could be inferred to have another type.
    pub fn guess(&self, item: &Item<'a>, arguments: &[&'a str]) -> Need<'a> {
        let index = self.index;
        let is_named = |word: &str| index.solution_words.contains(word);
        let is_wanted = |word: &&str| match *word {
            "f32" | "f64" => is_named("f32") || is_named("f64"),
            word => INTEGERS.contains(&word) || is_named(word) || index.may_be_own_type(word),
        };
        let is_unneeded = Header::of(item).is_some_and(|header| {
            let Some(name) = self.own_trait(&header) else { return false };
            let is_blanket = matches!(header.self_type, [only] if header.is_parameter(&only.text));
            let mut words = header.self_type.words();
            // `Vec<u8>` goes with `Vec`, and so with `Vec<i32>`.
            if header.self_type.text(1) == "<" {
                words.retain(|word| !INTEGERS.contains(word));
            }
            self.level == Pruning::Guessed
                && !is_blanket
                && !index.bounds.contains(name)
                && !index.traits[name].iter().any(|body| body.words().contains(&"self"))
                && !words.iter().chain(arguments).any(is_wanted)
        });
        if is_unneeded { Need::NEVER } else { Need::ALWAYS }
    }
}

/// A trait and all its impls must agree on a method, so this goes by its name alone.
pub fn trait_member_need<'a>(member: &Item<'a>) -> Need<'a> {
    let Some(name) = member.name() else { return Need::ALWAYS };
    let calls = [false, true].map(|has_arguments| Fact::Call { name, has_arguments });
    Need::any(calls).or(Fact::Member(name)).or(Fact::OfTrait(name))
}

pub fn inherent_need<'a>(member: &Item<'a>) -> Need<'a> {
    let Some(name) = member.name() else { return Need::ALWAYS };
    let group = outside_angles(member.rest).find(|&at| member.rest[at].is("("));
    let parameters = group.map_or(&[][..], |at| member.rest[at].body());
    let is_variable = parameters.iter().any(|token| token.is("$"));
    let is_method = parameters.iter().any(|token| token.is("self"));
    let takes = |has_arguments| is_method && has_arguments == (parameters.entries().len() > 1);
    let calls = [false, true].into_iter().filter(|&arguments| is_variable || takes(arguments));
    Need::any(calls.map(|has_arguments| Fact::Call { name, has_arguments })).or(Fact::Member(name))
}

/// Whether code uses any member in the `body` of a trait or an impl.
fn members_need<'a>(body: &'a [Token], need: fn(&Item<'a>) -> Need<'a>) -> Need<'a> {
    match Item::all(body) {
        Some(members) if members.iter().all(|member| member.kind != ItemKind::MacroCall) => {
            Need::any(members.iter().map(need))
        }
        _ => Need::ALWAYS,
    }
}
