//! The macros that `#[macro_use]` and `#[macro_export]` offer to a whole crate.

use std::collections::BTreeMap;

use super::outline::Outline;
use crate::program::{Crate, Extern, SOLUTION};
use crate::syntax::{Import, Item, ItemKind, Token, Tokens};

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
