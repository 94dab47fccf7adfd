//! Finds the macros that a whole crate can call by a bare name, without a `use`.
//!
//! They come from `#[macro_use] extern crate` and, in a library, from its own `#[macro_export]`.
//! Neither has that effect once the library is a module, so calls of these macros need a path.

use std::collections::BTreeMap;

use super::summary::CrateSummary;
use crate::program::{Crate, CrateId, Extern, SOLUTION};
use crate::syntax::{Item, ItemKind, Token, TokenSlice, UseTree};

/// For the name of each such macro, the library that it is taken from.
pub type MacroPrelude = BTreeMap<String, CrateId>;

/// The macro prelude of each crate.
pub fn macro_preludes(
    crates: &[Crate],
    trees: &[Vec<Token>],
    summaries: &[CrateSummary],
) -> Vec<MacroPrelude> {
    let finder = PreludeFinder { crates, trees, summaries };
    (0..crates.len()).map(|krate| finder.prelude(krate)).collect()
}

struct PreludeFinder<'a> {
    crates: &'a [Crate],
    trees: &'a [Vec<Token>],
    summaries: &'a [CrateSummary],
}

impl<'a> PreludeFinder<'a> {
    fn prelude(&self, krate: CrateId) -> MacroPrelude {
        let mut prelude = MacroPrelude::new();
        for item in Item::find_all(&self.trees[krate]) {
            if item.kind == ItemKind::ExternCrate
                && let Some(macro_use) = item.attribute("macro_use")
                && let Some(library) = self.bundled_dependency(krate, item.rest.text_at(0))
            {
                let listed = macro_use.arguments().idents();
                for name in self.public_macros(library) {
                    if listed.is_empty() || listed.contains(&name) {
                        prelude.insert(name.to_owned(), library);
                    }
                }
            }
        }
        if krate != SOLUTION {
            for export in &self.summaries[krate].exported_macros {
                prelude.insert(export.name.clone(), krate);
            }
        }
        prelude
    }

    /// The macros that a library exports, or re-exports from other libraries.
    fn public_macros(&self, library: CrateId) -> Vec<&'a str> {
        let all_exports = self.summaries.iter().flat_map(|summary| &summary.exported_macros);
        let all_exports: Vec<_> = all_exports.map(|export| export.name.as_str()).collect();
        let summary = &self.summaries[library];
        let mut names = all_exports.clone();
        names.retain(|&name| summary.exports_macro(name) || summary.imported_names.contains(name));

        let items = Item::find_all(&self.trees[library]).into_iter();
        let reexports = items.filter(|item| item.kind == ItemKind::Use && item.is_public);
        for import in reexports.flat_map(|item| UseTree::parse(&item).imports()) {
            let target = import.last_segment();
            if let Some(binding) = import.binding {
                if all_exports.contains(&target) {
                    names.push(binding);
                }
            } else if let Some(source) = self.bundled_dependency(library, target) {
                names.extend(self.public_macros(source));
            }
        }
        names
    }

    fn bundled_dependency(&self, krate: CrateId, name: &str) -> Option<CrateId> {
        match self.crates[krate].externs.get(name) {
            Some(&Extern::Bundled(library)) => Some(library),
            _ => None,
        }
    }
}
