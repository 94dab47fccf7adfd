//! Finds the pruned impls and members that rustc's errors ask for.
//!
//! Some code is type-checked but never compiled, so what it needs does not show in the IR. When
//! such an item is pruned, the error quotes its name, its trait or its types.

use std::collections::BTreeSet;

use super::analysis::Analysis;
use super::evidence::Evidence;
use super::graph::NodeId;
use super::reachability::Reachability;
use crate::diagnostic::Diagnostic;

/// How much of a pruned item an error names, from the weakest match to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchStrength {
    Trait,
    Types,
    TraitAndBundledTypes,
    Everything,
}

/// `errors` are those of the program as it was pruned with `evidence`.
///
/// Most errors only follow from others, so only the items that match best are returned.
pub fn find_missing_items(
    analysis: &Analysis,
    evidence: &Evidence,
    errors: &[Diagnostic],
) -> Vec<NodeId> {
    let reachability = &Reachability::compute(analysis, evidence);
    let best_match = |id: NodeId| {
        let matchers = errors.iter().map(|error| ErrorMatcher {
            analysis,
            reachability,
            quoted: &error.quoted_names,
        });
        matchers.filter_map(|matcher| matcher.strength(id)).max()
    };
    let mut best = None;
    let mut missing = Vec::new();
    for id in analysis.graph.ids().filter(|&id| !reachability.is_needed(id)) {
        let strength = best_match(id);
        if strength > best {
            best = strength;
            missing.clear();
        }
        if strength.is_some() && strength == best {
            missing.push(id);
        }
    }
    missing
}

/// Compares pruned items with one error.
struct ErrorMatcher<'a> {
    analysis: &'a Analysis<'a>,
    reachability: &'a Reachability<'a>,
    quoted: &'a BTreeSet<String>,
}

impl ErrorMatcher<'_> {
    fn strength(&self, id: NodeId) -> Option<MatchStrength> {
        if !self.analysis.graph[id].is_member() {
            self.impl_strength(id)
        } else if self.asks_for_member(id) {
            Some(MatchStrength::Everything)
        } else {
            None
        }
    }

    fn asks_for_member(&self, member: NodeId) -> bool {
        if !self.quotes_any(&[member]) {
            return false;
        }
        let owner = self.analysis.graph[member].owner;
        let Some(info) = self.analysis.impls.get(&owner) else {
            return self.reachability.is_needed(owner);
        };
        info.is_inherent()
            && self.reachability.impl_uncertainty(info).is_some()
            && info.bundled_types.first().is_none_or(|self_type| self.quotes_any(self_type))
    }

    /// `None` if `id` is not a trait impl that could apply, or if the error names too little of it.
    fn impl_strength(&self, id: NodeId) -> Option<MatchStrength> {
        let info = self.analysis.impls.get(&id)?;
        self.reachability.impl_uncertainty(info)?;
        let names_trait = self.quoted.contains(info.trait_name?)
            || self.quotes_any(&info.traits)
            || self.quotes_any(&info.members);
        let names_bundled_types = info.bundled_types.iter().all(|ids| self.quotes_any(ids));
        let names_external_types =
            info.external_types.iter().all(|&name| self.quoted.contains(name));
        match (names_trait, names_bundled_types, names_external_types) {
            (true, true, true) => Some(MatchStrength::Everything),
            (true, true, false) => Some(MatchStrength::TraitAndBundledTypes),
            (false, true, true) if !info.bundled_types.is_empty() => Some(MatchStrength::Types),
            (true, false, _) => Some(MatchStrength::Trait),
            _ => None,
        }
    }

    fn quotes_any(&self, ids: &[NodeId]) -> bool {
        let mut names = ids.iter().filter_map(|&id| self.analysis.graph[id].item.name());
        names.any(|name| self.quoted.contains(name))
    }
}
