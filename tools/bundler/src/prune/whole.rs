//! Makes the program that every pruned one is compared with.
//!
//! The libraries as they are would not do. They may hold code that cannot be bundled, and checking
//! all their functions takes many seconds. But the body of a function matters only if it can run.
//! So every declaration and every impl stays, and a body that seems unused becomes a *stub*. If
//! rustc shows that a stub can run after all, the caller asks again and gets the real body.

use std::collections::HashSet;

use super::analysis::Analysis;
use super::evidence::Evidence;
use super::graph::{Node, NodeId};
use super::impl_info::ImplInfo;
use super::reachability::Reachability;
use super::references::References;
use crate::link::{Library, Linked};
use crate::syntax::{ItemKind, STD_MACROS, Token, TokenId, TokenSlice, macro_calls, quote};

pub struct Whole {
    pub libraries: Vec<Library>,
    /// The functions whose bodies are stubs.
    pub stubs: HashSet<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnusedBodies {
    Stubbed,
    Kept,
}

/// What pruning with this `evidence` would keep stays as it is. Any other item is left out if it
/// has one of the tokens `with_errors`.
pub fn whole(
    linked: &Linked,
    analysis: &Analysis,
    evidence: &Evidence,
    bodies: UnusedBodies,
    with_errors: &HashSet<TokenId>,
) -> Whole {
    let needed = Reachability::compute(analysis, evidence);
    let nodes = analysis.graph.nodes.iter().filter(|node| needed.is_needed(node.library));
    let is_stub = |node: &&Node| {
        bodies == UnusedBodies::Stubbed
            && !needed.kept_keys().contains(&node.key)
            && can_be_stubbed(analysis, node)
    };
    let (stubs, others): (Vec<_>, Vec<_>) = nodes.partition(is_stub);
    // A macro may put one block of its input into several functions.
    let real_bodies: HashSet<_> = others.iter().filter_map(|node| body_of(node)).collect();
    let stubbed_bodies: HashSet<_> = stubs
        .iter()
        .filter_map(|node| body_of(node))
        .filter(|id| !real_bodies.contains(id))
        .collect();
    let stubs = stubs.iter().map(|node| node.id).collect();

    let kept_keys = kept_keys(analysis, &needed, &stubs, with_errors);
    let mut libraries = analysis.removable.remove_from_all(&linked.libraries, &kept_keys);
    for library in &mut libraries {
        stub(&mut library.module, &stubbed_bodies);
    }
    Whole { libraries, stubs }
}

/// Other code can depend on a body without running it: on the value of a `const fn`, on the type
/// behind an `impl Trait`, and on an impl inside it, which any macro but std's may write.
fn can_be_stubbed(analysis: &Analysis, node: &Node) -> bool {
    let Some((_body, signature)) = node.item.rest.split_last() else { return false };
    let arrow = signature.iter().position(|token| token.is("->")).unwrap_or(signature.len());
    body_of(node).is_some()
        && !node.item.prefix().iter().any(|token| token.is("const"))
        && !signature[arrow..].idents().contains(&"impl")
        && !analysis.may_hide_impl(node.id)
        && macro_calls(node.item.rest).iter().all(|call| STD_MACROS.contains(&call.name))
}

/// The opening brace of a function's body.
fn body_of(node: &Node) -> Option<TokenId> {
    let last = node.item.tokens.last().filter(|_| node.is(ItemKind::Function))?;
    last.is("{").then_some(last.id)
}

fn stub(tokens: &mut [Token], bodies: &HashSet<TokenId>) {
    for token in tokens.iter_mut().filter(|token| !token.inner.is_empty()) {
        if !bodies.contains(&token.id) {
            stub(&mut token.inner, bodies);
            continue;
        }
        // In a macro, a repetition around the function may need the body's metavariables.
        if !token.inner.any_nested(|inner| inner.is("$")) {
            let close = token.inner.len() - 1;
            token.inner.splice(..close, quote("loop {}"));
        }
    }
}

/// The keys of all items but those that cannot be bundled, and those that name such an item.
/// A library of which nothing is needed counts as one that cannot be bundled.
fn kept_keys(
    analysis: &Analysis,
    needed: &Reachability,
    stubs: &HashSet<NodeId>,
    with_errors: &HashSet<TokenId>,
) -> HashSet<TokenId> {
    let graph = &analysis.graph;
    let mut dependents = vec![Vec::new(); graph.nodes.len()];
    let mut pending = Vec::new();
    for node in graph.nodes.iter().filter(|node| !needed.is_needed(node.id)) {
        if !needed.is_needed(node.library) {
            pending.push(node.id);
            continue;
        }
        let of_signature;
        let references = if stubs.contains(&node.id) {
            of_signature = References::of_signature(graph, &analysis.removable, node.id);
            &of_signature
        } else {
            analysis.references(node.id)
        };
        // A type that loses an impl may no longer meet the bounds in other declarations.
        let implemented_for =
            trait_impl_around(analysis, node).and_then(|it| it.bundled_types.first());
        let unneeded_types =
            implemented_for.into_iter().flatten().filter(|&&id| !needed.is_needed(id));
        for &affected in unneeded_types.chain([&node.id]) {
            if references.refused.is_some() || has_any(node, with_errors) {
                pending.push(affected);
            }
            for &named in &references.items {
                dependents[named].push(affected);
            }
        }
        dependents[node.parent].push(node.id);
        if is_part_of_parent(analysis, node) && !needed.is_needed(node.parent) {
            dependents[node.id].push(node.parent);
        }
    }
    let mut is_dropped = vec![false; graph.nodes.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_dropped[id], true) {
            pending.extend(&dependents[id]);
        }
    }

    let mut keys = HashSet::new();
    for node in graph.nodes.iter().filter(|node| !is_dropped[node.id]) {
        if node.import.is_some() {
            keys.extend([node.key, graph[node.parent].key]);
        } else if !node.is(ItemKind::Use) {
            keys.insert(node.key);
        }
    }
    // All the expansions of one item in a macro's definition go together.
    for node in graph.nodes.iter().filter(|node| is_dropped[node.id] && !is_dropped[node.parent]) {
        keys.remove(&node.key);
    }
    keys.extend(needed.kept_keys());
    keys
}

/// Whether the node's parent is of no use without it.
fn is_part_of_parent(analysis: &Analysis, node: &Node) -> bool {
    trait_impl_around(analysis, node).is_some()
        || matches!(analysis.graph[node.parent].item.kind, ItemKind::Trait | ItemKind::MacroCall)
}

fn trait_impl_around<'a>(analysis: &'a Analysis, member: &Node) -> Option<&'a ImplInfo<'a>> {
    analysis.impls.get(&member.parent).filter(|info| !info.is_inherent())
}

/// Whether the node's own code has one of these tokens. A module's code is that of its items.
fn has_any(node: &Node, tokens: &HashSet<TokenId>) -> bool {
    let has_own_code =
        node.import.is_some() || !matches!(node.item.kind, ItemKind::Module | ItemKind::Use);
    !tokens.is_empty()
        && has_own_code
        && node
            .own_code()
            .nested_lists()
            .into_iter()
            .flatten()
            .any(|token| tokens.contains(&token.id))
}
