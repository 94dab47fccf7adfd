//! What holds of a program however it is pruned. Most of it is worked out when first asked for.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use typed_arena::Arena;

use super::cuts::Cuts;
use super::graph::{Graph, Id, Node};
use super::header::Header;
use super::impls::Impl;
use super::mentions::Mentions;
use super::names::Offer;
use crate::link::Linked;
use crate::syntax::{Attribute, Item, ItemKind, STD_MACROS, Serial, Token, Tokens, calls};

/// Attributes that give an item an effect even if nothing names it.
const ENTRY_POINTS: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

pub struct Facts<'a> {
    pub graph: Graph<'a>,
    pub cuts: Cuts,
    pub impls: BTreeMap<Id, Impl<'a>>,
    /// The nodes of each key.
    pub twins: HashMap<Serial, Vec<Id>>,
    /// For a function in the impl of one of the bundle's traits, the trait's function.
    pub declarations: HashMap<Id, Vec<Id>>,
    /// The names of the macros that may implement `Drop`, the one trait whose loss nothing reports.
    dropping_macros: Vec<&'a str>,
    mentions: Vec<OnceCell<Mentions>>,
    offers: Vec<OnceCell<Vec<Offer>>>,
    hides_impl: Vec<OnceCell<bool>>,
}

impl<'a> Facts<'a> {
    pub fn of(linked: &'a Linked, expansions: &'a Arena<Vec<Token>>) -> Self {
        let (graph, mut cuts) = (Graph::of(linked, expansions), Cuts::default());
        for library in &linked.libraries {
            cuts.add(&library.module, &graph.keys, false);
        }
        let (mut impls, mut twins) = (BTreeMap::new(), HashMap::<_, Vec<_>>::new());
        let mut declarations = HashMap::new();
        for (id, node) in graph.nodes.iter().enumerate() {
            twins.entry(node.key).or_default().push(id);
            if node.is(ItemKind::Impl) {
                let this = Impl::of(&graph, id);
                let declared: Vec<_> =
                    this.traits.iter().flat_map(|&id| graph.members(id)).collect();
                for &member in &this.members {
                    let name = graph.nodes[member].item.name();
                    let namesakes =
                        declared.iter().filter(|&&id| graph.nodes[id].item.name() == name);
                    declarations.insert(member, namesakes.copied().collect());
                }
                impls.insert(id, this);
            }
        }
        let (mentions, offers, hides_impl) = graph
            .nodes
            .iter()
            .map(|_| (OnceCell::new(), OnceCell::new(), OnceCell::new()))
            .collect();
        let macros = graph.nodes.iter().filter(|node| node.is(ItemKind::MacroRules));
        let dropping = macros.filter(|node| node.item.body().words().contains(&"Drop"));
        let dropping_macros = dropping.filter_map(|node| node.item.name()).collect();
        Self {
            graph,
            cuts,
            impls,
            twins,
            declarations,
            dropping_macros,
            mentions,
            offers,
            hides_impl,
        }
    }

    pub fn mentions(&self, id: Id) -> &Mentions {
        self.mentions[id].get_or_init(|| Mentions::of(&self.graph, &self.cuts, id))
    }

    /// Whether an item may mean something else on the judge: by a `cfg` in it, or in the macros,
    /// types and constants that it names.
    pub fn depends_on_judge(&self, id: Id) -> bool {
        let (mut found, mut done) = (vec![id], 0);
        while let Some(&next) = found.get(done) {
            done += 1;
            let mentions = self.mentions(next);
            for &named in &mentions.items {
                let node = &self.graph.nodes[named];
                if node.is_conditional {
                    return true;
                }
                let is_data =
                    matches!(node.item.kind, ItemKind::Value | ItemKind::Alias | ItemKind::Type);
                if is_data && !found.contains(&named) {
                    found.push(named);
                }
            }
        }
        found.iter().any(|&id| self.mentions(id).has_conditions)
    }

    pub fn offers(&self, module: Id) -> &[Offer] {
        self.offers[module].get_or_init(|| self.graph.offers(module))
    }

    pub fn hides_impl(&self, id: Id) -> bool {
        *self.hides_impl[id].get_or_init(|| self.graph.nodes[id].hides_impl(&self.dropping_macros))
    }

    pub fn declarations(&self, member: Id) -> &[Id] {
        self.declarations.get(&member).map_or(&[], Vec::as_slice)
    }
}

impl Node<'_> {
    /// Whether the compiler's calls tell if it is used. They say nothing of constants.
    pub fn shows_in_calls(&self) -> bool {
        let qualifiers = &self.item.tokens[..self.item.tokens.len() - self.item.rest.len()];
        self.is(ItemKind::Function)
            && !self.is_conditional
            && !qualifiers.iter().any(|token| token.is("const"))
    }

    pub fn is_entry_point(&self) -> bool {
        Attribute::outer(self.item.tokens).any(|attribute| ENTRY_POINTS.contains(&attribute.name()))
    }

    /// Whether it may hold an impl that the graph lacks. An impl applies everywhere, even from the
    /// body of a function that nothing calls.
    fn hides_impl(&self, dropping_macros: &[&str]) -> bool {
        let may_implement = |(name, _): &(&str, _)| {
            dropping_macros.contains(name)
                || self.item.name() == Some("_") && !STD_MACROS.contains(name)
        };
        match self.item.kind {
            ItemKind::MacroCall => {
                !self.is_expanded()
                    && !matches!(self.item.name(), Some("thread_local" | "compile_error"))
            }
            ItemKind::Function | ItemKind::Value
                if calls(self.item.rest).iter().any(may_implement) =>
            {
                true
            }
            ItemKind::Function | ItemKind::Value => {
                let mut inside = Vec::new();
                self.item.rest.each_list(&mut |list| {
                    if list.iter().any(|token| token.is("impl")) {
                        inside.extend(Item::among(list));
                    }
                });
                let locals = inside
                    .iter()
                    .filter(|item| matches!(item.kind, ItemKind::Type | ItemKind::Trait));
                let locals: Vec<_> = locals.filter_map(Item::name).collect();
                let is_local =
                    |part: &[Token]| part.words().iter().any(|word| locals.contains(word));
                let impls = inside.iter().filter(|item| item.kind == ItemKind::Impl);
                impls.map(Header::of).any(|of| !is_local(of.trait_path) && !is_local(of.self_type))
            }
            _ => false,
        }
    }
}
