//! Finds the items that must stay.
//!
//! A path says what it needs. A method call or an operator does not, without types. For those we go
//! by what the compiler was seen to call, and where it has not looked, by every name that could fit.

use std::collections::{HashMap, HashSet};

use super::evidence::Evidence;
use super::facts::Facts;
use super::graph::{Id, ROOT};
use super::impls::Impl;
use super::mentions::Owner;
use crate::syntax::{ItemKind, Serial};

/// How much the compiler here can tell of some code. The less, the more is kept for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// It has been compiled to run, so all that it calls is known.
    Seen,
    /// It has only been type-checked. A missing impl would be an error.
    Checked,
    /// It may be compiled only on the judge, or nothing has been compiled yet.
    Blind,
}

pub struct Reach<'a> {
    facts: &'a Facts<'a>,
    evidence: &'a Evidence,
    /// For each node that stays, the worst sight of the code that needs it.
    pub needs: Vec<Option<Sight>>,
    /// Likewise for the names of members.
    names: HashMap<(&'a str, Owner), Sight>,
    pub kept: HashSet<Serial>,
    pending: Vec<Id>,
}

impl<'a> Reach<'a> {
    pub fn of(facts: &'a Facts<'a>, evidence: &'a Evidence) -> Self {
        let nodes = &facts.graph.nodes;
        let (needs, kept, pending) = (vec![None; nodes.len()], HashSet::new(), Vec::new());
        let mut reach = Self { facts, evidence, needs, names: HashMap::new(), kept, pending };
        for (id, node) in nodes.iter().enumerate() {
            if node.library == ROOT || evidence.was_called(id) || node.is_entry_point() {
                reach.need(id, Sight::Seen);
            }
        }
        evidence.missed.iter().for_each(|&id| reach.need(id, Sight::Seen));
        while !reach.pending.is_empty() {
            while let Some(id) = reach.pending.pop() {
                reach.read(id);
            }
            for id in 0..nodes.len() {
                if reach.needs[id] != Some(Sight::Blind)
                    && let Some(sight) = reach.implied_need(id)
                {
                    reach.need(id, sight);
                }
            }
        }
        reach
    }

    /// An impl can apply only if its types and its trait all stay. One of them is its library's.
    pub fn fit(&self, this: &Impl) -> Option<Sight> {
        let parts = this.types.iter().chain(Some(&this.traits).filter(|traits| !traits.is_empty()));
        let library = self.needs[this.library]?;
        parts.map(|ids| self.need_of_any(ids)).min().unwrap_or(Some(library))
    }

    fn need_of_any(&self, ids: &[Id]) -> Option<Sight> {
        ids.iter().filter_map(|&id| self.needs[id]).max()
    }

    fn need(&mut self, id: Id, sight: Sight) {
        let sight = Some(self.evidence.at_best(sight));
        if self.needs[id] < sight {
            self.needs[id] = sight;
            self.pending.push(id);
        }
    }

    /// Keeping an item in a macro's template keeps it in every call that stays.
    fn keep(&mut self, key: Serial) {
        if self.kept.insert(key) {
            for &twin in self.facts.twins.get(&key).into_iter().flatten() {
                if self.needs[self.facts.graph.nodes[twin].parent].is_some() {
                    self.need(twin, Sight::Seen);
                }
            }
        }
    }

    /// Follows up a node that has turned out to stay.
    fn read(&mut self, id: Id) {
        let (facts, evidence) = (self.facts, self.evidence);
        let (nodes, mentions) = (&facts.graph.nodes, facts.mentions(id));
        let node = &nodes[id];
        let is_blind = self.needs[id] == Some(Sight::Blind) || facts.depends_on_judge(id);
        let sight = match evidence.was_run(id) {
            _ if is_blind => Sight::Blind,
            true if !mentions.has_skipped_code => Sight::Seen,
            false if node.is_conditional => Sight::Blind,
            _ => Sight::Checked,
        };
        for &key in mentions.pinned.iter().chain([&node.key]) {
            self.keep(key);
        }
        for &child in &node.children {
            let key = nodes[child].key;
            let is_along = evidence.keeps_modules_whole
                && !nodes[child].is(ItemKind::Module)
                && !nodes[child].is(ItemKind::Use);
            if is_along || self.kept.contains(&key) || !facts.cuts.has_key(key) {
                self.need(child, Sight::Seen);
            }
        }
        self.need(node.parent, Sight::Seen);
        // `self` is of its owner's type.
        self.need(node.owner, if node.owner == node.module { Sight::Seen } else { sight });
        facts.declarations(id).iter().for_each(|&id| self.need(id, Sight::Seen));
        mentions.items.iter().for_each(|&id| self.need(id, sight));
        for (name, owner) in &mentions.members {
            // A library seldom means another's `len` or `iter`. If it does, the compiler says so.
            let is_local =
                *owner == Owner::AnyType && sight == Sight::Checked && node.library != ROOT;
            let owner = if is_local { Owner::TypeInLibrary(node.library) } else { *owner };
            let known = self.names.entry((name, owner)).or_insert(sight);
            *known = sight.max(*known);
        }
        for offer in mentions.scopes.iter().flat_map(|&module| facts.offers(module)) {
            let is_used = |&member: &Id| {
                let name = nodes[member].item.name().unwrap_or_default();
                mentions.members.contains(&(name.to_owned(), Owner::Anyone))
                    && self.counts(member, sight)
            };
            if offer.members.as_ref().is_none_or(|members| members.iter().any(is_used)) {
                offer.steps.iter().for_each(|&id| self.need(id, sight));
            }
        }
    }

    /// Whether code that mentions the name of a `member` may mean it.
    fn counts(&self, member: Id, sight: Sight) -> bool {
        sight > Sight::Seen
            || self.evidence.was_called(member)
            || self.evidence.missed.contains(&member)
            || !self.facts.graph.nodes[member].shows_in_calls()
    }

    /// The need for what no path leads to.
    fn implied_need(&self, id: Id) -> Option<Sight> {
        let facts = self.facts;
        let node = &facts.graph.nodes[id];
        let by_name = |owner: Option<Sight>, types: Option<&Vec<Id>>| {
            let (owner, name) = (owner?, node.item.name()?);
            let sight_for = |owner| self.names.get(&(name, owner)).copied();
            let mut sight = sight_for(Owner::Anyone)?;
            // A guess at the type is made only where a wrong one would show in the calls.
            if let Some(types) = types.filter(|_| sight < Sight::Blind && node.shows_in_calls()) {
                let wider = [Owner::AnyType, Owner::TypeInLibrary(node.library)];
                sight = types
                    .iter()
                    .map(|&id| Owner::Type(id))
                    .chain(wider)
                    .filter_map(sight_for)
                    .max()?;
            }
            self.counts(id, sight).then_some(sight.min(owner))
        };
        if node.owner == node.module {
            let Some(this) = facts.impls.get(&id) else {
                return self.needs[node.library]
                    .filter(|_| facts.hides_impl(id))
                    .map(|_| Sight::Seen);
            };
            let is_held_back = this.is_missed(&facts.graph) && !node.is_conditional;
            return this
                .trait_name
                .and(self.fit(this))
                .filter(|&fit| fit == Sight::Blind || !is_held_back);
        }
        let owner = self.needs[node.owner];
        match (facts.impls.get(&node.owner), node.item.kind) {
            _ if node.is_expanded() => None,
            (Some(this), ItemKind::MacroCall) if this.trait_name.is_none() => self.fit(this),
            (Some(this), _) if this.trait_name.is_none() => {
                by_name(self.fit(this), this.types.first())
            }
            (None, ItemKind::Function) => by_name(owner, None),
            // A trait and its impls agree on their functions. Those of an outside trait all stay,
            // as another version of std may call others than this one does.
            (Some(_), ItemKind::Function) if !facts.declarations(id).is_empty() => {
                owner.min(self.need_of_any(facts.declarations(id)))
            }
            _ => owner,
        }
    }
}
