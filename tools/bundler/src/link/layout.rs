//! Where each crate goes in the bundle, and what the crates must know about one another.

use std::collections::BTreeSet;

use super::macro_prelude::{MacroPrelude, macro_preludes};
use super::public_modules::PublicModules;
use super::scope;
use super::summary::CrateSummary;
use crate::edition::Edition;
use crate::program::{Crate, CrateId, Extern, SOLUTION};
use crate::syntax::{STD_CRATES, Token, TokenSlice};

/// Each slice and vector here is indexed by [`CrateId`].
pub struct Layout<'a> {
    pub crates: &'a [Crate],
    pub summaries: Vec<CrateSummary>,
    /// The module that each library becomes. The solution has an empty name.
    pub module_names: Vec<String>,
    pub macro_preludes: Vec<MacroPrelude>,
    pub public_modules: PublicModules,
    /// The edition of the bundle.
    pub edition: Edition,
}

impl<'a> Layout<'a> {
    pub fn new(crates: &'a [Crate], trees: &[Vec<Token>], edition: Edition) -> Self {
        let summaries: Vec<_> = trees.iter().map(|tree| CrateSummary::new(tree)).collect();
        let public_modules = PublicModules::new(crates, trees);
        let taken = taken_names(crates, &summaries, &trees[SOLUTION], &public_modules);
        let module_names = choose_module_names(crates, &trees[SOLUTION], taken);
        let macro_preludes = macro_preludes(crates, trees, &summaries);
        Self { crates, summaries, module_names, macro_preludes, public_modules, edition }
    }

    /// The path in the bundle to what was the root of `krate`.
    pub fn root_path(&self, krate: CrateId) -> String {
        if krate == SOLUTION {
            "crate".into()
        } else {
            format!("crate::{}", self.module_names[krate])
        }
    }
}

/// The names that would shadow a library's module, or that the module would shadow.
fn taken_names(
    crates: &[Crate],
    summaries: &[CrateSummary],
    solution: &[Token],
    public_modules: &PublicModules,
) -> BTreeSet<String> {
    let mut taken = BTreeSet::from(STD_CRATES.map(str::to_owned));
    taken.extend(scope::declared_names(solution).map(str::to_owned));
    taken.extend(summaries.iter().flat_map(|summary| summary.modules.iter().cloned()));
    taken.extend(public_modules.names().map(str::to_owned));
    for dependency in crates.iter().flat_map(|krate| krate.externs.values()) {
        if let Extern::Provided(name) = dependency {
            taken.insert(name.clone());
        }
    }
    taken
}

/// A library keeps its name if that is free. Otherwise it gets `name_lib`, `name_lib2` and so on.
fn choose_module_names(
    crates: &[Crate],
    solution: &[Token],
    mut taken: BTreeSet<String>,
) -> Vec<String> {
    let solution_idents = BTreeSet::from_iter(solution.idents());
    let solution_externs = &crates[SOLUTION].externs;
    let mut names = vec![String::new()];
    for (id, library) in crates.iter().enumerate().skip(1) {
        let means_library = |name: &str| solution_externs.get(name) == Some(&Extern::Bundled(id));
        let is_free = |name: &str| {
            !taken.contains(name) && (means_library(name) || !solution_idents.contains(name))
        };
        let name_in_solution = solution_externs.keys().find(|name| means_library(name));
        let base = name_in_solution.unwrap_or(&library.name);
        let mut name = base.clone();
        let mut attempt = 1;
        while !is_free(&name) {
            name =
                if attempt == 1 { format!("{base}_lib") } else { format!("{base}_lib{attempt}") };
            attempt += 1;
        }
        taken.insert(name.clone());
        names.push(name);
    }
    names
}
