//! What libraries need from the root of the bundle, which is the solution's.

use std::collections::BTreeMap;
use std::mem;

use crate::syntax::{Attribute, Item, ItemKind, Token, quote, replace};

/// The crates, such as `alloc`, that libraries declare with `extern crate`, and whether with
/// `#[macro_use]`. Such a declaration has its full effect only at the root of the bundle.
pub type RootCrates = BTreeMap<String, bool>;

/// What the solution forbids itself, a library must still be able to allow.
pub fn lift_bans(solution: &mut [Token]) {
    for at in 0..solution.len() {
        if Attribute::parse(&solution[at..]).is_some_and(|a| a.is_inner && a.name() == "forbid") {
            "deny".clone_into(&mut solution[at + 2].inner[0].text);
        }
    }
}

pub fn declare(solution: &mut Vec<Token>, crates: RootCrates) {
    for (name, has_macros) in crates {
        let mut items = Item::among(solution).into_iter();
        let is_bound = items.any(|item| {
            item.kind == ItemKind::ExternCrate && item.rest.len() == 2 && item.name() == Some(&name)
        });
        let line = match (is_bound, has_macros) {
            (true, false) => continue,
            (true, true) => format!("#[macro_use] extern crate {name} as _;"),
            (false, true) => format!("#[macro_use] extern crate {name};"),
            (false, false) => format!("extern crate {name};"),
        };
        let end = solution.len() - 1;
        let mut item = quote(&format!("#[allow(warnings)]\n{line}"));
        item[0].gap = mem::replace(&mut solution[end].gap, "\n".into()) + "\n";
        solution.splice(end..end, item);
    }
}

/// Gives the solution the highest `#![recursion_limit]` of all.
pub fn raise_recursion_limit(solution: &mut Vec<Token>, libraries: &[Vec<Token>]) {
    const DEFAULT: usize = 128;
    let own = recursion_limit(solution);
    let limits = libraries.iter().filter_map(|library| recursion_limit(library));
    let highest = limits.map(|(_, limit)| limit).max().unwrap_or(0);
    if highest <= own.map_or(DEFAULT, |(_, limit)| limit) {
        return;
    }
    let line = quote(&format!("#![recursion_limit = \"{highest}\"]"));
    if let Some((at, _)) = own {
        replace(solution, at..at + line.len(), line);
    } else {
        solution[0].gap.insert(0, '\n');
        solution.splice(..0, line);
    }
}

/// Where the attribute is, and its value.
fn recursion_limit(tree: &[Token]) -> Option<(usize, usize)> {
    (0..tree.len()).find_map(|at| match Attribute::parse(&tree[at..])?.content {
        [name, _, limit] if name.is("recursion_limit") => Some((at, limit.string()?.parse().ok()?)),
        _ => None,
    })
}
