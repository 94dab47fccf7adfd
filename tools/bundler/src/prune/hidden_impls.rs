//! Finds items that may contain an impl which the graph does not list.
//!
//! An impl applies everywhere, even from the body of a function that nothing calls. So such an item
//! must stay although no code names it.

use super::graph::{Graph, Node};
use super::impl_header::ImplHeader;
use crate::syntax::{Item, ItemKind, STD_MACROS, Token, TokenSlice, macro_calls};

/// The names of the macros that may implement `Drop`. Losing such an impl would cause no error.
pub fn macros_implementing_drop<'a>(graph: &Graph<'a>) -> Vec<&'a str> {
    graph
        .nodes
        .iter()
        .filter(|node| node.is(ItemKind::MacroRules) && node.item.body().idents().contains(&"Drop"))
        .filter_map(|node| node.item.name())
        .collect()
}

pub fn may_hide_impl(node: &Node, drop_macros: &[&str]) -> bool {
    let item = &node.item;
    match item.kind {
        ItemKind::MacroCall => {
            !node.is_expanded() && !matches!(item.name(), Some("thread_local" | "compile_error"))
        }
        ItemKind::Function | ItemKind::ConstOrStatic => {
            calls_impl_macro(item, drop_macros) || has_non_local_impl(item)
        }
        _ => false,
    }
}

fn calls_impl_macro(item: &Item, drop_macros: &[&str]) -> bool {
    // `const _: () = { … }` mostly exists to hold impls.
    let is_unnamed_const = item.name() == Some("_");
    macro_calls(item.rest).iter().any(|call| {
        drop_macros.contains(&call.name) || (is_unnamed_const && !STD_MACROS.contains(&call.name))
    })
}

/// Whether the body of `item` has an impl whose trait and type are both defined outside it.
fn has_non_local_impl(item: &Item) -> bool {
    let mut local_types = Vec::new();
    let mut headers = Vec::new();
    for list in item.rest.nested_lists() {
        if !list.iter().any(|token| token.is("impl")) {
            continue;
        }
        for inner in Item::find_all(list) {
            match (inner.kind, inner.name()) {
                (ItemKind::Adt | ItemKind::Trait, Some(name)) => local_types.push(name),
                (ItemKind::Impl, _) => headers.push(ImplHeader::parse(&inner)),
                _ => {}
            }
        }
    }
    let is_local = |path: &[Token]| path.idents().iter().any(|name| local_types.contains(name));
    headers.iter().any(|header| !is_local(header.trait_path) && !is_local(header.self_type))
}
