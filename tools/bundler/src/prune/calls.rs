//! When a macro call among items stays: if anything that it may write would.

use super::header::Header;
use super::impls::Impls;
use super::index::Index;
use super::needs::{Fact, Need};
use crate::syntax::{Item, ItemKind, Token, Tokens};

pub fn need<'a>(call: &Item<'a>, impls: &Impls<'a>) -> Need<'a> {
    use ItemKind::{Alias, Function, Impl, Type, Value};
    if matches!(call.name(), Some("thread_local" | "lazy_static")) {
        return declared_in(call.body());
    }
    let Some((items, arguments)) = expand(call, impls.index) else { return Need::ALWAYS };
    Need::any(items.iter().map(|item| match (item.kind, item.name()) {
        (Impl, _) => Need::all([
            impls.need(item),
            argument_need(item, &arguments, impls),
            impls.guess(item, &arguments),
        ]),
        (Function | Value | Type | Alias, Some(name)) if name != "_" => Fact::Name(name).into(),
        (Function | Value | Type | Alias, None) => {
            Need::any(arguments.iter().map(|w| Fact::Name(w)))
        }
        _ => Need::ALWAYS,
    }))
}

/// Whether code names any `static` or `fn` in `list`.
pub fn declared_in(list: &[Token]) -> Need<'_> {
    let declares = |at: &usize| matches!(list.before(*at, 1), "static" | "fn" | "ref" | "mut");
    Need::any((0..list.len()).filter(declares).filter_map(|at| list[at].word()).map(Fact::Name))
}

/// Every item that `call` may write, and every word that may be put into them, if that is known.
fn expand<'a>(call: &Item<'a>, index: &Index<'a>) -> Option<(Vec<Item<'a>>, Vec<&'a str>)> {
    let (mut items, mut arguments, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    let mut pending = vec![*call];
    while let Some(item) = pending.pop() {
        match item.kind {
            ItemKind::Repetition => pending.extend(Item::all(item.body())?),
            ItemKind::MacroCall => {
                arguments.extend(item.body().words());
                let name = item.name()?;
                if !seen.contains(&name) {
                    seen.push(name);
                    for expansion in index.macros.get(name).filter(|rules| !rules.is_empty())? {
                        pending.extend(Item::all(expansion)?);
                    }
                }
            }
            _ => items.push(item),
        }
    }
    Some((items, arguments))
}

/// By the orphan rule, an impl is of a trait of the bundle or about one of its types. If the
/// macro spells out neither, it is among the arguments.
fn argument_need<'a>(item: &Item<'a>, arguments: &[&'a str], impls: &Impls<'a>) -> Need<'a> {
    let index = impls.index;
    let is_about_argument = Header::of(item).is_some_and(|header| {
        let mut spelt = header.trait_path.words().into_iter().chain(header.self_type.words());
        let is_ours = |word| {
            index.types.contains(word)
                || index.generated_types.contains(word)
                || index.is_alias(word)
        };
        !header.trait_name().is_some_and(|name| index.traits.contains_key(name))
            && !spelt.any(is_ours)
    });
    let needs = arguments.iter().filter_map(|&word| match word {
        _ if index.is_alias(word) => Some(Need::ALWAYS),
        _ if index.traits.contains_key(word) => Some(impls.trait_need(word)),
        _ if index.types.contains(word) || index.generated_types.contains(word) => {
            Some(Fact::Name(word).into())
        }
        _ => None,
    });
    let needs: Vec<_> = needs.collect();
    if is_about_argument && !needs.is_empty() { Need::Any(needs) } else { Need::ALWAYS }
}
