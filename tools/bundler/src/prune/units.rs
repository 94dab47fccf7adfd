//! Cuts libraries into parts that stay or go as one.

use super::header::Header;
use super::impls::{Impls, inherent_need, trait_member_need};
use super::index::{Index, expansions};
use super::level::Pruning;
use super::needs::{Fact, Need};
use super::{calls, imports};
use crate::syntax::{Attribute, Import, Item, ItemKind, Shape, Token, Tokens};

/// Attributes that give an item an effect even if nothing names it.
const ENTRY_POINTS: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

pub struct Unit<'a> {
    pub tokens: &'a [Token],
    /// What makes it stay.
    pub need: Need<'a>,
    pub parent: Option<usize>,
    /// Its name, if it is a module.
    pub module: Option<&'a str>,
    /// What it mentions, if that is not simply what its tokens do.
    pub mentions: Option<Vec<Fact<'a>>>,
}

/// A unit's number is its place in `list`.
pub struct Units<'a> {
    pub list: Vec<Unit<'a>>,
    pub index: &'a Index<'a>,
    level: Pruning,
    /// The module of the library that is being added.
    library: &'a str,
}

impl<'a> Units<'a> {
    pub fn new(index: &'a Index<'a>, level: Pruning) -> Self {
        Self { list: Vec::new(), index, level, library: "" }
    }

    /// Names are shared by the whole program, so a library counts only once a path leads into it.
    pub fn add_library(&mut self, module: &'a [Token]) {
        self.library = module.before(module.len(), 2);
        let is_named = Need::any([Fact::Name(self.library), Fact::Module(self.library)]);
        self.add_rule(is_named, vec![Fact::Reached(self.library)]);
        self.add_items(module, None);
    }

    /// Adds a unit that has no code, and only says what follows from what.
    fn add_rule(&mut self, need: Need<'a>, facts: Vec<Fact<'a>>) {
        self.list.push(Unit {
            tokens: &[],
            need,
            parent: None,
            module: None,
            mentions: Some(facts),
        });
    }

    /// Adds the items of a module.
    fn add_items(&mut self, list: &'a [Token], module: Option<usize>) {
        let items = Item::among(list);
        let anywhere = Impls::anywhere(self.index, self.level);
        let here = anywhere.beside(&items);
        for item in items {
            let named = |fact: fn(&'a str) -> Fact<'a>| Need::all(item.name().map(fact));
            let need = match item.kind {
                _ if Attribute::outer(item.tokens).any(|a| ENTRY_POINTS.contains(&a.name())) => {
                    self.add_rule(Need::ALWAYS, vec![Fact::Reached(self.library)]);
                    Need::ALWAYS
                }
                _ if item.name() == Some("_") => Need::ALWAYS,
                ItemKind::Function | ItemKind::Value if hides_impl(&item) => Need::ALWAYS,
                ItemKind::Use => {
                    let import = Import { tokens: item.tokens, ..Import::parse(&item) };
                    self.add_import(import, &user_need(&item, module), module);
                    self.add_ways(&item, module, &anywhere);
                    continue;
                }
                ItemKind::Module => {
                    named(Fact::Name).or(named(Fact::Module)).or(Fact::Holds(self.list.len()))
                }
                ItemKind::Impl => here.need(&item).and(here.guess(&item, &[])),
                ItemKind::MacroRules => named(Fact::Macro),
                ItemKind::MacroCall if self.level >= Pruning::Coarse => Need::ALWAYS,
                ItemKind::MacroCall => calls::need(&item, &anywhere),
                ItemKind::ExternBlock => calls::declared_in(item.body()),
                ItemKind::ExternCrate => user_need(&item, module),
                _ => named(Fact::Name).and(user_need(&item, module)),
            };
            let id = self.add(item.tokens, need, module);
            match item.kind {
                ItemKind::Module => {
                    self.list[id].module = item.name();
                    self.add_items(item.body(), Some(id));
                }
                _ if self.level >= Pruning::Coarse => {}
                ItemKind::Impl => self.add_impl_members(&item, id, &here),
                ItemKind::Trait => self.add_members(&item, id, true),
                ItemKind::MacroRules => {
                    for expansion in expansions(item.body()) {
                        self.add_templates(expansion, id, id, &anywhere);
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, tokens: &'a [Token], need: Need<'a>, parent: Option<usize>) -> usize {
        let need = Need::from(Fact::Reached(self.library)).and(need);
        self.list.push(Unit { tokens, need, parent, module: None, mentions: None });
        self.list.len() - 1
    }

    fn add_import(&mut self, import: Import<'a>, user: &Need<'a>, parent: Option<usize>) {
        let (need, mentions) = match &import.shape {
            Shape::Braces(_) => (Fact::Holds(self.list.len()).into(), Vec::new()),
            Shape::Leaf(leaf) => (
                imports::need(leaf, self.index).and(user.clone()),
                imports::mentions(leaf, self.index),
            ),
        };
        let id = self.add(import.tokens, need, parent);
        self.list[id].mentions = Some(mentions);
        if let Shape::Braces(branches) = import.shape {
            for branch in branches {
                self.add_import(branch, user, Some(id));
            }
        }
    }

    /// A glob, or the import of a trait, leads into a module though nothing names the import.
    fn add_ways(&mut self, item: &Item<'a>, module: Option<usize>, impls: &Impls<'a>) {
        let name = module.and_then(|id| self.list[id].module).unwrap_or_default();
        let is_seen = Need::any([Fact::Name, Fact::Module, Fact::Reached].map(|fact| fact(name)));
        for leaf in Import::parse(item).leaves() {
            let need = match leaf.binding {
                None => is_seen.clone().or(Need::any(module.map(Fact::Holds))),
                Some(_) if self.index.traits.contains_key(leaf.target()) => {
                    impls.trait_need(leaf.target())
                }
                Some(_) => continue,
            };
            let need = need.and(user_need(item, module)).and(Fact::Reached(self.library));
            self.add_rule(need, leaf.path.into_iter().map(Fact::Reached).collect());
        }
    }

    fn add_impl_members(&mut self, item: &Item<'a>, id: usize, impls: &Impls<'a>) {
        match Header::of(item) {
            Some(header) if header.trait_path.is_empty() => self.add_members(item, id, false),
            Some(header) if impls.own_trait(&header).is_some() => self.add_members(item, id, true),
            // The language and std call the methods of their traits by no name that we can see.
            _ => {}
        }
    }

    fn add_members(&mut self, item: &Item<'a>, id: usize, is_of_trait: bool) {
        for member in Item::all(item.body()).into_iter().flatten() {
            let need = match (member.kind, is_of_trait) {
                (ItemKind::Function, true) => trait_member_need(&member),
                (ItemKind::Function | ItemKind::Value, false) => inherent_need(&member),
                _ => continue,
            };
            self.add(member.tokens, need.and(Fact::Live(id)), Some(id));
        }
    }

    /// Adds the impls that a macro writes, so that a dead one goes from all its calls at once.
    fn add_templates(&mut self, list: &'a [Token], parent: usize, rules: usize, impls: &Impls<'a>) {
        for item in Item::all(list).into_iter().flatten() {
            // A repetition left with none of its variables is an error, so it must be able to go.
            let repeats_impls = || {
                let inside = Item::all(item.body()).unwrap_or_default();
                !inside.is_empty() && inside.iter().all(|item| item.kind == ItemKind::Impl)
            };
            if item.kind == ItemKind::Impl {
                let need = impls.need(&item).and(Fact::Live(rules));
                let id = self.add(item.tokens, need, Some(parent));
                self.add_impl_members(&item, id, impls);
            } else if item.kind == ItemKind::Repetition && repeats_impls() {
                let id = self.add(item.tokens, Fact::Holds(self.list.len()).into(), Some(parent));
                self.add_templates(item.body(), id, rules, impls);
            }
        }
    }
}

/// An impl applies everywhere, even from the body of a function that nothing calls.
fn hides_impl(item: &Item) -> bool {
    let mut inside = Vec::new();
    item.rest.each_list(&mut |list| inside.extend(Item::among(list)));
    let locals = inside.iter().filter(|item| matches!(item.kind, ItemKind::Type | ItemKind::Trait));
    let locals: Vec<_> = locals.filter_map(Item::name).collect();
    let is_local = |part: &[Token]| part.words().iter().any(|word| locals.contains(word));
    let impls = inside.iter().filter(|item| item.kind == ItemKind::Impl);
    impls.filter_map(Header::of).any(|of| !is_local(of.trait_path) && !is_local(of.self_type))
}

/// What is private can serve only other code of its own module.
fn user_need<'a>(item: &Item, module: Option<usize>) -> Need<'a> {
    Need::all(module.filter(|_| !item.is_public).map(Fact::Holds))
}
