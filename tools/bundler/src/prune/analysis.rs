//! Everything that is known about a program before it is pruned.
//!
//! A program is pruned several times, so the results are kept. The costly ones are computed on
//! first use, because most items of a large library are never reached.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use typed_arena::Arena;

use super::builder::build_graph;
use super::graph::{Graph, NodeId};
use super::hidden_impls::{macros_implementing_drop, may_hide_impl};
use super::impl_info::ImplInfo;
use super::references::References;
use super::removable::RemovableCode;
use super::traits_in_scope::{TraitInScope, traits_in_scope};
use crate::link::Linked;
use crate::syntax::{ItemKind, Token, TokenId};

pub struct Analysis<'a> {
    pub graph: Graph<'a>,
    pub removable: RemovableCode,
    pub impls: BTreeMap<NodeId, ImplInfo<'a>>,
    /// The items that have an effect even if nothing names them.
    pub entry_points: Vec<NodeId>,
    nodes_by_key: HashMap<TokenId, Vec<NodeId>>,
    trait_declarations: HashMap<NodeId, Vec<NodeId>>,
    drop_macros: Vec<&'a str>,
    caches: Vec<NodeCache>,
}

#[derive(Default)]
struct NodeCache {
    references: OnceCell<References>,
    traits_in_scope: OnceCell<Vec<TraitInScope>>,
    may_hide_impl: OnceCell<bool>,
}

impl<'a> Analysis<'a> {
    /// `expansions` stores the tokens that macros expand to, which the analysis borrows.
    pub fn new(linked: &'a Linked, expansions: &'a Arena<Vec<Token>>) -> Self {
        let graph = build_graph(linked, expansions);
        let mut impls = BTreeMap::new();
        let mut nodes_by_key: HashMap<_, Vec<_>> = HashMap::new();
        for node in &graph.nodes {
            nodes_by_key.entry(node.key).or_default().push(node.id);
            if node.is(ItemKind::Impl) {
                impls.insert(node.id, ImplInfo::new(&graph, node.id));
            }
        }
        Self {
            removable: RemovableCode::find(&linked.libraries, &graph.item_keys),
            trait_declarations: find_trait_declarations(&graph, &impls),
            entry_points: graph.ids().filter(|&id| graph[id].is_entry_point()).collect(),
            drop_macros: macros_implementing_drop(&graph),
            caches: graph.ids().map(|_| NodeCache::default()).collect(),
            graph,
            impls,
            nodes_by_key,
        }
    }

    pub fn references(&self, id: NodeId) -> &References {
        self.caches[id]
            .references
            .get_or_init(|| References::find(&self.graph, &self.removable, id))
    }

    pub fn traits_in_scope(&self, module: NodeId) -> &[TraitInScope] {
        self.caches[module].traits_in_scope.get_or_init(|| traits_in_scope(&self.graph, module))
    }

    pub fn may_hide_impl(&self, id: NodeId) -> bool {
        *self.caches[id]
            .may_hide_impl
            .get_or_init(|| may_hide_impl(&self.graph[id], &self.drop_macros))
    }

    /// An item in the definition of a macro has one node for each expansion.
    pub fn nodes_with_key(&self, key: TokenId) -> &[NodeId] {
        self.nodes_by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    /// For a member of an impl of one of the bundle's traits, its declaration in that trait.
    pub fn trait_declarations(&self, member: NodeId) -> &[NodeId] {
        self.trait_declarations.get(&member).map_or(&[], Vec::as_slice)
    }

    /// Whether an item may compile to other code on the judge. That is so if it contains a `cfg`
    /// or names a conditional item, directly or through the types and constants that it names.
    pub fn depends_on_judge(&self, id: NodeId) -> bool {
        let mut seen = vec![id];
        let mut pending = vec![id];
        while let Some(next) = pending.pop() {
            let references = self.references(next);
            if references.has_judge_cfg {
                return true;
            }
            for &named in &references.items {
                let node = &self.graph[named];
                if node.is_conditional {
                    return true;
                }
                let is_type_or_constant = matches!(
                    node.item.kind,
                    ItemKind::ConstOrStatic | ItemKind::TypeAlias | ItemKind::Adt
                );
                if is_type_or_constant && !seen.contains(&named) {
                    seen.push(named);
                    pending.push(named);
                }
            }
        }
        false
    }
}

fn find_trait_declarations(
    graph: &Graph,
    impls: &BTreeMap<NodeId, ImplInfo>,
) -> HashMap<NodeId, Vec<NodeId>> {
    let mut declarations = HashMap::new();
    for info in impls.values() {
        let trait_members: Vec<_> = info.traits.iter().flat_map(|&id| graph.members(id)).collect();
        for &member in &info.members {
            let name = graph[member].item.name();
            let same_name = trait_members.iter().filter(|&&id| graph[id].item.name() == name);
            declarations.insert(member, same_name.copied().collect());
        }
    }
    declarations
}
