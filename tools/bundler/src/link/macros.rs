//! Which crate's macro a bare name stands for.
//!
//! `#[macro_use]` and `#[macro_export]` offer a name to a whole crate, but a definition above the
//! call, or an import in its module, comes first.

use std::collections::BTreeMap;

use super::SOLUTION;
use super::outline::Outline;
use super::rewriter::Rewriter;
use super::scope::{Context, Scope};
use crate::program::{Crate, Extern};
use crate::syntax::{
    Import, Item, ItemKind, Leaf, STD_CRATES, Token, Tokens, is_exported, is_macro_body,
    is_macro_input, quote,
};

/// The macros that a crate can call by a bare name, and the libraries that export them.
pub type Offers = BTreeMap<String, usize>;

/// What `#[macro_use] extern crate` and, in a library, its own exports offer to a crate.
pub fn offers(
    index: usize,
    crates: &[Crate],
    trees: &[Vec<Token>],
    outlines: &[Outline],
) -> Offers {
    let mut offers = Offers::new();
    for item in Item::among(&trees[index]).iter().filter(|item| item.kind == ItemKind::ExternCrate)
    {
        let (Some(import), Some(&Extern::Bundled(library))) =
            (item.attribute("macro_use"), crates[index].externs.get(item.rest.text(0)))
        else {
            continue;
        };
        let listed = import.arguments().words();
        let names = public_macros(library, crates, trees, outlines).into_iter();
        let names = names.filter(|name| listed.is_empty() || listed.contains(name));
        offers.extend(names.map(|name| (name.to_owned(), library)));
    }
    if index != SOLUTION {
        offers.extend(outlines[index].exports.iter().map(|(name, _)| (name.clone(), index)));
    }
    offers
}

/// The macros that a library exports, or passes on from others.
fn public_macros<'a>(
    library: usize,
    crates: &[Crate],
    trees: &'a [Vec<Token>],
    outlines: &'a [Outline],
) -> Vec<&'a str> {
    let own = &outlines[library];
    let exported = outlines.iter().flat_map(|outline| &outline.exports).map(|(name, _)| &**name);
    let mut names: Vec<_> =
        exported.clone().filter(|&name| own.exports(name) || own.imports.contains(name)).collect();
    let items = Item::among(&trees[library]).into_iter();
    let reexports = items.filter(|item| item.kind == ItemKind::Use && item.is_public);
    for leaf in reexports.flat_map(|item| Import::parse(&item).leaves()) {
        match (leaf.binding, crates[library].externs.get(leaf.target())) {
            (Some(new_name), _) if exported.clone().any(|name| name == leaf.target()) => {
                names.push(new_name);
            }
            (None, Some(&Extern::Bundled(source))) => {
                names.extend(public_macros(source, crates, trees, outlines));
            }
            _ => {}
        }
    }
    names
}

/// Makes a macro that another has written importable at the end of `module`, and gives its path.
/// No path from the root leads to such a macro, but the code below it sees it and can pass it on.
pub fn pass_up(module: &mut [Token], name: &str) -> String {
    let holds_it =
        |item: &Item| item.kind == ItemKind::Module && item.body().words().contains(&name);
    let Some(child) = Item::among(module).into_iter().find(holds_it) else { return name.into() };
    let (path, end) = (format!("self::{}::{name}_", child.rest.text(0)), child.range().end);
    let body = &mut module[end - 1].inner;
    // Under its own name the import would look used, even where a `cfg` leaves the macro out.
    let import = quote(&format!("\npub use {} as {name}_;", pass_up(body, name)));
    body.splice(body.len() - 1..body.len() - 1, import);
    path
}

/// A macro that hides an offered one.
pub struct Shadow {
    name: String,
    /// Where it begins to do so, in its list of tokens.
    pub start: usize,
    /// The depth of the module that imports it. A definition reaches into inner modules too.
    depth: Option<usize>,
}

impl Rewriter<'_> {
    /// The crate whose exported macro `name` means here, if it takes a path to say so.
    pub fn exporter(&self, name: &str, scope: &Scope) -> Option<usize> {
        let applies = |shadow: &Shadow| shadow.depth.is_none_or(|depth| depth == scope.depth);
        let is_hidden = self.shadows.iter().any(|shadow| shadow.name == name && applies(shadow))
            // A macro may be expanded below any definition.
            || scope.context != Context::Code && self.outline().private_macros.contains(name);
        self.macros.get(name).copied().filter(|_| !is_hidden)
    }

    /// The shadows that `list` casts, in order.
    pub fn shadows_in(&self, list: &[Token], scope: &Scope) -> Vec<Shadow> {
        let imports = Leaf::among(list).into_iter().filter(|leaf| self.is_another_macro(leaf));
        let depth = Some(scope.depth);
        let imports = imports.filter_map(|leaf| leaf.binding);
        let mut shadows: Vec<_> =
            imports.map(|name| Shadow { name: name.to_owned(), start: 0, depth }).collect();
        let definitions = self.definitions(list).into_iter();
        shadows.extend(definitions.map(|(start, name)| Shadow { name, start, depth: None }));
        shadows
    }

    /// The macros that keep their names, each with the position in `list` from which it is seen.
    fn definitions(&self, list: &[Token]) -> Vec<(usize, String)> {
        let mut found = Vec::new();
        for item in Item::among(list) {
            let end = item.range().end;
            let group = end - 1 - usize::from(list[end - 1].is(";"));
            let is_open = item.kind == ItemKind::Module && item.attribute("macro_use").is_some();
            if is_macro_body(list, group) {
                let is_renamed = self.is_library() && is_exported(list, group);
                found.extend((!is_renamed).then(|| (group, list.before(group, 1).to_owned())));
            } else if is_open || is_macro_input(list, group) {
                let inner = self.definitions(item.body()).into_iter();
                found.extend(inner.map(|(_, name)| (end, name)));
            }
        }
        found
    }

    /// `use std::cmp::max` leaves an offered `max!` alone, and `use std::dbg` hides a `dbg!`.
    fn is_another_macro(&self, leaf: &Leaf) -> bool {
        let Some(&exporter) = leaf.binding.and_then(|name| self.macros.get(name)) else {
            return false;
        };
        let (head, target) = (leaf.head(), leaf.target());
        if STD_CRATES.contains(&head) || matches!(self.externs.get(head), Some(Extern::Provided(_)))
        {
            return leaf.path.len() == 2;
        }
        let is_renamed = leaf.binding != Some(target);
        (is_renamed || leaf.path.len() > 1)
            && self.layout.outlines.iter().enumerate().any(|(index, outline)| {
                outline.private_macros.contains(target)
                    || outline.exports(target) && (is_renamed || index != exporter)
            })
    }
}
