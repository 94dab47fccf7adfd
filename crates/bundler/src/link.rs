//! Makes one crate of many: each library becomes a module, and paths are rewritten to match.

mod outline;
mod paths;
mod scope;
mod trim;

use std::collections::BTreeSet;
use std::mem;

use self::outline::Outline;
use self::paths::Rewriter;
use crate::Edition;
use crate::notice::Notice;
use crate::program::{Crate, Extern};
use crate::syntax::{Token, Tokens, quote};

/// A whole program as one crate.
pub struct Linked {
    pub solution: Vec<Token>,
    /// The `extern crate` items of libraries that work only at the root.
    pub root_items: BTreeSet<String>,
    pub libraries: Vec<Library>,
}

#[derive(Clone)]
pub struct Library {
    pub notice: Notice,
    /// `pub mod name { … }`
    pub module: Vec<Token>,
}

pub fn link(mut crates: Vec<Crate>, edition: Edition) -> Linked {
    let mut trees: Vec<_> = crates.iter_mut().map(|krate| mem::take(&mut krate.tokens)).collect();
    let outlines: Vec<_> =
        crates.iter().zip(&trees).map(|(krate, tree)| Outline::of(&krate.name, tree)).collect();
    let modules = module_names(&crates, &outlines, &trees[0]);
    let mut linked = Linked { solution: vec![], root_items: BTreeSet::new(), libraries: vec![] };
    let keeps_input_docs = outlines.iter().any(|outline| outline.reads_docs);
    for (index, tree) in trees.iter_mut().enumerate() {
        let mut rewriter = Rewriter::new(index, &crates, &outlines, &modules, edition);
        rewriter.rewrite(tree);
        linked.root_items.extend(rewriter.root_items);
        if index == 0 {
            linked.solution = mem::take(tree);
            continue;
        }
        let notice = Notice::of(&crates[index].package, tree);
        trim::trim(tree, keeps_input_docs);
        // A library is not the contestant's to fix, and pruning leaves imports unused.
        let outdated = crates[index].edition < edition && outlines[index].has_static_mut;
        let lints = if outdated { "warnings, static_mut_refs" } else { "warnings" };
        let mut module = quote(&format!("#[allow({lints})]\npub mod {}", modules[index]));
        module.push(Token { gap: " ".into(), ..Token::enclose("{", mem::take(tree)) });
        linked.libraries.push(Library { notice, module });
    }
    linked
}

/// A module name for each crate: its own, unless that would hide something or be hidden.
fn module_names(crates: &[Crate], outlines: &[Outline], solution: &[Token]) -> Vec<String> {
    let mut taken = BTreeSet::from(["std", "core", "alloc"].map(str::to_owned));
    taken.extend(scope::declared_names(solution).map(str::to_owned));
    taken.extend(outlines.iter().flat_map(|outline| outline.modules.iter().cloned()));
    for meaning in crates.iter().flat_map(|krate| krate.externs.values()) {
        if let Extern::Provided(name) = meaning {
            taken.insert(name.clone());
        }
    }
    let words = BTreeSet::from_iter(solution.words());
    let mut names = vec![String::new()];
    for (index, krate) in crates.iter().enumerate().skip(1) {
        let means_this = |name: &str| matches!(crates[0].externs.get(name), Some(&Extern::Bundled(meant)) if meant == index);
        let known_as = crates[0].externs.keys().find(|name| means_this(name));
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
