//! Finds the items that must stay.
//!
//! A path says which item it needs. A method call or an operator does not, because types are not
//! known here. For those, we rely on the calls that rustc has compiled. In code that rustc has not
//! compiled, every member with a matching name stays.

use std::collections::{HashMap, HashSet};

use super::analysis::Analysis;
use super::evidence::Evidence;
use super::graph::{Node, NodeId, ROOT};
use super::impl_info::ImplInfo;
use super::references::{References, SelfType};
use crate::syntax::{ItemKind, TokenId};

/// How little the local rustc has shown about what some code uses. The greater the uncertainty,
/// the more is kept for that code.
///
/// An `Option<Uncertainty>` is `None` for a node that is not needed, which compares as the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Uncertainty {
    /// The code has been compiled, so all of its calls are known.
    CallsKnown,
    /// The code has only been type-checked. If it lacks an impl, rustc reports an error.
    TypeChecked,
    /// The code may only be compiled on the judge, or nothing has been compiled yet.
    Unchecked,
}

pub struct Reachability<'a> {
    analysis: &'a Analysis<'a>,
    evidence: &'a Evidence,
    /// For each node, the greatest uncertainty of the code that needs it.
    needed: Vec<Option<Uncertainty>>,
    /// For each name of a member and its type, the greatest uncertainty of the code that uses it.
    used_members: HashMap<(&'a str, SelfType), Uncertainty>,
    kept_keys: HashSet<TokenId>,
    /// The nodes to visit, because they are newly needed or their uncertainty has grown.
    pending: Vec<NodeId>,
}

impl<'a> Reachability<'a> {
    pub fn compute(analysis: &'a Analysis<'a>, evidence: &'a Evidence) -> Self {
        let graph = &analysis.graph;
        let mut reachability = Self {
            analysis,
            evidence,
            needed: vec![None; graph.nodes.len()],
            used_members: HashMap::new(),
            kept_keys: HashSet::new(),
            pending: Vec::new(),
        };
        for node in &graph.nodes {
            if node.library == ROOT || evidence.was_called(node.id) {
                reachability.mark(node.id, Uncertainty::CallsKnown);
            }
        }
        for &id in analysis.entry_points.iter().chain(&evidence.reported_missing) {
            reachability.mark(id, Uncertainty::CallsKnown);
        }
        reachability.propagate();
        reachability
    }

    pub fn is_needed(&self, id: NodeId) -> bool {
        self.needed[id].is_some()
    }

    /// The keys of the items that stay in the source.
    pub fn kept_keys(&self) -> &HashSet<TokenId> {
        &self.kept_keys
    }

    /// `None` if the impl cannot apply, because its library, its trait or one of its types is not
    /// needed. Otherwise the least uncertainty among the trait and the types, since code can only
    /// use the impl together with all of them.
    pub fn impl_uncertainty(&self, info: &ImplInfo) -> Option<Uncertainty> {
        let of_library = self.needed[info.library]?;
        let bundled_trait = if info.traits.is_empty() { None } else { Some(&info.traits) };
        let requirements = info.bundled_types.iter().chain(bundled_trait);
        requirements.map(|ids| self.greatest_uncertainty(ids)).min().unwrap_or(Some(of_library))
    }

    fn greatest_uncertainty(&self, ids: &[NodeId]) -> Option<Uncertainty> {
        ids.iter().filter_map(|&id| self.needed[id]).max()
    }

    /// Alternates between following paths and adding what no path names, until nothing changes.
    fn propagate(&mut self) {
        let graph = &self.analysis.graph;
        while !self.pending.is_empty() {
            while let Some(id) = self.pending.pop() {
                self.visit(&graph[id]);
            }
            for node in &graph.nodes {
                if self.needed[node.id] != Some(Uncertainty::Unchecked)
                    && let Some(uncertainty) = self.implicit_need(node)
                {
                    self.mark(node.id, uncertainty);
                }
            }
        }
    }

    /// Records that code with this `uncertainty` needs the node `id`.
    fn mark(&mut self, id: NodeId, uncertainty: Uncertainty) {
        // Before the program has been compiled, no code has been checked.
        let uncertainty =
            if self.evidence.knows_calls() { uncertainty } else { Uncertainty::Unchecked };
        if self.needed[id] < Some(uncertainty) {
            self.needed[id] = Some(uncertainty);
            self.pending.push(id);
        }
    }

    /// An item that stays in a macro's definition appears in every remaining call of that macro.
    fn keep_key(&mut self, key: TokenId) {
        if !self.kept_keys.insert(key) {
            return;
        }
        let analysis = self.analysis;
        for &id in analysis.nodes_with_key(key) {
            if self.is_needed(analysis.graph[id].parent) {
                self.mark(id, Uncertainty::CallsKnown);
            }
        }
    }

    /// Marks everything that a needed `node` needs in turn.
    fn visit(&mut self, node: &Node) {
        let analysis = self.analysis;
        let references = analysis.references(node.id);
        let uncertainty = self.uncertainty_of_code(node, references);
        for &key in references.pinned_keys.iter().chain([&node.key]) {
            self.keep_key(key);
        }
        for &child in &node.children {
            if self.stays_with_parent(&analysis.graph[child]) {
                self.mark(child, Uncertainty::CallsKnown);
            }
        }
        self.mark(node.parent, Uncertainty::CallsKnown);
        // A member uses the type of its impl or trait through `self`, without naming it.
        self.mark(node.owner, if node.is_member() { uncertainty } else { Uncertainty::CallsKnown });
        for &declaration in analysis.trait_declarations(node.id) {
            self.mark(declaration, Uncertainty::CallsKnown);
        }
        for &item in &references.items {
            self.mark(item, uncertainty);
        }
        self.record_used_members(node, references, uncertainty);
        self.mark_used_traits(references, uncertainty);
    }

    /// The uncertainty about what the code of `node` itself uses.
    fn uncertainty_of_code(&self, node: &Node, references: &References) -> Uncertainty {
        let was_compiled = self.evidence.was_compiled(node.id);
        if self.needed[node.id] == Some(Uncertainty::Unchecked)
            || self.analysis.depends_on_judge(node.id)
            || (node.is_conditional && !was_compiled)
        {
            Uncertainty::Unchecked
        } else if was_compiled && !references.has_uncompiled_code {
            Uncertainty::CallsKnown
        } else {
            Uncertainty::TypeChecked
        }
    }

    fn stays_with_parent(&self, child: &Node) -> bool {
        self.kept_keys.contains(&child.key) || !self.analysis.removable.has_key(child.key)
    }

    fn record_used_members(
        &mut self,
        node: &Node,
        references: &'a References,
        uncertainty: Uncertainty,
    ) {
        // A library seldom means another library's `len` or `iter`. If type-checked code does,
        // rustc reports the missing member and it is brought back.
        let assumes_own_library = uncertainty == Uncertainty::TypeChecked && node.library != ROOT;
        for member in &references.members {
            let self_type = match member.self_type {
                SelfType::Unknown if assumes_own_library => SelfType::InLibrary(node.library),
                other => other,
            };
            let greatest =
                self.used_members.entry((&member.name, self_type)).or_insert(uncertainty);
            *greatest = uncertainty.max(*greatest);
        }
    }

    /// Marks the imports of the traits whose members some code may use.
    fn mark_used_traits(&mut self, references: &References, uncertainty: Uncertainty) {
        let analysis = self.analysis;
        for &module in &references.trait_scopes {
            for in_scope in analysis.traits_in_scope(module) {
                let is_used = |&member: &NodeId| {
                    let member = &analysis.graph[member];
                    references.names_member(member.item.name().unwrap_or_default())
                        && self.name_may_refer_to(member, uncertainty)
                };
                if in_scope.members.as_ref().is_none_or(|members| members.iter().any(is_used)) {
                    for &id in &in_scope.route {
                        self.mark(id, uncertainty);
                    }
                }
            }
        }
    }

    /// Whether code that uses the name of `member` may refer to it. That is ruled out only if the
    /// code's calls are known and `member` would have shown among them.
    fn name_may_refer_to(&self, member: &Node, uncertainty: Uncertainty) -> bool {
        uncertainty > Uncertainty::CallsKnown
            || self.evidence.was_called(member.id)
            || self.evidence.reported_missing.contains(&member.id)
            || !member.use_shows_in_ir()
    }

    /// Whether, and with what uncertainty, `node` is needed although no path leads to it.
    fn implicit_need(&self, node: &Node) -> Option<Uncertainty> {
        if node.is_member() {
            self.member_need(node)
        } else if let Some(info) = self.analysis.impls.get(&node.id) {
            self.impl_need(node, info)
        } else if self.is_needed(node.library) && self.analysis.may_hide_impl(node.id) {
            Some(Uncertainty::CallsKnown)
        } else {
            None
        }
    }

    fn impl_need(&self, node: &Node, info: &ImplInfo) -> Option<Uncertainty> {
        // An inherent impl stays only as the parent of a member that stays.
        if info.is_inherent() {
            return None;
        }
        let uncertainty = self.impl_uncertainty(info)?;
        // Leaving the impl out is safe if rustc would report that it is needed.
        let would_be_reported = uncertainty != Uncertainty::Unchecked
            && !self.evidence.keeps_uncalled_impls
            && !node.is_conditional
            && info.absence_is_reported(&self.analysis.graph);
        if would_be_reported { None } else { Some(uncertainty) }
    }

    fn member_need(&self, member: &Node) -> Option<Uncertainty> {
        // The members that a macro call expands to are decided one by one.
        if member.is_expanded() {
            return None;
        }
        let info = self.analysis.impls.get(&member.owner);
        if let Some(info) = info
            && info.is_inherent()
        {
            let of_impl = self.impl_uncertainty(info)?;
            // A macro call that could not be expanded may define any member.
            if member.is(ItemKind::MacroCall) {
                return Some(of_impl);
            }
            return Some(self.need_by_name(member, info.bundled_types.first())?.min(of_impl));
        }
        let of_owner = self.needed[member.owner]?;
        if !member.is(ItemKind::Function) {
            return Some(of_owner);
        }
        let is_in_trait = info.is_none();
        if is_in_trait {
            return Some(self.need_by_name(member, None)?.min(of_owner));
        }
        match self.analysis.trait_declarations(member.id) {
            // All functions of a trait from outside the bundle stay, because the judge's version
            // of std may call other ones than the local version does.
            [] => Some(of_owner),
            // A trait and its impls must keep the same functions.
            declarations => Some(self.greatest_uncertainty(declarations)?.min(of_owner)),
        }
    }

    /// The greatest uncertainty of the code that may refer to `member` by its name.
    /// `self_type` has the definitions of the type that an inherent member belongs to.
    fn need_by_name(&self, member: &Node, self_type: Option<&Vec<NodeId>>) -> Option<Uncertainty> {
        let name = member.item.name()?;
        let used_on = |self_type| self.used_members.get(&(name, self_type)).copied();
        let mut uncertainty = used_on(SelfType::Ignored)?;
        // The type of a use is only a guess. It is relied on only where a wrong guess would change
        // the compiled program, which is checked.
        if let Some(definitions) = self_type
            && uncertainty < Uncertainty::Unchecked
            && member.use_shows_in_ir()
        {
            let known = definitions.iter().map(|&id| SelfType::Known(id));
            let possible = known.chain([SelfType::Unknown, SelfType::InLibrary(member.library)]);
            uncertainty = possible.filter_map(used_on).max()?;
        }
        if self.name_may_refer_to(member, uncertainty) { Some(uncertainty) } else { None }
    }
}
