//! What the compiler has told of a program: the functions that it calls, and what it has missed.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::facts::Facts;
use super::graph::{Id, Node};
use super::impls::Impl;
use super::reach::{Reach, Sight};
use crate::probe::Instance;
use crate::syntax::{ItemKind, words_of};

/// With none, pruning goes by paths and by the names of members.
#[derive(Default)]
pub struct Evidence {
    calls: Option<Calls>,
    /// The impls and members that the compiler has asked for.
    pub missed: BTreeSet<Id>,
    /// The last resort before no pruning: a module that is needed keeps all of its own items.
    pub keeps_modules_whole: bool,
}

struct Calls {
    run: HashSet<Id>,
    /// The functions of traits that those implement.
    declared: HashSet<Id>,
}

impl Evidence {
    pub fn keeping_modules_whole() -> Self {
        Self { keeps_modules_whole: true, ..Self::default() }
    }

    pub fn of_instances(facts: &Facts, instances: &[Instance]) -> Self {
        let nodes = &facts.graph.nodes;
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (id, node) in nodes.iter().enumerate().filter(|(_, node)| node.is(ItemKind::Function)) {
            by_name.entry(node.item.name()).or_default().push(id);
        }
        let mut run = HashSet::new();
        for Instance { name, full_name, header } in instances {
            // One line of a macro writes a function for many types. The full name tells which.
            let words: BTreeSet<_> = words_of(full_name).collect();
            let likeness = |id: Id| {
                let types =
                    facts.impls.get(&nodes[id].owner).map(|this| this.type_names(&facts.graph));
                types.map(|types| (types.is_subset(&words), types.intersection(&words).count()))
            };
            let mut twins = by_name.get(&Some(name)).cloned().unwrap_or_default();
            twins.retain(|&id| nodes[id].item.tokens.iter().any(|token| token.serial == *header));
            let best = twins.iter().map(|&id| likeness(id)).max();
            run.extend(twins.into_iter().filter(|&id| Some(likeness(id)) == best));
        }
        let declared = run.iter().flat_map(|&id| facts.declarations(id)).copied().collect();
        Self { calls: Some(Calls { run, declared }), ..Self::default() }
    }

    pub fn was_run(&self, id: Id) -> bool {
        self.calls.as_ref().is_some_and(|calls| calls.run.contains(&id))
    }

    pub fn was_called(&self, id: Id) -> bool {
        self.was_run(id) || self.calls.as_ref().is_some_and(|calls| calls.declared.contains(&id))
    }

    /// Until calls are known, nothing is in sight.
    pub fn at_best(&self, sight: Sight) -> Sight {
        if self.calls.is_some() { sight } else { Sight::Blind }
    }

    /// Takes in the words that each of some errors quotes. Returns whether that brings anything back.
    pub fn learn(&mut self, facts: &Facts, errors: &[Words]) -> bool {
        let reach = Reach::of(facts, self);
        let absent = (0..reach.needs.len()).filter(|&id| reach.needs[id].is_none());
        let clues: Vec<_> = absent
            .filter_map(|id| {
                Some((errors.iter().filter_map(|words| clue(facts, &reach, id, words)).max()?, id))
            })
            .collect();
        // Most errors follow from others, so only the surest clues are followed.
        let best = clues.iter().map(|&(clue, _)| clue).max();
        self.missed
            .extend(clues.iter().filter(|&&(clue, _)| Some(clue) == best).map(|&(_, id)| id));
        best.is_some()
    }
}

type Words = BTreeSet<String>;

/// How much an error names of an impl or a member that has been pruned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clue {
    Trait,
    Types,
    TraitAndOwnTypes,
    Everything,
}

fn clue(facts: &Facts, reach: &Reach, id: Id, words: &Words) -> Option<Clue> {
    let nodes = &facts.graph.nodes;
    let is_named = |&id: &Id| nodes[id].item.name().is_some_and(|name| words.contains(name));
    let has_own_types = |this: &Impl| this.types.iter().all(|ids| ids.iter().any(is_named));
    let Node { owner, module, .. } = nodes[id];
    if owner != module {
        let fits = match facts.impls.get(&owner) {
            Some(this) => {
                this.trait_name.is_none()
                    && reach.fit(this).is_some()
                    && this.types.first().is_none_or(|ids| ids.iter().any(is_named))
            }
            None => reach.needs[owner].is_some(),
        };
        return (is_named(&id) && fits).then_some(Clue::Everything);
    }
    let this = facts.impls.get(&id).filter(|this| reach.fit(this).is_some())?;
    let has_trait =
        words.contains(this.trait_name?) || this.traits.iter().chain(&this.members).any(is_named);
    let has_other_types = this.outside_types.iter().all(|&name| words.contains(name));
    match (has_trait, has_own_types(this), has_other_types) {
        (true, true, true) => Some(Clue::Everything),
        (true, true, false) => Some(Clue::TraitAndOwnTypes),
        (false, true, true) if !this.types.is_empty() => Some(Clue::Types),
        (true, false, _) => Some(Clue::Trait),
        _ => None,
    }
}
