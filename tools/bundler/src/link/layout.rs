//! Where each crate goes in the bundle, and what all of them must know of one another.

use std::collections::BTreeSet;

use super::globs::PublicModules;
use super::offers::{Offers, offers};
use super::outline::Outline;
use super::scope;
use crate::edition::Edition;
use crate::program::{Crate, Extern, SOLUTION};
use crate::syntax::{STD_CRATES, Token, Tokens};

/// What is known of every crate. The lists are in the same order.
pub struct Layout<'a> {
    pub crates: &'a [Crate],
    pub outlines: Vec<Outline>,
    pub modules: Vec<String>,
    pub offers: Vec<Offers>,
    pub public_modules: PublicModules,
    pub edition: Edition,
}

impl<'a> Layout<'a> {
    pub fn of(
        crates: &'a [Crate],
        trees: &[Vec<Token>],
        provided: &BTreeSet<String>,
        edition: Edition,
    ) -> Self {
        let outlines: Vec<_> = trees.iter().map(|tree| Outline::of(tree)).collect();
        let public_modules = PublicModules::of(crates, trees);
        let in_use = provided.iter().map(String::as_str).chain(public_modules.names());
        let modules = module_names(crates, &outlines, &trees[SOLUTION], in_use);
        let offers = (0..crates.len()).map(|at| offers(at, crates, trees, &outlines)).collect();
        Self { crates, outlines, modules, offers, public_modules, edition }
    }

    pub fn root_of(&self, index: usize) -> String {
        if index == SOLUTION { "crate".into() } else { format!("crate::{}", self.modules[index]) }
    }
}

/// A module name for each crate: its own, unless that would hide something or be hidden.
fn module_names<'a>(
    crates: &[Crate],
    outlines: &[Outline],
    solution: &[Token],
    in_use: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let mut taken = BTreeSet::from(STD_CRATES.map(str::to_owned));
    taken.extend(scope::declared_names(solution).map(str::to_owned));
    taken.extend(outlines.iter().flat_map(|outline| outline.modules.iter().cloned()));
    taken.extend(in_use.map(str::to_owned));
    let words = BTreeSet::from_iter(solution.words());
    let mut names = vec![String::new()];
    for (index, krate) in crates.iter().enumerate().skip(1) {
        let externs = &crates[SOLUTION].externs;
        let means_this = |name: &str| externs.get(name) == Some(&Extern::Bundled(index));
        let known_as = externs.keys().find(|name| means_this(name));
        let base = known_as.unwrap_or(&krate.name);
        let mut name = base.clone();
        for attempt in 1.. {
            if (means_this(&name) || !words.contains(&*name)) && taken.insert(name.clone()) {
                break;
            }
            name =
                if attempt == 1 { format!("{base}_lib") } else { format!("{base}_lib{attempt}") };
        }
        names.push(name);
    }
    names
}
