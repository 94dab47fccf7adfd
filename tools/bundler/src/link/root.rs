//! Edits the root of the solution, which becomes the root of the bundle, to suit the libraries.

use std::collections::BTreeMap;
use std::mem;

use crate::syntax::{Attribute, Item, ItemKind, Token, insert_before_close, quote, replace};

const DEFAULT_RECURSION_LIMIT: usize = 128;

/// The crates, such as `alloc`, that libraries declare with `extern crate`. Such a declaration has
/// its full effect only at the root of a crate, so it is repeated at the root of the bundle.
#[derive(Default)]
pub struct RootExternCrates {
    macro_use_by_name: BTreeMap<String, bool>,
}

impl RootExternCrates {
    pub fn add(&mut self, name: String, has_macro_use: bool) {
        *self.macro_use_by_name.entry(name).or_default() |= has_macro_use;
    }

    pub fn declare_in(self, solution: &mut Vec<Token>) {
        for (name, has_macro_use) in self.macro_use_by_name {
            let is_declared = Item::find_all(solution).iter().any(|item| {
                let is_renamed = item.rest.len() != 2;
                item.kind == ItemKind::ExternCrate && !is_renamed && item.name() == Some(&name)
            });
            let declaration = match (is_declared, has_macro_use) {
                (true, false) => continue,
                (true, true) => format!("#[macro_use] extern crate {name} as _;"),
                (false, true) => format!("#[macro_use] extern crate {name};"),
                (false, false) => format!("extern crate {name};"),
            };
            let mut item = quote(&format!("#[allow(warnings)]\n{declaration}"));
            // The new item goes below any comments at the end of the file.
            let end = solution.len() - 1;
            item[0].trivia = mem::replace(&mut solution[end].trivia, "\n".into()) + "\n";
            insert_before_close(solution, item);
        }
    }
}

/// Turns `#![forbid]` into `#![deny]`, because the libraries must be able to allow those lints.
pub fn weaken_forbid_to_deny(solution: &mut [Token]) {
    for at in 0..solution.len() {
        if let Some(attribute) = Attribute::parse(&solution[at..])
            && attribute.is_inner
            && attribute.name() == "forbid"
        {
            solution[at + 2].inner[0].text = "deny".into();
        }
    }
}

/// Gives the solution the highest `#![recursion_limit]` that any library has.
pub fn raise_recursion_limit(solution: &mut Vec<Token>, libraries: &[Vec<Token>]) {
    let limits = libraries.iter().filter_map(|library| RecursionLimit::find(library));
    let Some(highest) = limits.map(|limit| limit.value).max() else { return };
    let attribute = quote(&format!("#![recursion_limit = \"{highest}\"]"));
    match RecursionLimit::find(solution) {
        Some(own) if highest > own.value => {
            replace(solution, own.start..own.start + attribute.len(), attribute);
        }
        None if highest > DEFAULT_RECURSION_LIMIT => {
            solution[0].trivia.insert(0, '\n');
            solution.splice(..0, attribute);
        }
        _ => {}
    }
}

/// A `#![recursion_limit]` attribute.
struct RecursionLimit {
    /// The index of its `#`.
    start: usize,
    value: usize,
}

impl RecursionLimit {
    fn find(tree: &[Token]) -> Option<Self> {
        (0..tree.len()).find_map(|start| match Attribute::parse(&tree[start..])?.content {
            [key, _equals, value] if key.is("recursion_limit") => {
                Some(Self { start, value: value.string_value()?.parse().ok()? })
            }
            _ => None,
        })
    }
}
