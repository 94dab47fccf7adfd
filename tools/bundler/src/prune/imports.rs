//! When an import stays, and what it keeps.

use super::index::Index;
use super::needs::{Fact, Need};
use crate::syntax::Leaf;

pub fn need<'a>(leaf: &Leaf<'a>, index: &Index) -> Need<'a> {
    let (head, target) = (leaf.head(), leaf.target());
    let is_ours = !index.foreign.contains(head) || index.modules.contains(head);
    let Some(binding) = leaf.binding else {
        let is_module = is_ours && index.is_own_module(target);
        return if is_module { Fact::Filled(target).into() } else { Need::ALWAYS };
    };
    let is_named = Need::any([Fact::Name, Fact::Module, Fact::Macro].map(|fact| fact(binding)));
    let is_camel_case =
        target.starts_with(char::is_uppercase) && target.contains(char::is_lowercase);
    let is_type = index.types.contains(target) || index.aliases.contains(target);
    // A trait may be imported for its methods alone, and never be named again.
    if is_ours && index.traits.contains_key(target) {
        is_named.or(Fact::Name(target))
    } else if is_ours && is_type || !is_camel_case {
        is_named
    } else {
        Need::ALWAYS
    }
}

pub fn mentions<'a>(leaf: &Leaf<'a>, index: &Index) -> Vec<Fact<'a>> {
    if index.outside.contains(leaf.head()) {
        return Vec::new();
    }
    let parent =
        |&name| if index.is_own_module(name) { Fact::Module(name) } else { Fact::Name(name) };
    let mut facts: Vec<_> = leaf.path.iter().map(parent).collect();
    if leaf.binding.is_some() {
        facts.extend([Fact::Name(leaf.target()), Fact::Macro(leaf.target())]);
    }
    facts
}
