//! Finds what hides an offered macro: a definition above the call, or an import in its module.

use super::naming::{Naming, Shadow};
use super::scope::Scope;
use crate::program::Extern;
use crate::syntax::{
    Item, ItemKind, Leaf, STD_CRATES, Token, Tokens, is_exported, is_macro_body, is_macro_input,
};

/// The shadows that `list` casts, in order.
pub fn shadows_in(naming: &Naming, list: &[Token], scope: &Scope) -> Vec<Shadow> {
    let imports = Leaf::among(list).into_iter().filter(|leaf| is_another_macro(naming, leaf));
    let depth = Some(scope.depth);
    let imports = imports.filter_map(|leaf| leaf.binding);
    let mut shadows: Vec<_> =
        imports.map(|name| Shadow { name: name.to_owned(), start: 0, depth }).collect();
    let definitions = definitions(naming, list).into_iter();
    shadows.extend(definitions.map(|(start, name)| Shadow { name, start, depth: None }));
    shadows
}

/// The macros that keep their names, each with the position in `list` from which it is seen.
fn definitions(naming: &Naming, list: &[Token]) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for item in Item::among(list) {
        let end = item.range().end;
        let group = end - 1 - usize::from(list[end - 1].is(";"));
        let is_open = item.kind == ItemKind::Module && item.attribute("macro_use").is_some();
        if is_macro_body(list, group) {
            let is_renamed = naming.is_library() && is_exported(list, group);
            found.extend((!is_renamed).then(|| (group, list.before(group, 1).to_owned())));
        } else if is_open || is_macro_input(list, group) {
            let inner = definitions(naming, item.body()).into_iter();
            found.extend(inner.map(|(_, name)| (end, name)));
        }
    }
    found
}

/// `use std::cmp::max` leaves an offered `max!` alone, and `use std::dbg` hides a `dbg!`.
fn is_another_macro(naming: &Naming, leaf: &Leaf) -> bool {
    let Some(&exporter) = leaf.binding.and_then(|name| naming.macros.get(name)) else {
        return false;
    };
    let (head, target) = (leaf.head(), leaf.target());
    if STD_CRATES.contains(&head) || matches!(naming.externs.get(head), Some(Extern::Provided(_))) {
        return leaf.path.len() == 2;
    }
    let is_renamed = leaf.binding != Some(target);
    (is_renamed || leaf.path.len() > 1)
        && naming.layout.outlines.iter().enumerate().any(|(index, outline)| {
            outline.private_macros.contains(target)
                || outline.exports(target) && (is_renamed || index != exporter)
        })
}
