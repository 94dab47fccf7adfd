//! Makes one crate of many: each library becomes a module, and paths are rewritten to match.

mod callers;
mod declarations;
mod exports;
mod globs;
mod layout;
mod naming;
mod offers;
mod outline;
mod passed;
mod paths;
mod rewriter;
mod root;
mod scope;
mod shadows;
mod trim;

use std::collections::BTreeSet;
use std::mem;

use self::layout::Layout;
use self::root::RootCrates;
use crate::edition::Edition;
use crate::notice::Notice;
use crate::program::{Crate, Extern, SOLUTION};
use crate::syntax::{Serial, Token, number, quote};

/// A whole program as one crate.
pub struct Linked {
    pub solution: Vec<Token>,
    pub libraries: Vec<Library>,
}

#[derive(Clone)]
pub struct Library {
    pub notice: Notice,
    /// The one that it is written in.
    pub edition: Edition,
    /// `pub mod name { … }`
    pub module: Vec<Token>,
}

pub fn link(mut crates: Vec<Crate>, edition: Edition) -> Linked {
    let mut trees: Vec<_> = crates.iter_mut().map(|krate| mem::take(&mut krate.tokens)).collect();
    let mut provided = BTreeSet::new();
    for meaning in crates.iter().flat_map(|krate| krate.externs.values()) {
        if let Extern::Provided(name) = meaning {
            provided.insert(name.clone());
        }
    }
    let layout = Layout::of(&crates, &trees, &provided, edition);
    let mut root_crates = RootCrates::new();
    for (index, tree) in trees.iter_mut().enumerate() {
        rewriter::rewrite(&layout, index, tree, &mut root_crates);
    }
    let mut solution = trees.remove(SOLUTION);
    root::declare(&mut solution, root_crates);
    if !trees.is_empty() {
        root::lift_bans(&mut solution);
        root::raise_recursion_limit(&mut solution, &trees);
    }
    let mut libraries: Vec<_> =
        (1..).zip(trees).map(|(index, tree)| library(&layout, index, tree)).collect();
    let mut last = Serial::default();
    number(&mut solution, &mut last);
    for library in &mut libraries {
        number(&mut library.module, &mut last);
    }
    Linked { solution, libraries }
}

fn library(layout: &Layout, index: usize, mut tree: Vec<Token>) -> Library {
    let krate = &layout.crates[index];
    let notice = Notice::of(&krate.package, &tree);
    trim::trim(&mut tree, layout.outlines.iter().any(|outline| outline.reads_docs));
    // A library is not the contestant's to fix, and pruning leaves imports unused.
    let mut lints = vec!["warnings"];
    lints.extend(layout.outlines[SOLUTION].denied_lints.iter().map(String::as_str));
    if krate.edition < layout.edition && layout.outlines[index].has_static_mut {
        lints.push("static_mut_refs");
    }
    let lints = lints.join(", ");
    let mut module = quote(&format!("#[allow({lints})]\npub mod {}", layout.modules[index]));
    module.push(Token { gap: " ".into(), ..Token::enclose("{", tree) });
    Library { notice, edition: krate.edition, module }
}
